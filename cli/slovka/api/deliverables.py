"""The files that a run is asked to leave."""

from dataclasses import dataclass
from pathlib import Path

from slovka_core.errors import SlovkaError
from slovka_core.grading.results import Run
from slovka_core.messages import Language
from slovka_core.settings import load_settings
from slovka_db.database import Database, open_database
from slovka_db.known_files import remember_written, was_edited, was_input
from slovka_reports.exports.run import check_export, export_run


@dataclass(frozen=True)
class Deliverables:
    out: Path | None = None
    report: Path | None = None
    lang: Language | None = None

    def __bool__(self) -> bool:
        return bool(self.out or self.report)

    def check(self, source: Path) -> None:
        """Before the work, so that a bad name does not waste it."""
        if self.out:
            check_export(self.out, source)
            _check_nobodys_work(self.out)
        if self.report:
            from slovka_reports.pages.run import check_report

            check_report(self.report, source)

    def write(self, database: Database, run: Run) -> list[str]:
        """Returns a line about each file."""
        written = []
        try:
            if self.out:
                export_run(database, run, self.out, self.lang)
                remember_written(database, self.out)
                written.append(f"Results: {self.out}")
            if self.report:
                from slovka_reports.pages.run import write_report

                write_report(database, run, self.report, self.lang)
                written.append(f"Report: {self.report}")
        except SlovkaError as error:
            raise SlovkaError(f"{error} Run {run.id} itself is safe in the database.") from error
        return written


def _check_nobodys_work(path: Path) -> None:
    """An export that was corrected still looks like an export, but holds the only copy of that."""
    if not path.exists():
        return
    with open_database(load_settings()) as database:
        if was_input(database, path):
            raise SlovkaError(
                f"{path} has been read as a bank or an answer sheet, so it is never overwritten. "
                "Name another, or delete it."
            )
        if path.stat().st_size and was_edited(database, path):
            raise SlovkaError(
                f"{path} has been edited since Slovka wrote it, so it is never overwritten. "
                "Name another, or delete it."
            )
