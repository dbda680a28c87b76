"""`slovka nightly` and `slovka prune`."""

from typing import Annotated

import typer

from slovka.commands.options import LangOption, ReportOption
from slovka.display.progress import ProgressDisplay
from slovka.display.terminal import JsonFlag, announce, literal, out, print_json, warn
from slovka.nightly.display import print_review, review_fields
from slovka_core.errors import SlovkaError
from slovka_core.settings import load_settings
from slovka_db.database import open_database
from slovka_db.nightly import pruning
from slovka_db.nightly.baselines import accept_runs
from slovka_db.nightly.jobs import database_time, last_job
from slovka_db.nightly.watching import watched_since
from slovka_producer.nightly.by_hand import NOTHING_WATCHED, run_job
from slovka_producer.nightly.review import review
from slovka_reports.nightly.page import write_nightly_report
from slovka_reports.pages.rendering import check_report
from slovka_worker.models import builtin_model
from slovka_worker.nightly.schedule import Schedule

_DAY_SECONDS = 86_400
_RUNS_NAMED = 20


def nightly(
    last: Annotated[bool, typer.Option("--last", help="Show the last job; start none.")] = False,
    accept: Annotated[
        list[int] | None,
        typer.Option(metavar="RUN", help="Make this run its bank's baseline; start no job."),
    ] = None,
    report: ReportOption = None,
    lang: LangOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Grade the watched banks with the active model and the candidate. Exit 1 unless it passes."""
    if accept and (last or report):
        raise SlovkaError("--accept shows no job, so it goes with neither --last nor --report.")
    if accept:
        _accept(accept, as_json)
        return
    if report:
        check_report(report, None)
    settings = load_settings()
    schedule = Schedule.of(settings)
    with open_database(settings) as database:
        if last:
            job = last_job(database)
            if not watched_since(database):
                warn(NOTHING_WATCHED)
        else:
            with ProgressDisplay() as display:
                job = run_job(database, settings, display)
        found = review(database, settings, job, database_time(database))
    if as_json:
        print_json(review_fields(found))
    else:
        print_review(found, schedule)
    if report:
        write_nightly_report(found.outcome, found.missed, schedule.zone, report, lang)
        announce([f"Report: {report}"], as_json)
    raise typer.Exit(0 if found.is_good else 1)


def _accept(run_ids: list[int], as_json: bool) -> None:
    with open_database(load_settings()) as database:
        baselines = {run.bank: run.id for run in accept_runs(database, run_ids)}
    if as_json:
        print_json({"baselines": baselines})
        return
    for bank, run_id in baselines.items():
        out.print(literal(f"Run {run_id} is now the baseline of {bank}."))


def prune(
    older_than: Annotated[
        int, typer.Option(min=0, max=100_000, metavar="DAYS", help="What is younger stays.")
    ] = 30,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would go.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Delete old runs and their cached predictions. Baselines in use stay."""
    settings = load_settings()
    with open_database(settings) as database:
        now = database_time(database)
        retention = pruning.Retention(now - older_than * _DAY_SECONDS, builtin_model().hash)
        pruned = pruning.prune(database, retention, dry_run)
    if as_json:
        print_json({"dry_run": dry_run, **pruned._asdict()})
        return
    named = ", ".join(map(str, pruned.runs[:_RUNS_NAMED]))
    named += ", ..." if len(pruned.runs) > _RUNS_NAMED else ""
    out.print("Would delete:" if dry_run else "Deleted:")
    out.print(f"  runs: {len(pruned.runs):,}" + (f" ({named})" if named else ""))
    out.print(f"  results: {pruned.results:,}")
    out.print(f"  cached predictions: {pruned.cached_predictions:,}")
    out.print(f"  nightly jobs: {pruned.jobs:,}")
    out.print(f"  replaced bank versions: {pruned.bank_versions:,}")
    for run_id, reason in pruned.kept.items():
        out.print(f"Kept run {run_id}: {reason}.")
