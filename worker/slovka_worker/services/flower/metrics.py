"""Runs as Prometheus gauges. They are read from SQL at each scrape, so a restart loses nothing."""

from collections.abc import Callable, Sequence

from prometheus_client import CollectorRegistry, Gauge, generate_latest

from slovka_core.grading.results import RunState
from slovka_core.grading.verdicts import Verdict
from slovka_worker.services.flower.overview import RunView

_LABELS = ("run", "bank")
_GAUGES: dict[str, tuple[str, Callable[[RunView], float | None]]] = {
    "problems": ("Problems in the run's bank.", lambda view: view.run.total),
    "problems_done": ("Problems that have a verdict.", lambda view: view.run.done),
    "problems_per_second": ("The run's mean rate.", lambda view: view.run.rate),
    "remaining_seconds": ("Time left at that rate.", lambda view: view.seconds_left),
    "retries": ("Chunks that were handed out again.", lambda view: view.run.retries),
    "waiting": ("1 if no worker can work on the run.", lambda view: bool(view.waiting)),
}


def run_metrics(overview: Sequence[RunView] | None) -> bytes:
    """An `overview` of None says that the database does not answer."""
    registry = CollectorRegistry()

    def gauge(name: str, meaning: str, *labels: str) -> Gauge:
        return Gauge(f"slovka_{name}", meaning, labels, registry=registry)

    gauge("database_up", "1 if the database answered.").set(overview is not None)
    for name, (meaning, read) in _GAUGES.items():
        values = gauge(f"run_{name}", meaning, *_LABELS)
        for view in overview or ():
            if (value := read(view)) is not None:
                values.labels(view.run.id, view.run.bank).set(value)
    states = gauge("run_state", "1 for the state that the run is in.", *_LABELS, "state")
    verdicts = gauge("run_verdicts", "Problems by verdict.", *_LABELS, "verdict")
    for run, counts, _ in overview or ():
        for state in RunState:
            states.labels(run.id, run.bank, state).set(run.state is state)
        for verdict in Verdict:
            verdicts.labels(run.id, run.bank, verdict).set(counts.get(verdict, 0))
    return generate_latest(registry)
