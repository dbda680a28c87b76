"""The engineer's evening and morning, with real commands, models and servers."""

from datetime import UTC, datetime, timedelta

import pytest

from bench.banks import CORPUS
from bench.installation import Installation
from bench.servers import wait_for
from slovka_db.models.registry import read_registry
from slovka_db.nightly.jobs import last_job
from slovka_db.nightly.watching import set_watched
from slovka_db.runs.lifecycle import list_runs
from slovka_worker.models import promote, resolve_model


def sample(path, split, size):
    tables = [
        (CORPUS / split / f"{n}.csv").read_text("utf-8").splitlines() for n in ("plain", "early")
    ]
    rows = [row for table in tables for row in table[1:]]
    path.write_text("\n".join([tables[0][0], *rows[:size]]), "utf-8")
    return path


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evening")
    sample(folder / "bank.csv", "test", 240)
    for name, size in {"weak": 150, "better": 770}.items():
        corpus = sample(folder / f"{name}.csv", "train", size)
        Installation(folder).run(
            "train", corpus, "--solvers", "pattern,svm", "--out", folder / name
        )
    return folder


def test_a_weak_model_is_caught_and_a_better_one_is_promoted_and_rolled_back(
    cluster, files, webhook
):
    an_hour_ago = datetime.now(UTC) - timedelta(hours=1)
    cluster.environment["no_proxy"] = "127.0.0.1"
    cluster.configure(webhook_url=webhook.url)
    worker = cluster.start_worker()
    # Set after the worker has started: it takes these from beat.
    cluster.configure(
        nightly_time=f"{an_hour_ago:%H:%M}", nightly_timezone="UTC", nightly_promote=1
    )
    bank = files / "bank.csv"
    cluster.run("grade", bank, "--detach")
    cluster.run("banks", "watch", "bank")
    weak = cluster.json("models", "add", files / "weak", "--name", "weak")["hash"]

    beats = [cluster.start("beat"), cluster.start("beat")]
    wait_for(lambda: webhook.received)
    night = cluster.json("nightly", "--last", code=1)
    assert (night["job"], night["status"], night["promoted"]) == (1, "regression", False)
    assert (night["night"], night["late"]) == (f"{an_hour_ago:%Y-%m-%d}", True)
    assert read_registry(cluster.database).promotions == []

    cluster.kill(beats[0])
    beats.append(cluster.start("beat"))
    rerun = cluster.run("nightly", code=1)
    assert rerun.stdout.count("reused") == 3
    assert "s3cret" not in rerun.stdout + rerun.stderr

    # Training a model that beats the bundled one would take too long, so the bar is lowered.
    promote(cluster.database, "weak")
    better = cluster.json("models", "add", files / "better", "--name", "better")["hash"]
    held_back = cluster.json("nightly", code=1)
    assert held_back["banks"][0]["active_comparison"]["regression"]
    cluster.run("nightly", "--accept", held_back["banks"][0]["runs"][1]["run"])
    passed = cluster.json("nightly")
    assert (passed["job"], passed["status"], passed["promoted"]) == (4, "pass", True)
    comparison = passed["banks"][0]["comparison"]
    assert comparison["fixed"] > comparison["broken"]

    graded = cluster.json("grade", bank, "--no-cache")
    assert (graded["model"], graded["queued"]) == (better, True)
    assert graded["accuracy"] == passed["banks"][0]["runs"][-1]["accuracy"]
    assert cluster.json("models", "rollback")["active"] == "weak"
    assert resolve_model(cluster.database, None).hash == weak

    assert [payload["job"] for payload in webhook.received] == [1, 2, 3, 4]
    assert last_job(cluster.database).id == 4
    for process in (worker, *beats[1:]):
        assert process.poll() is None
        assert "Traceback" not in cluster.output(process)


def test_the_job_needs_no_server(slovka, lab, files):
    assert "banks watch" in slovka.run("nightly", code=2).stderr
    assert slovka.json("nightly", "--last", code=1)["status"] == "never"
    slovka.configure(processes=1)
    slovka.run("grade", files / "bank.csv", "--model", files / "better")
    set_watched(lab.database, "bank", True)
    assert slovka.json("banks", "list")[0]["watched"]
    slovka.run("models", "promote", list_runs(lab.database)[0].model[:8])
    slovka.run("models", "add", files / "weak")
    report = slovka.home / "nightly.html"
    outcome = slovka.json("nightly", "--report", report, "--lang", "cs", code=1)
    assert [run["reused"] for run in outcome["banks"][0]["runs"]] == [True, False]
    assert "Model weak nenasazujte" in report.read_text("utf-8")
    assert "Better: the gain" in slovka.run("compare", 2, 1, "--report", report).stdout
    assert slovka.json("prune", "--older-than", 0)["runs"] == []


def test_a_database_from_before_the_registry_opens_with_all_its_runs(lab, slovka, tmp_path):
    lab.model("base", active=True)
    lab.run(lab.bank())
    lab.run(lab.bank(), wrong=range(10))
    url = f"sqlite:///{tmp_path}/old.db"
    lab.copy_to(url, "0001")
    slovka.configure(database_url=url)
    assert [run.id for run in list_runs(slovka.database)] == [2, 1]
    assert slovka.json("compare", 1, 2, code=1)["broken"] == 10
    assert slovka.json("models", "list")["active"] == "builtin"
