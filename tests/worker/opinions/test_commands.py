"""The real command, embedded and queued."""

import json
import re

import psutil
import pytest

from bench.second_opinion import measure
from bench.servers import free_port, listens, wait_for
from slovka_core.errors import SlovkaError
from slovka_core.settings import load_settings
from slovka_db.runs.lifecycle import get_run
from tests.support.llm import KEY, error, solution

RIDDLE = "Děda má truhlu s mincemi. Kolik mincí je v truhle?"
BANK = f"""\
id,text,answer,autor
riddle,{RIDDLE},90417,Blažena
story,Ota měl 9 jablek. 4 jablka snědl. Kolik jablek mu zbylo?,70313,Blažena
fine,Vypočítej: 2 + 3,5,Blažena
"""
SOLVERS = ("--solvers", "exact,tree")


@pytest.fixture
def grade(slovka, llm):
    slovka.configure(processes=1, lease_seconds=4, **llm.settings)
    llm.respond = lambda request: solution("90000 + 417" if request.exercise == RIDDLE else "9 - 4")
    (bank := slovka.home / "bank.csv").write_text(BANK, "utf-8")
    return "grade", bank, *SOLVERS


def test_by_default_nothing_is_sent_or_imported(slovka, llm, grade):
    slovka.environment["PYTHONPROFILEIMPORTTIME"] = "1"
    result = slovka.run(*grade, "--strict", "--json")
    assert json.loads(result.stdout)["second_opinion"] is None
    assert "slovka_worker.stages" in result.stderr
    assert not re.search(r"slovka_\w+\.opinions|openai|httpx", result.stderr)
    assert llm.connections == 0


def test_an_opinion_reaches_every_result_and_no_key_reaches_the_model(
    slovka, llm, grade, either_way
):
    either_way()
    out, report = slovka.home / "out.jsonl", slovka.home / "report.html"
    files = "--out", out, "--report", report, "--lang", "en"
    result = slovka.run(*grade, "--second-opinion", "--strict", *files, code=1)
    assert f"Asking sage at {llm.url} about 2 of 2 doubtful rows." in result.stderr
    assert "1 confirmed, 1 newly suspect. Requests: 2. Tokens: 200 in, 20 out." in result.stdout
    rows = [json.loads(line) for line in out.read_bytes().splitlines()]
    assert [(row["verdict"], row["solver"], "llm" in row["predictions"]) for row in rows] == [
        ("agrees", "llm", True),
        ("key_suspect", "tree+llm", True),
        ("agrees", "exact", False),
    ]
    assert rows[0]["parts"][0]["steps"] == ["90000 + 417 = 90417"]
    assert "The language model gets our answer too" in report.read_text("utf-8")

    sent = json.dumps([request.body for request in llm.received], ensure_ascii=False)
    assert "Kolik jablek" in sent
    assert not re.search("90417|70313|Blažena|riddle|bank", sent)
    kept = [path.read_bytes() for path in slovka.home.rglob("*") if path.is_file()]
    assert KEY.encode() not in b"".join([*kept, result.stdout.encode(), result.stderr.encode()])


def test_resume_fetches_the_missing_opinions(slovka, llm, grade):
    working = llm.respond
    llm.will_send(error(500))
    result = slovka.run(*grade, "--second-opinion", "--json")
    assert "2 of 2 second opinions are missing" in result.stderr
    assert json.loads(result.stdout)["verdicts"] == {"unsolved": 1, "agrees": 1, "disagrees": 1}
    llm.respond = working
    out = slovka.home / "out.csv"
    resumed = slovka.json("resume", 1, "--out", out, "--lang", "en")
    assert resumed["verdicts"] == {"agrees": 2, "key_suspect": 1}
    _, riddle, story, _ = out.read_text("utf-8").splitlines()
    assert "Language model's answer" in riddle
    assert "gets our answer too" in story


def test_a_slow_server_holds_up_no_solving_and_a_killed_asker_is_replaced(
    cluster, llm, grade, browser
):
    working = llm.respond
    llm.respond = lambda request: llm.released.wait() and working(request)
    cluster.start("flower", "--port", port := free_port())
    wait_for(lambda: listens(port))
    worker = cluster.start_worker(concurrency=1)
    run_id = cluster.json(*grade, "--second-opinion", "--detach")["run"]
    wait_for(lambda: len(llm.received) == 2)
    assert cluster.json(*grade)["state"] == "done"
    assert get_run(cluster.database, run_id).state == "running"

    def shows(path, words):
        browser.get(f"http://127.0.0.1:{port}{path}")
        return wait_for(lambda: words in browser.page_source)

    shows("/runs", "opinions: 0 / 2")
    shows("/tasks", "slovka.opinion")
    assert "Kolik" not in browser.page_source

    def askers():
        children = psutil.Process(worker.pid).children()
        return [child for child in children if "slovka_worker.opinions.queued" in child.cmdline()]

    askers()[0].kill()
    llm.released.set()
    assert cluster.await_end(run_id).second_opinion.given == 2
    [asker] = askers()
    worker.terminate()
    worker.wait(60)
    assert not asker.is_running()


def test_workers_without_the_server_leave_the_opinions_missing(cluster, llm, grade):
    run_id = cluster.json(*grade, "--second-opinion", "--detach")["run"]
    cluster.configure(llm_url=None)
    cluster.start_worker()
    opinion = cluster.await_end(run_id).second_opinion
    assert (opinion.missing, opinion.cause.code) == (2, "opinions.no_worker")
    cluster.configure(llm_url=llm.url)
    assert "No worker asks" in cluster.run("resume", run_id, code=2).stderr
    assert llm.connections == 0


def test_a_request_that_cannot_work_is_refused_before_grading(slovka, grade):
    assert "needs --second-opinion" in slovka.run(*grade, "--max-opinions", 1, code=2).stderr
    slovka.configure(llm_model=None)
    assert "SLOVKA_LLM_MODEL" in slovka.run(*grade, "--second-opinion", code=2).stderr


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("URL", "http://me:secret@127.0.0.1/v1"),
        ("URL", "http://127.0.0.1/v1?key=secret"),
        ("URL", "http://127.0.0.1:secret/v1"),
        ("KEY", "secret\nHost: x"),
    ],
)
def test_a_setting_that_would_show_a_secret_is_refused(monkeypatch, name, value):
    monkeypatch.setenv(f"SLOVKA_LLM_{name}", value)
    with pytest.raises(SlovkaError, match=f"SLOVKA_LLM_{name}") as raised:
        load_settings()
    assert "secret" not in str(raised.value)


def test_the_benchmark_counts_the_gain(slovka, grade):
    figures, costs = measure(slovka, [{"text": RIDDLE, "key": "90417", "wrong_key": "7"}], None)
    assert figures["Right keys confirmed"] == (0, 1)
    assert figures["Wrong keys confirmed"] == (0, 0)
    assert (costs["given"], costs["requests"]) == (2, 1)
