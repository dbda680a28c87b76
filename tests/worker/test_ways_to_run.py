"""Embedded, `slovka up` and a cluster are one system."""

import re
import signal
from contextlib import suppress
from urllib.request import urlopen

import psutil
import pytest

from bench.banks import write_bank
from bench.installation import Installation
from bench.servers import PASSWORD, find_redis, free_port, wait_for
from slovka_models.parser import BUNDLED_PARSER
from tests.support.servers import require


def start_up(slovka):
    require(find_redis(), "Redis")
    up = slovka.start("up", "--concurrency", 1, "--port", free_port())
    return up, wait_for(lambda: re.search(r"Flower: (http\S+)", slovka.output(up)))[1]


def service(up, word):
    for child in psutil.Process(up.pid).children():
        # It may die at any moment, and psutil raises for a zombie's command line.
        with suppress(psutil.NoSuchProcess):
            if word in " ".join(child.cmdline()):
                return child
    return None


def test_all_three_give_identical_results(tmp_path, redis_server, postgres_server):
    bank = write_bank(tmp_path / "bank.csv", 300)
    with (
        Installation(tmp_path / "embedded") as embedded,
        Installation(tmp_path / "up", chunk_size=37) as one_machine,
        Installation(tmp_path / "cluster", chunk_size=11, broker_url=redis_server.url) as cluster,
    ):
        cluster.configure(database_url=postgres_server.new_database())
        cluster.start_worker()
        cluster.start_worker()
        up, _ = start_up(one_machine)
        ways = (embedded, one_machine, cluster)
        summaries = [way.json("grade", bank, "--out", way.home / "out.jsonl") for way in ways]
        up.terminate()
        up.wait(60)

    assert [summary["queued"] for summary in summaries] == [False, True, True]
    assert summaries[0]["verdicts"]["agrees"] > 100
    assert len({(way.home / "out.jsonl").read_bytes() for way in ways}) == 1


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=str)
def test_up_listens_on_loopback_and_leaves_nothing_behind(slovka, undisturbed, stop):
    up, _ = start_up(slovka)
    processes = psutil.Process(up.pid).children(recursive=True)
    listening = [c for p in processes for c in p.net_connections() if c.status == "LISTEN"]
    assert [connection.laddr.ip for connection in listening] == ["127.0.0.1"] * 2

    up.send_signal(stop)

    assert up.wait(60) == (-stop if stop == signal.SIGKILL else 0)
    wait_for(lambda: not any(p.is_running() and p.status() != "zombie" for p in processes), 30)
    assert slovka.json("grade", undisturbed[0], "--solvers", "svm")["queued"] is False


def test_up_restarts_whatever_dies(slovka, undisturbed):
    slovka.configure(lease_seconds=4)
    up, flower = start_up(slovka)
    assert "already running" in slovka.run("up", code=2).stderr
    for word in ("redis-server", "slovka worker", "slovka flower"):
        old = service(up, word)
        old.kill()
        wait_for(lambda: service(up, word) not in (None, old))  # noqa: B023 - called at once

    summary = slovka.json("grade", undisturbed[0], "--solvers", "svm")

    assert (summary["state"], summary["queued"]) == ("done", True)
    wait_for(lambda: service(up, "slovka flower").net_connections())
    assert urlopen(f"{flower}/healthcheck", timeout=30).read() == b"OK"


def test_up_without_redis_says_how_to_install_it(slovka, tmp_path):
    slovka.environment["PATH"] = str(tmp_path)
    assert "apt install" in slovka.run("up", code=2).stderr


def test_grade_waits_for_a_late_worker_and_says_so(job, cluster):
    cluster.environment["CELERY_BROKER_URL"] = f"redis://127.0.0.1:{free_port()}"
    cluster.environment["CELERY_RESULT_BACKEND"] = cluster.environment["CELERY_BROKER_URL"]
    grade = cluster.start(*job.grade)
    wait_for(lambda: "No worker is alive" in cluster.output(grade))
    worker = cluster.start("worker", "--concurrency", 1, "--log-level", "info")

    assert grade.wait(120) == 0
    assert job.results(1) == job.expected
    assert "slovka.record" in cluster.output(worker)
    for secret in (PASSWORD, "Jedovatec"):
        assert secret not in cluster.output(worker) + cluster.output(grade)


def test_a_worker_with_another_parser_refuses_the_run(job, cluster, tmp_path):
    other = tmp_path / "other.udpipe"
    other.write_bytes(BUNDLED_PARSER.read_bytes() + b"\0")
    cluster.configure(udpipe_model=other, lease_seconds=1)
    cluster.start_worker()
    cluster.configure(udpipe_model=None, lease_seconds=4)

    assert "SLOVKA_UDPIPE_MODEL" in cluster.run(*job.grade, code=2).stderr

    assert cluster.json("status", 1)["done"] == 0
    cluster.start_worker()
    cluster.run("resume", 1)
    assert job.results(1) == job.expected
