"""Ctrl-C, kill, cancel and a full disk leave nothing half done and no process behind."""

import os
import resource
import signal
import subprocess
import sys

import psutil
import pytest
import sqlalchemy as sa

from bench.banks import write_bank
from bench.servers import wait_for
from slovka_db.banks.versions import latest_versions
from slovka_db.runs.lifecycle import get_run
from slovka_worker.embedded.pool import spare_children

STOPS = [signal.SIGINT, signal.SIGTERM, signal.SIGKILL]


def count(slovka, table):
    with slovka.database.read() as connection:
        return connection.scalar(sa.text(f"SELECT count(*) FROM {table}"))


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("stop", STOPS, ids=lambda stop: stop.name)
def test_a_stopped_embedded_run_resumes_without_redoing_finished_chunks(job, slovka, stop):
    job.sabotage(delay=1)
    grade = slovka.start(*job.grade)
    run = job.await_midway()
    children = psutil.Process(grade.pid).children(recursive=True)

    os.killpg(grade.pid, stop)

    assert grade.wait(60) != 0
    assert children
    wait_for(lambda: all(map(is_gone, children)))
    assert "Traceback" not in slovka.output(grade)
    assert slovka.json("status", run.id)["state"] == "interrupted"
    with slovka.database.write() as connection:
        marked = connection.execute(sa.text("UPDATE outcomes SET detail = 'kept'")).rowcount
    job.sabotage()
    assert slovka.json("resume", run.id)["state"] == "done"
    results = job.results(run.id)
    assert sum(row["detail"] == "kept" for row in results) == marked > 0
    assert [row["answer"] for row in results] == [row["answer"] for row in job.expected]


def test_children_started_ahead_of_a_run_end_if_it_never_begins():
    with pytest.raises(KeyboardInterrupt), spare_children(2) as spares:
        raise KeyboardInterrupt
    assert [child.returncode for child in spares] == [-signal.SIGKILL] * 2


def test_a_killed_child_of_an_embedded_run_is_replaced(job, slovka):
    job.sabotage(delay=1)
    grade = slovka.start(*job.grade)
    run = job.await_midway()
    for child in psutil.Process(grade.pid).children():
        child.kill()
    job.assert_finishes_as_if_undisturbed(run.id)
    assert grade.wait(60) == 0


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=lambda stop: stop.name)
def test_a_stopped_import_leaves_no_half_bank(job, slovka, stop):
    bank = slovka.home / "big.txt"
    bank.write_text("Ota má 3 koně a 4 osly. Kolik má zvířat? | 7\n" * 600_000, encoding="utf-8")
    grade = slovka.start("grade", bank)
    wait_for(lambda: count(slovka, "problems"))

    os.killpg(grade.pid, stop)

    grade.wait(60)
    assert latest_versions(slovka.database) == []
    assert slovka.json("runs") == []
    slovka.run(*job.grade)
    assert count(slovka, "problems") == len(job.expected)


def grade_on_a_small_disk(slovka, arguments, megabytes):
    limit = int(megabytes * 1e6)
    return subprocess.run(
        [sys.executable, "-m", "slovka", *map(str, arguments)],
        env=slovka.environment,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        capture_output=True,
        text=True,
        timeout=120,
    )


def test_a_full_disk_during_an_import_leaves_no_half_bank(job, slovka):
    slovka.run(*job.grade)
    megabytes = (slovka.home / "slovka.db").stat().st_size / 1e6
    bank = slovka.home / "big.txt"
    line = "Ota má 3 koně a 4 osly. " * 40 + "Kolik má zvířat? | 7\n"
    bank.write_text(line * int(4000 * megabytes + 8000), encoding="utf-8")

    result = grade_on_a_small_disk(slovka, ["grade", bank], megabytes + 1)

    assert (result.returncode, "Traceback" in result.stderr) == (2, False)
    assert "disk" in result.stderr
    assert [version.bank for version in latest_versions(slovka.database)] == ["bank"]
    assert job.results(1) == job.expected


def test_a_full_disk_during_a_run_interrupts_it(job, slovka):
    job.sabotage(delay=0.5)
    grade = slovka.start(*job.grade)
    run = job.await_midway()
    for child in psutil.Process(grade.pid).children():
        child.rlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    assert grade.wait(60) == 2
    assert "disk" in slovka.output(grade)
    assert get_run(slovka.database, run.id).state == "interrupted"
    job.sabotage()
    slovka.run("resume", run.id)
    assert job.results(run.id) == job.expected


def test_cancel_stops_a_run_and_resume_takes_it_up_again(job, slovka, either_way):
    job.sabotage(delay=1.5)
    either_way()
    grade = slovka.start(*job.grade)
    run = job.await_midway()

    cancelled = slovka.json("cancel", run.id)

    assert grade.wait(60) == 1
    assert cancelled["state"] == "cancelled"
    assert slovka.json("status", run.id, "--wait", code=1)["done"] == cancelled["done"] < run.total
    job.sabotage()
    slovka.run("resume", run.id)
    assert job.results(run.id) == job.expected


def test_a_running_embedded_run_cannot_be_resumed_twice(job, slovka):
    job.sabotage(delay=2)
    slovka.start(*job.grade)
    assert "still running" in slovka.run("resume", job.await_midway().id, code=2).stderr


def test_a_small_bank_does_not_wait_for_a_huge_one(job, cluster):
    job.sabotage(delay=0.2)
    cluster.start_worker()
    huge = write_bank(cluster.home / "huge.csv", 20_000)
    first = cluster.json("grade", huge, "--solvers", "svm", "--detach")["run"]
    small = write_bank(cluster.home / "small.csv", 30)

    assert cluster.json("grade", small, "--solvers", "svm")["state"] == "done"

    assert get_run(cluster.database, first).done < 10_000
