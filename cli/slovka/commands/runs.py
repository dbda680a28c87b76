"""Commands that look at runs. They need only the database."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from slovka.api.deliverables import Deliverables
from slovka.commands.options import LangOption, RunArgument
from slovka.display.progress import ProgressDisplay
from slovka.display.run import exit_code, run_fields, show_summary
from slovka.display.terminal import JsonFlag, literal, out, print_json, table, warn
from slovka_core.grading.results import RunState
from slovka_core.settings import load_settings
from slovka_db.database import open_database
from slovka_db.runs.lifecycle import get_run, list_runs, stop_run
from slovka_producer.following import follow


def runs(
    limit: Annotated[int | None, typer.Option(min=1, help="Only the newest so many.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """List the runs, the newest first."""
    with open_database(load_settings()) as database:
        found = list_runs(database, limit)
    if as_json:
        print_json([run_fields(run) for run in found])
        return
    listing = table(">Run", "Started", "Bank", "State", ">Done", "Model")
    for run in found:
        listing.add_row(
            str(run.id),
            f"{datetime.fromtimestamp(run.started_at):%Y-%m-%d %H:%M}",
            literal(f"{run.bank} v{run.version}"),
            run.state,
            f"{run.done:,}/{run.total:,}",
            run.model[:8],
        )
    out.print(listing if found else "No runs yet. Start one with `slovka grade BANK`.")


def status(
    run: RunArgument,
    wait: Annotated[
        bool, typer.Option("--wait", help="Follow it to its end, and exit as `grade` would.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Show a run's progress, verdicts and accuracy."""
    with open_database(load_settings()) as database:
        found = get_run(database, run)
        if wait:
            with ProgressDisplay() as display:
                found = follow(database, found, display)
        counts = show_summary(database, found, as_json)
    raise typer.Exit(exit_code(found, counts) if wait else 0)


def cancel(run: RunArgument, as_json: JsonFlag = False) -> None:
    """Stop a run. What is graded stays, and `resume` can still continue it."""
    with open_database(load_settings()) as database:
        stopped = stop_run(database, run, RunState.CANCELLED)
        if stopped.state is RunState.DONE:
            warn(f"Run {run} had already finished.")
        show_summary(database, stopped, as_json)


def export(
    run: RunArgument,
    file: Annotated[Path, typer.Argument(help="A .xlsx, .csv or .jsonl file.")],
    lang: LangOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Write a run's results to a file."""
    _deliver(run, Deliverables(out=file, lang=lang), as_json)


def report(
    run: RunArgument,
    file: Annotated[Path, typer.Argument(help="An .html file.")],
    lang: LangOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Write a run's HTML report."""
    _deliver(run, Deliverables(report=file, lang=lang), as_json)


def _deliver(run_id: int, files: Deliverables, as_json: bool) -> None:
    with open_database(load_settings()) as database:
        run = get_run(database, run_id)
        files.check(Path(run.source))
        if run.done < run.total:
            warn(f"Run {run.id} is {run.state}: {run.total - run.done:,} rows have no verdict.")
        elif (opinion := run.second_opinion) and (opinion.missing or not opinion.is_settled):
            warn(f"Run {run.id} lacks second opinions, so verdicts may yet change.")
        [written] = files.write(database, run)
    if as_json:
        print_json(run_fields(run) | {"file": str(files.out or files.report)})
    else:
        out.print(literal(written))
