"""The baseline for chunking: one chord for each problem, on Celery's defaults."""

import os
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import psycopg
from celery import Celery, chord

from bench.bare import batches
from bench.servers import wait_for
from slovka_core.answers.expressions import render
from slovka_models.bundle import BUNDLED_MODEL, read_bundle
from slovka_models.document import Document, Word
from slovka_models.model import Model
from slovka_models.parser import load_parser

app = Celery("newcomer")
_model = cache(lambda: Model(read_bundle(BUNDLED_MODEL)))
_connection = cache(lambda: psycopg.connect(os.environ["NEWCOMER_DATABASE"], autocommit=True))


def parse(number: int, text: str) -> None:
    words = msgspec.to_builtins(load_parser().parse([text])[0].words)
    header = [app.signature("solve", [solver, words]) for solver in ("pattern", "svm")]
    chord(header)(app.signature("record", [number]))


def solve(solver: str, words: list[Any]) -> str | None:
    [prediction] = _model().predict(solver, [Document.of(msgspec.convert(words, list[Word]))])
    return None if prediction.expression is None else render(prediction.expression)


def record(expressions: list[str | None], number: int) -> None:
    _connection().execute("INSERT INTO answers VALUES (%s, %s, %s)", [number, *expressions])


for task in (parse, solve, record):
    app.task(task, name=task.__name__)


def newcomer_rate(bank: Path, broker_url: str, database_url: str) -> float:
    """Problems a second with two processes, once they are warm."""
    app.conf.update(broker_url=broker_url, result_backend=broker_url)
    texts = [problem.exercise.text for batch in batches(bank) for problem in batch]
    command = [sys.executable, "-m", "celery", "-A", __name__, "worker", "--concurrency=2"]
    addresses = {"CELERY_BROKER_URL": broker_url, "CELERY_RESULT_BACKEND": broker_url}
    environment = os.environ | addresses | {"NEWCOMER_DATABASE": database_url}
    environment["OPENBLAS_NUM_THREADS"] = "1"
    with (
        psycopg.connect(database_url, autocommit=True) as database,
        subprocess.Popen(
            command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as worker,
    ):

        def grade(some: list[str]) -> float:
            database.execute("TRUNCATE answers")
            began = time.perf_counter()
            for number, text in enumerate(some):
                app.send_task("parse", [number, text], ignore_result=True)
            written = "SELECT count(*) FROM answers"
            wait_for(lambda: database.execute(written).fetchone() == (len(some),), 600)
            return len(some) / (time.perf_counter() - began)

        try:
            database.execute("CREATE TABLE answers (number int, pattern text, svm text)")
            grade(texts[:20])
            return grade(texts[20:])
        finally:
            worker.terminate()
