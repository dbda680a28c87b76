"""`slovka compare`."""

from typing import Annotated

import msgspec
import typer

from slovka.commands.options import LangOption, ReportOption
from slovka.display.comparison import print_comparison
from slovka.display.terminal import JsonFlag, announce, print_json, warn
from slovka_core.settings import load_settings
from slovka_db.database import open_database
from slovka_db.runs.lifecycle import get_run
from slovka_reports.pages.comparison import write_comparison_report
from slovka_reports.pages.rendering import check_report

_LISTED = 1000
_SHOWN = 10


def compare(
    run_a: Annotated[int, typer.Argument(help="The baseline: a number from `slovka runs`.")],
    run_b: Annotated[int, typer.Argument(help="The run to judge.")],
    limit: Annotated[
        int | None,
        typer.Option(min=0, help="Problems of each kind to list. Default: 10; 1,000 in files."),
    ] = None,
    report: ReportOption = None,
    lang: LangOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Show what a run fixed and broke. Exit 1 if it is significantly worse, or unfinished."""
    from slovka_worker.comparing import compare_runs  # NumPy is slow to import

    if report:
        check_report(report, None)
    with open_database(load_settings()) as database:
        before, after = get_run(database, run_a), get_run(database, run_b)
        comparison = compare_runs(database, before, after, _LISTED if limit is None else limit)
    if before.bank != after.bank:
        warn("The runs are of different banks. Only the problems that they share are compared.")
    if as_json:
        print_json(msgspec.to_builtins(comparison))
    else:
        print_comparison(comparison, _SHOWN if limit is None else limit)
    if report:
        write_comparison_report(comparison, report, lang)
        announce([f"Report: {report}"], as_json)
    raise typer.Exit(int(comparison.regression))
