import re
from contextlib import suppress
from socket import gethostname
from urllib.request import urlopen

from selenium.webdriver.common.by import By

from bench.servers import PASSWORD, free_port, listens, wait_for


def test_flower_shows_runs_workers_stages_and_progress_but_no_text(job, cluster, browser):
    port = free_port()
    flower = f"http://127.0.0.1:{port}"
    process = cluster.start("flower", "--port", port)
    wait_for(lambda: listens(port))
    worker = cluster.start_worker()
    job.sabotage(delay=1)
    name = "<b>Žabky</b>"
    run_id = cluster.json(*job.grade, "--name", name, "--detach")["run"]
    job.await_midway()

    def page_text():
        return browser.execute_script("return document.body?.textContent ?? ''")

    def shows(path, *words):
        browser.get(flower + path)
        with suppress(TimeoutError):
            return wait_for(lambda: all(word in page_text() for word in words), seconds=3)
        return False

    wait_for(lambda: shows("/workers", f"slovka-{worker.pid}@"))
    browser.find_element(By.LINK_TEXT, "Runs").click()
    wait_for(lambda: re.search(rf"{name} v1.*running.*\d / 403.*\d/s.*0:\d\d:", page_text(), re.S))
    stages = [f"slovka.{stage}" for stage in ("parse", "pattern", "svm", "record")]
    wait_for(lambda: shows("/tasks", *stages, f"{name} v1: run {run_id}, problems ", "/403, "))

    browser.get(f"{flower}/runs")
    job.assert_finishes_as_if_undisturbed(run_id)
    wait_for(lambda: "403 / 403" in page_text())  # without reloading
    wait_for(lambda: shows("/tasks", "403/403"))
    assert "Kolik" not in browser.page_source
    browser.get(f"{flower}/worker/slovka-{worker.pid}@{gethostname()}")
    assert PASSWORD not in browser.page_source + cluster.output(process)
    metrics = urlopen(f"{flower}/metrics", timeout=30).read().decode()
    assert 'flower_events_total{task="slovka.record",type="task-succeeded"' in metrics
    labels = f'bank="{name}",run="{run_id}"'
    agreeing = sum(row["verdict"] == "agrees" for row in job.expected)
    assert f"slovka_run_problems_done{{{labels}}} 403.0" in metrics
    assert f'slovka_run_verdicts{{{labels},verdict="agrees"}} {agreeing}.0' in metrics


def test_flower_beyond_loopback_needs_a_password(cluster):
    cluster.environment.pop("FLOWER_BASIC_AUTH", None)
    assert "FLOWER_BASIC_AUTH" in cluster.run("flower", "--address", "0.0.0.0", code=2).stderr
