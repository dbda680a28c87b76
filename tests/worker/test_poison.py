"""A problem that crashes or hangs a solver fails alone."""

import pytest


@pytest.mark.parametrize(
    ("harm", "category"), [("segfault", "crash"), ("exception", "crash"), ("hang", "timeout")]
)
def test_the_guilty_problem_alone_fails_and_resume_retries_only_it(
    job, slovka, either_way, harm, category
):
    slovka.configure(stage_seconds=24)  # 4 s for a small chunk
    job.sabotage(Jedovatec=harm)
    either_way()

    summary = slovka.json(*job.grade, code=1)

    assert (summary["state"], summary["verdicts"]["failed"]) == ("done", 1)
    results = job.results(summary["run"])
    [failed] = [row for row, clean in zip(results, job.expected, strict=True) if row != clean]
    assert (failed["id"], failed["verdict"], failed["category"]) == ("401", "failed", category)
    assert failed["key"] == 5

    job.sabotage(Vypočítej="exception")  # redoing any other chunk would now fail more rows
    assert "failed" not in slovka.json("resume", summary["run"])["verdicts"]
    assert job.results(summary["run"]) == job.expected


def test_a_run_in_which_everything_crashes_stops_early(job, slovka):
    job.sabotage(**{".": "exception", "?": "exception"})
    assert "hardly any was graded" in slovka.run(*job.grade, code=2).stderr
    status = slovka.json("status", 1)
    assert status["state"] == "interrupted"
    assert status["done"] < 100


def test_loading_the_model_does_not_count_against_a_stages_time(job, cluster):
    cluster.configure(stage_seconds=36, chunk_size=50)  # 6 s for a small chunk
    job.sabotage(loading=7)
    worker = cluster.start_worker()
    assert "failed" not in cluster.json(*job.grade)["verdicts"]
    assert "Timeout" not in cluster.output(worker)
