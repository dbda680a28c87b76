import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import msgspec
import pytest
import sqlalchemy as sa

from slovka_core.exercise import Column, Exercise
from slovka_core.grading.results import Outcome, RunState, SolverResult
from slovka_core.grading.verdicts import Category, Verdict
from slovka_core.settings import Settings
from slovka_db.banks.versions import import_bank
from slovka_db.database import Database, open_database
from slovka_db.migrations import upgrade
from slovka_db.nightly.jobs import database_time, job_runs, last_job
from slovka_db.nightly.watching import set_watched
from slovka_db.runs.chunks import finish_chunk, lease_one
from slovka_db.runs.lifecycle import get_run
from slovka_db.runs.outcomes import Cached
from slovka_db.schema import metadata
from slovka_models.bundle import Bundle
from slovka_models.training_rows import TrainingRow
from slovka_worker.models import add_model, builtin_model, promote, resolve_model
from slovka_worker.nightly.job import conclude, start_job
from slovka_worker.nightly.schedule import Schedule
from slovka_worker.runs import pin, start_run


class Lab:
    """A real database and registry, where the test says which answers a run gets wrong."""

    def __init__(self, folder, database_url=None):
        self.folder = folder
        self.settings = Settings(home=folder / "home", database_url=database_url)
        self.database = open_database(self.settings)

    def configure(self, **settings):
        self.settings = self.settings.model_copy(update=settings)

    @staticmethod
    def text(number):
        return f"Pepa má {number} kuliček. Kolik jich má?"

    def rows(self, size):
        return [(f"p{n}", self.text(n), "1") for n in range(size)]

    def bank(self, rows=20, name="bank", has_ids=True, watch=False):
        rows = self.rows(rows) if isinstance(rows, int) else rows
        exercises = [
            Exercise(row, id_ if has_ids else str(row), text, key)
            for row, (id_, text, key) in enumerate(rows, 2)
        ]
        columns = [Column("id", "id")] * has_ids + [Column("text", "text"), Column("key", "key")]
        version = import_bank(self.database, name, "bank.csv", columns, exercises)
        set_watched(self.database, name, watch)
        return version

    def bundle(self, name, trained_on=()):
        builtin = builtin_model()
        manifest = msgspec.structs.replace(builtin.manifest, solvers=["tree"], data={name: 1})
        rows = [TrainingRow(text, "1") for text in trained_on]
        Bundle.build(manifest, {"tree": builtin.state("tree")}, rows).save(self.folder / name)
        return self.folder / name

    def model(self, name, trained_on=(), active=False):
        bundle = add_model(self.database, self.bundle(name, trained_on), name)
        if active:
            promote(self.database, name)
        return bundle.hash

    def start(self, version, model=None):
        spec = pin(self.database, self.settings, resolve_model(self.database, model))
        return start_run(self.database, self.settings, version, spec, queued=True)

    def run(self, version, model=None, wrong=(), keyless=()):
        return self.finish(self.start(version, model), wrong, keyless)

    def finish(self, run, wrong=(), keyless=()):
        while ticket := lease_one(self.database, run.id):
            found = [_outcome(at in wrong, at in keyless) for at in ticket.positions]
            finish_chunk(
                self.database, ticket, found, [Cached(at, "[]") for at in ticket.positions]
            )
        return get_run(self.database, run.id)

    def copy_to(self, url, revision):
        """Into a new database of an earlier revision, as far as that has the columns."""
        with Database(url) as old, old.write() as target, self.database.read() as source:
            upgrade(target, revision)
            earlier = sa.MetaData()
            earlier.reflect(target)
            for table in (t for t in earlier.sorted_tables if t.name in metadata.tables):
                columns = metadata.tables[table.name].c[tuple(table.c.keys())]
                if rows := source.execute(sa.select(*columns)).mappings().all():
                    target.execute(table.insert(), rows)

    def night(self, number, hours=0):
        """The moment at which the `number`-th night from now begins."""
        schedule = Schedule.of(self.settings)
        moment = database_time(self.database)
        for _ in range(number):
            moment = schedule.next_start(moment).timestamp()
        return moment + hours * 3600

    def begin(self, now=None):
        now = now or database_time(self.database)
        return start_job(self.database, self.settings, now, queued=True)

    def end(self, **wrong):
        """Grades the last job's runs. `wrong` is by role, or by bank and role: `a_candidate`."""
        for role, run, _ in job_runs(self.database, last_job(self.database).id):
            if run.state is RunState.RUNNING:
                self.finish(run, wrong.get(f"{run.bank}_{role}", wrong.get(role, ())))

    def conclude(self):
        conclude(self.database, self.settings, last_job(self.database).id)
        return last_job(self.database).outcome

    def job(self, now=None, **wrong):
        self.begin(now)
        self.end(**wrong)
        return self.conclude()


def _outcome(is_wrong, is_keyless):
    answer = 2 if is_wrong else 1
    verdict = Verdict.DISAGREES if is_wrong else Verdict.AGREES
    return Outcome(
        Verdict.SOLVED if is_keyless else verdict,
        Category.WRONG_OPERATION if is_wrong else None,
        key=None if is_keyless else 1,
        answer=answer,
        answer_text=str(answer),
        expression=f"{answer} + 0",
        solver="tree",
        expression_type="a + b",
        predictions={"tree": SolverResult(answer, right=not is_wrong)},
    )


@pytest.fixture
def lab(tmp_path):
    """On the home that the `slovka` fixture uses too."""
    lab = Lab(tmp_path)
    with lab.database:
        yield lab


@pytest.fixture
def each_lab(tmp_path, database_url):
    """On SQLite, and on PostgreSQL."""
    lab = Lab(tmp_path, database_url)
    with lab.database:
        yield lab


@pytest.fixture
def webhook(monkeypatch):
    """A server on loopback that answers with its `statuses`, then 200. None is no answer."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    closing = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            server.received.append(msgspec.json.decode(body))
            server.login = self.headers["Authorization"]
            if (status := server.statuses.pop(0) if server.statuses else 200) is None:
                closing.wait()
                return
            self.send_response(status)
            self.send_header("Location", server.url)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.received, server.statuses = [], []
        server.url = f"http://127.0.0.1:{server.server_port}/hooks/s3cret"
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield server
        closing.set()
        server.shutdown()
