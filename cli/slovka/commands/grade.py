"""`slovka grade` and `slovka resume`."""

from pathlib import Path
from typing import Annotated

import typer

from slovka.api.deliverables import Deliverables
from slovka.commands.options import (
    LangOption,
    ModelOption,
    OutOption,
    ReportOption,
    RunArgument,
    SolversOption,
    split_names,
)
from slovka.commands.reading import with_read_options
from slovka.display.progress import ProgressDisplay
from slovka.display.run import exit_code, show_summary
from slovka.display.terminal import JsonFlag, announce, warn
from slovka_core.errors import SlovkaError
from slovka_core.grading.results import Run, RunState
from slovka_core.settings import Settings, load_settings
from slovka_db.database import Database, open_database
from slovka_db.runs.lifecycle import get_run
from slovka_producer.following import head_start, see_through
from slovka_producer.readers import ReadOptions
from slovka_producer.submitting import Submission, resubmit, submit
from slovka_worker.embedded.pool import Spares

_Detach = Annotated[bool, typer.Option("--detach", help="Leave the run to the workers and return.")]
_Strict = Annotated[bool, typer.Option("--strict", help="Exit 1 on an invalid row or suspect key.")]
_SecondOpinion = Annotated[
    bool,
    typer.Option(
        "--second-opinion", help="Send doubtful texts to the language model at SLOVKA_LLM_URL."
    ),
]
_MaxOpinions = Annotated[
    int | None, typer.Option(min=0, help="Ask about only so many rows, the most doubtful first.")
]


@with_read_options
def grade(
    bank: Annotated[
        list[Path],
        typer.Argument(help="Workbooks, Word, CSV, JSON, Moodle or text files, or a folder."),
    ],
    reading: ReadOptions,
    name: Annotated[str | None, typer.Option(help="The bank's name. Default: the file's.")] = None,
    model: ModelOption = None,
    solvers: SolversOption = None,
    out: OutOption = None,
    report: ReportOption = None,
    lang: LangOption = None,
    detach: _Detach = False,
    strict: _Strict = False,
    no_cache: Annotated[bool, typer.Option("--no-cache", help="Solve everything anew.")] = False,
    second_opinion: _SecondOpinion = False,
    max_opinions: _MaxOpinions = None,
    as_json: JsonFlag = False,
) -> None:
    """Solve every problem of a bank, and judge its key."""
    files = Deliverables(out, report, lang)
    for path in bank:
        _check_request(files, path, detach, strict)
    settings = load_settings()
    submission = Submission(
        bank,
        name,
        reading,
        model,
        split_names(solvers),
        not no_cache,
        detach,
        second_opinion,
        max_opinions,
    )
    with head_start(settings) as spares, open_database(settings) as database:
        with ProgressDisplay() as display:
            run, notes = submit(database, settings, submission, display.reading)
        for note in notes:
            warn(str(note))
        _finish(database, settings, run, files, detach, strict, as_json, spares)


def resume(
    run: RunArgument,
    out: OutOption = None,
    report: ReportOption = None,
    lang: LangOption = None,
    detach: _Detach = False,
    strict: _Strict = False,
    as_json: JsonFlag = False,
) -> None:
    """Continue a stopped run, and retry its failed rows and missing opinions."""
    files = Deliverables(out, report, lang)
    settings = load_settings()
    with open_database(settings) as database:
        _check_request(files, Path(get_run(database, run).source), detach, strict)
        resumed = resubmit(database, settings, run, detach)
        if resumed.id != run:
            warn(f"Another release began run {run}, so run {resumed.id} grades its bank anew.")
        _finish(database, settings, resumed, files, detach, strict, as_json)


def _check_request(files: Deliverables, source: Path, detach: bool, strict: bool) -> None:
    if detach and (files or strict):
        raise SlovkaError(
            "--detach returns before there are results, so it goes with none of --out, --report "
            "and --strict. Use `slovka status RUN --wait`, `export` and `report` afterwards."
        )
    files.check(source)


def _finish(
    database: Database,
    settings: Settings,
    run: Run,
    files: Deliverables,
    detach: bool,
    strict: bool,
    as_json: bool,
    spares: Spares | None = None,
) -> None:
    if not detach:
        try:
            with ProgressDisplay() as display:
                run = see_through(database, settings, run, display, spares)
        except KeyboardInterrupt:
            warn(_after_interrupt(run))
            raise
    written = files.write(database, run) if run.state is RunState.DONE else []
    counts = show_summary(database, run, as_json)
    announce([f"Follow it: slovka status {run.id} --wait"] if detach else written, as_json)
    raise typer.Exit(exit_code(run, counts, strict))


def _after_interrupt(run: Run) -> str:
    if run.is_queued:
        return f"The workers go on with run {run.id}. `slovka cancel {run.id}` stops it."
    return f"Run {run.id} is interrupted. `slovka resume {run.id}` continues it."
