"""The HTML report of a run: what to do first, then charts."""

from datetime import datetime
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from slovka_core.decisions.decision import Reviewed, differing_parts
from slovka_core.grading.results import Run, is_certain
from slovka_core.grading.verdicts import Verdict
from slovka_core.messages import Language
from slovka_db.banks.notes import read_notes
from slovka_db.database import Database
from slovka_db.decisions.doubtful import read_rows
from slovka_db.decisions.records import stream_reviewed
from slovka_reports.pages.rendering import check_report, load_wording, write_page
from slovka_reports.pages.run_charts import run_charts
from slovka_reports.pages.run_summary import ReportSection, summarise

__all__ = ["check_report", "write_report"]


class _Listed(NamedTuple):
    rows: list[Reviewed]
    total: int


def write_report(database: Database, run: Run, path: Path, lang: Language | None) -> None:
    """`lang` of None follows the locale."""
    check_report(path, Path(run.source))
    wording = load_wording("run", lang)
    summary = summarise(stream_reviewed(database, run))
    write_page(
        path,
        wording,
        run=run,
        # A bank's source may be a path of another system.
        file=PureWindowsPath(run.source).name,
        started=datetime.fromtimestamp(run.started_at),
        notes=read_notes(database, run.version_id),
        tally=summary.tally,
        graded=summary.count(*Verdict),
        sections={s: _Listed(summary.listed(s), summary.sizes[s]) for s in ReportSection},
        to_fix=read_rows(database, run, summary.to_fix),
        to_fix_total=len(summary.to_fix),
        is_uncalibrated=summary.is_uncalibrated,
        charts=run_charts(run, summary, wording),
        differing_parts=differing_parts,
        is_certain=is_certain,
    )
