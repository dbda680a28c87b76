import json
from pathlib import Path

import pytest

from bench.banks import write_bank
from bench.installation import Installation
from bench.servers import wait_for
from slovka_db.runs.lifecycle import list_runs

SOLVERS = ("--solvers", "pattern,svm")


class Job:
    """A bank in many small chunks, and what an undisturbed run makes of it."""

    def __init__(self, slovka, bank, expected):
        self.slovka = slovka
        self.bank = bank
        self.expected = expected
        self.grade = ("grade", bank, *SOLVERS, "--no-cache")
        self._plan = slovka.home / "sabotage.json"
        slovka.configure(chunk_size=20, lease_seconds=4)
        slovka.environment["PYTHONPATH"] = str(Path(__file__).parent / "saboteur")
        slovka.environment["SABOTAGE"] = str(self._plan)
        self.sabotage()

    def sabotage(self, delay=0.0, loading=0.0, **allergies):
        draft = self._plan.with_suffix(".draft")
        draft.write_text(json.dumps({"delay": delay, "loading": loading, "allergies": allergies}))
        draft.replace(self._plan)

    def detach(self):
        return self.slovka.json(*self.grade, "--detach")["run"]

    def await_midway(self):
        """Needs a `delay`, or the run may be over by then."""
        database = self.slovka.database
        [run] = wait_for(lambda: [run for run in list_runs(database, 1) if run.done])
        assert run.done < run.total
        return run

    def results(self, run_id):
        path = self.slovka.home / f"{run_id}.jsonl"
        self.slovka.run("export", run_id, path)
        return read_lines(path)

    def assert_finishes_as_if_undisturbed(self, run_id):
        self.sabotage()
        run = self.slovka.await_end(run_id)
        assert (run.state, run.done) == ("done", len(self.expected))
        assert self.results(run_id) == self.expected
        return run


def read_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


@pytest.fixture(scope="session")
def undisturbed(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("undisturbed")) as slovka:
        bank = write_bank(slovka.home / "bank.csv", 400)
        with bank.open("a", encoding="utf-8") as file:
            file.write("401,Jedovatec měl 9 hub a 4 snědl. Kolik hub mu zbylo?,5,9 - 4\r\n")
            file.write("402,,7,\r\n1,Kolik je hodin?,,\r\n")
        slovka.run("grade", bank, *SOLVERS, "--out", slovka.home / "out.jsonl")
    return bank, read_lines(slovka.home / "out.jsonl")


@pytest.fixture
def job(slovka, undisturbed):
    return Job(slovka, *undisturbed)


@pytest.fixture(params=["embedded", "queued"])
def either_way(request, slovka):
    """Call it after configuring: it starts a worker if the run is to be queued."""

    def start():
        if request.param == "queued":
            request.getfixturevalue("cluster").start_worker(concurrency=2)

    return start
