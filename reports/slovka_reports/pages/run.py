"""The HTML report of a run: what to do first, then charts."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from slovka_core.grading.results import Result, Run
from slovka_core.grading.verdicts import Verdict
from slovka_core.messages import Language
from slovka_db.database import Database
from slovka_db.runs.outcomes import stream_results
from slovka_reports.pages.rendering import check_report, load_wording, write_page
from slovka_reports.pages.run_charts import run_charts
from slovka_reports.pages.run_summary import summarise

__all__ = ["check_report", "write_report"]

_SECTIONS = {
    "faults": [Verdict.INVALID],
    "suspects": [Verdict.KEY_SUSPECT],
    "unconfirmed": [Verdict.FAILED, Verdict.DISAGREES, Verdict.UNSOLVED],
    "fine": [Verdict.SOLVED, Verdict.AGREES],
}


class _Section(NamedTuple):
    listed: list[Result]
    total: int


def write_report(database: Database, run: Run, path: Path, lang: Language | None) -> None:
    """`lang` of None follows the locale."""
    check_report(path, Path(run.source))
    wording = load_wording("run", lang)
    summary = summarise(stream_results(database, run))
    sections = {
        name: _Section(summary.listed(*verdicts), summary.count(*verdicts))
        for name, verdicts in _SECTIONS.items()
    }
    write_page(
        path,
        wording,
        run=run,
        started=datetime.fromtimestamp(run.started_at),
        tally=summary.tally,
        graded=summary.count(*Verdict),
        sections=sections,
        is_uncalibrated=summary.is_uncalibrated,
        charts=run_charts(run, summary, wording),
    )
