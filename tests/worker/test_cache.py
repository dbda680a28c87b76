"""Predictions are reused by text, model, parser and code; keys are always judged anew."""

from slovka_models.parser import BUNDLED_PARSER

EVERY_PROBLEM = {".": "exception", "?": "exception"}


def test_regrading_reuses_predictions_and_judges_the_new_key(job, slovka, tmp_path):
    grade = ("--solvers", "pattern,svm", "--name", "bank")
    slovka.run("grade", job.bank, *grade)
    edited = tmp_path / "edited.csv"
    text = job.bank.read_text(encoding="utf-8")
    edited.write_text(text.replace("zbylo?,5,9 - 4", "zbylo?,13,9 + 4"), encoding="utf-8")
    job.sabotage(**EVERY_PROBLEM)  # any solving would now fail

    second = slovka.json("grade", edited, *grade)

    assert second["version"] == 2
    results = job.results(second["run"])
    [changed] = [new for new, old in zip(results, job.expected, strict=True) if new != old]
    assert (changed["answer"], changed["key"]) == (5, 13)
    assert (changed["verdict"], changed["category"]) == ("disagrees", "wrong_operation")
    assert job.results(1) == job.expected


def test_no_cache_and_another_parser_solve_anew(job, slovka, tmp_path):
    grade = ("grade", job.bank, "--solvers", "pattern,svm")
    slovka.run(*grade)
    job.sabotage(Jedovatec="exception")
    assert slovka.json(*grade, "--no-cache", code=1)["verdicts"]["failed"] == 1
    other = tmp_path / "other.udpipe"
    other.write_bytes(BUNDLED_PARSER.read_bytes() + b"\0")
    slovka.configure(udpipe_model=other)
    assert slovka.json(*grade, code=1)["verdicts"]["failed"] == 1


def test_a_cached_run_of_all_solvers_equals_the_first(slovka, undisturbed, tmp_path):
    first, second = tmp_path / "first.jsonl", tmp_path / "second.jsonl"
    for out in (first, second):
        slovka.run("grade", undisturbed[0], "--out", out)
    assert first.read_bytes() == second.read_bytes()
