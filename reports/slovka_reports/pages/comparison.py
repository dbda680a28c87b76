"""The HTML reports of a comparison and of a nightly job."""

from collections.abc import Sequence
from datetime import date, tzinfo
from pathlib import Path

from slovka_core.comparison.nightly import JobOutcome
from slovka_core.comparison.scores import Comparison
from slovka_core.messages import Language
from slovka_reports.pages.rendering import load_wording, write_page


def write_comparison_report(comparison: Comparison, path: Path, lang: Language | None) -> None:
    write_page(path, load_wording("comparison", lang), comparison=comparison)


def write_nightly_report(
    outcome: JobOutcome | None,
    missed: Sequence[date],
    zone: tzinfo,
    path: Path,
    lang: Language | None,
) -> None:
    """An `outcome` of None says that no job has run."""
    wording = load_wording("nightly", lang)
    # Its comparisons are drawn in the words of their own report.
    words = load_wording("comparison", lang).phrase
    write_page(path, wording, outcome=outcome, missed=missed, zone=zone, comparison_words=words)
