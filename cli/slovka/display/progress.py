"""Progress on stderr: a bar in a terminal, and an occasional line in a log."""

import time
from datetime import timedelta
from types import TracebackType

from rich.progress import BarColumn, Progress, TextColumn

from slovka.display.terminal import err, warn
from slovka_core.grading.results import Run

_LOG_EVERY_SECONDS = 10


class ProgressDisplay:
    def __init__(self) -> None:
        self._bar = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(bar_width=24),
            TextColumn("{task.fields[detail]}", markup=False),
            console=err,
            transient=True,
            redirect_stdout=False,
            refresh_per_second=4,
        )
        self._task = self._bar.add_task("starting", total=None, detail="")
        self._logged_at = time.monotonic()

    def __enter__(self) -> "ProgressDisplay":
        if err.is_terminal:
            self._bar.start()
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        if err.is_terminal:
            self._bar.stop()

    def reading(self, rows: int) -> None:
        self._show("reading", f"{rows:,} rows", 0, None)

    def step(self, what: str, done: int, total: int) -> None:
        self._show(what, f"{done:,}/{total:,}", done, total)

    def progress(self, run: Run) -> None:
        if run.awaits_opinions and (opinion := run.second_opinion) and opinion.chosen:
            self.step(f"run {run.id}, opinions", opinion.given + opinion.missing, opinion.chosen)
        else:
            self._show(f"run {run.id}", describe_progress(run), run.done, run.total)

    def warn(self, message: str) -> None:
        warn(message)

    def _show(self, what: str, detail: str, done: int, total: int | None) -> None:
        self._bar.update(self._task, description=what, detail=detail, completed=done, total=total)
        if not err.is_terminal and time.monotonic() - self._logged_at >= _LOG_EVERY_SECONDS:
            self._logged_at = time.monotonic()
            err.print(f"{what}: {detail}")


def describe_progress(run: Run) -> str:
    parts = [f"{run.done:,}/{run.total:,}"]
    if run.rate:
        parts.append(f"{run.rate:,.0f}/s")
    if run.seconds_left is not None:
        parts.append(f"{timedelta(seconds=round(run.seconds_left))} left")
    if run.retries:
        parts.append(f"{run.retries:,} {'retry' if run.retries == 1 else 'retries'}")
    return ", ".join(parts)
