"""`slovka models upgrade`, and what an outdated model may and may not be used for."""

import csv
import json
import sys
from pathlib import Path

import pytest

from slovka.cli import main
from slovka_core.answers.expression_parser import parse_expression
from slovka_core.answers.expressions import evaluate
from slovka_models import fingerprint
from slovka_models.bundle import read_bundle
from slovka_models.model import Model
from slovka_models.parser import load_parser
from slovka_models.solvers.classic import terms
from slovka_models.solvers.ranker import features

CORPUS = Path(__file__).parents[2] / "models" / "corpus"
# Trained by the last release of format 1, on the first 200 problems of train/plain.csv.
RELEASED = Path(__file__).parents[1] / "fixtures" / "bundle-format-1"
TEXT = "Eva má 6 hrušek. Iva má 7 hrušek. Kolik hrušek mají dohromady?"


@pytest.fixture
def run(monkeypatch, capsys):
    """In this process, where a test can change the features. Gives the JSON, or else the error."""

    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["slovka", *map(str, arguments), "--json"])
        with pytest.raises(SystemExit) as stopped:
            main()
        printed = capsys.readouterr()
        assert (stopped.value.code or 0) == status, printed.err
        return printed.err if status == 2 else json.loads(printed.out)

    return run


@pytest.fixture
def release(monkeypatch):
    """Installs a release in which something is different."""

    def release(module, name, value):
        monkeypatch.setattr(module, name, value)
        monkeypatch.setattr("slovka_worker.models.code_hash", lambda: "the next release")
        fingerprint._probes.cache_clear()

    yield release
    fingerprint._probes.cache_clear()


@pytest.fixture
def bank(tmp_path):
    lines = (CORPUS / "train" / "plain.csv").read_text(encoding="utf-8").splitlines()
    (path := tmp_path / "own.csv").write_text("\n".join(lines[:101]), encoding="utf-8")
    return path


@pytest.fixture
def trained(run, bank, tmp_path):
    run("train", bank, "--solvers", "max", "--out", tmp_path / "mine")
    return tmp_path / "mine"


def ranker_accuracy(folder):
    rows = []
    for name in ("plain", "practice", "classroom"):
        with (CORPUS / "test" / f"{name}.csv").open(encoding="utf-8") as file:
            rows += csv.DictReader(file)
    documents = load_parser().parse([row["text"] for row in rows])
    predictions = Model(read_bundle(folder)).predict("ranker", documents)
    return sum(
        p.expression is not None
        and evaluate(p.expression) == evaluate(parse_expression(row["expression"], row["text"]))
        for p, row in zip(predictions, rows, strict=True)
    ) / len(rows)


def test_a_model_that_new_features_would_spoil_is_refused_and_upgrades(run, release, tmp_path):
    assert run("solve", TEXT, "--model", RELEASED)["answer"] == 13
    before, single = ranker_accuracy(RELEASED), features._single
    release(features, "_single", lambda *a: (single(*a)[-1], *single(*a)[:-1]))  # reordered
    assert ranker_accuracy(RELEASED) < before - 0.03
    for use in (("solve", TEXT, "--model", RELEASED), ("models", "add", RELEASED)):
        assert f"`slovka models upgrade {RELEASED} --out NEW`" in run(*use, status=2)

    report = run("models", "upgrade", RELEASED, "--out", tmp_path / "new")
    assert report["before"]["all"]["problems"] == report["after"]["all"]["problems"]
    assert run("solve", TEXT, "--model", tmp_path / "new")["answer"] == 13
    assert ranker_accuracy(tmp_path / "new") >= before - 0.03
    assert read_bundle(tmp_path / "new").rows_inside() == []


def test_an_outdated_active_model_keeps_its_past_and_hands_over(run, release, trained, bank):
    run("models", "add", trained)
    run("models", "promote", "mine")
    run("grade", bank)
    run("grade", bank, "--model", "builtin")
    release(terms, "_SMALL", 20)
    for use in (("grade", bank), ("solve", TEXT), ("models", "promote", "mine")):
        assert "`slovka models upgrade mine`" in run(*use, status=2)
    assert run("models", "list")["active"] == "mine"
    assert run("compare", 1, 2)["trained"]["problems"] == 100
    run("export", 1, bank.with_name("results.csv"))

    for _ in range(2):
        report = run("models", "upgrade", "mine")
        assert (report["name"], report["active"]) == ("mine+1", True)
    run("solve", TEXT)
    assert [p["name"] for p in run("models", "list")["promotions"]] == ["mine", "mine+1"]


def test_a_model_that_still_works_stays_active_and_its_upgrade_is_the_candidate(run, monkeypatch):
    run("models", "add", RELEASED, "--name", "old")
    run("models", "promote", "old")
    monkeypatch.setattr("slovka.api.training.choose_solvers", lambda _: ["max"])  # for speed
    assert not run("models", "upgrade", "old", "--name", "new")["active"]
    roles = run("models", "list")
    assert (roles["active"], roles["candidate"]) == ("old", "new")


def test_elsewhere_the_rows_come_from_a_corpus_in_any_order(run, trained, bank, monkeypatch):
    header, *lines = bank.read_text(encoding="utf-8").splitlines()
    lines = [line.replace("?", "?!") for line in lines]  # so that they are not built-in rows
    bank.write_text("\n".join([header, *lines]), encoding="utf-8")
    original = run("train", bank, "--solvers", "max", "--out", trained)["hash"]
    monkeypatch.setenv("SLOVKA_HOME", str(bank.parent / "elsewhere"))
    upgrade = ("models", "upgrade", trained, "--out", bank.parent / "new")
    assert "(own.csv) with --corpus FILE" in run(*upgrade, status=2)
    bank.write_text("\n".join([header, *lines[:50]]), encoding="utf-8")
    assert "in the files named" in run(*upgrade, "--corpus", bank, status=2)
    (rest := bank.with_name("rest.csv")).write_text("\n".join([header, *lines[:49:-1]]), "utf-8")
    assert run(*upgrade, "--corpus", rest, "--corpus", bank)["hash"] == original


def test_a_check_that_passed_is_not_repeated(run, trained, monkeypatch):
    run("solve", TEXT, "--model", trained)
    monkeypatch.delattr(fingerprint, "find_drift")
    run("solve", TEXT, "--model", trained)


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        (["builtin"], "needs no upgrade"),
        ([RELEASED], "--out DIR"),
        ([RELEASED, "--out", CORPUS], "other than a model"),
    ],
)
def test_what_cannot_end_well_is_refused_before_training(run, arguments, cure):
    assert cure in run("models", "upgrade", *arguments, status=2)
