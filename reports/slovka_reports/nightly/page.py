"""The HTML report of a nightly job."""

from collections.abc import Sequence
from datetime import date, tzinfo
from pathlib import Path

from slovka_core.messages import Language
from slovka_core.nightly.gate import advise
from slovka_core.nightly.outcome import JobOutcome
from slovka_reports.pages.rendering import load_wording, write_page


def write_nightly_report(
    outcome: JobOutcome | None,
    missed: Sequence[date],
    zone: tzinfo,
    path: Path,
    lang: Language | None,
) -> None:
    """An `outcome` of None says that no job has run."""
    write_page(
        path,
        load_wording("nightly", lang),
        outcome=outcome,
        advice=advise(outcome) if outcome else [],
        missed=missed,
        zone=zone,
        # Its comparisons are drawn in the words of their own report.
        comparison_words=load_wording("comparison", lang).phrase,
    )
