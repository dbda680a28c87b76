"""The HTML report of a comparison."""

from pathlib import Path

from slovka_core.comparison.scores import Comparison
from slovka_core.messages import Language
from slovka_reports.pages.rendering import load_wording, write_page


def write_comparison_report(comparison: Comparison, path: Path, lang: Language | None) -> None:
    write_page(path, load_wording("comparison", lang), comparison=comparison)
