import csv
import json
import re
import shutil
from pathlib import Path

import pytest

from bench.installation import Installation
from slovka_core.errors import SlovkaError
from slovka_models.bundle import BUNDLED_MODEL, read_bundle, unzip_bundle
from slovka_models.parser import parser_hash
from slovka_models.stories import group_stories
from slovka_models.training_rows import builtin_rows

CORPUS = Path(__file__).parents[2] / "models" / "corpus"
RELEASED = Path(__file__).parents[1] / "fixtures" / "bundle-format-1"


def corpus_texts(part):
    paths = [*(CORPUS / part).glob("*.csv"), *(CORPUS / "several" / part).glob("*.csv")]
    files = [path.read_text(encoding="utf-8") for path in paths]
    return [row["text"] for file in files for row in csv.DictReader(file.splitlines())]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """Two bundles from the same hundred problems and two unusable rows."""
    with Installation(tmp_path_factory.mktemp("training")) as slovka:
        lines = (CORPUS / "train" / "plain.csv").read_text(encoding="utf-8").splitlines()[:101]
        lines += ["x1,Kolik je 2 + 2?,4,,1,", "x2,Kolik je 2 + 3?,4,2 + 3,1,"]
        (bank := slovka.home / "own.csv").write_text("\n".join(lines), encoding="utf-8")
        folders = [slovka.home / "first", slovka.home / "second"]
        reports = [slovka.json("train", bank, "--no-network", "--out", out) for out in folders]
    return folders, reports


def test_training_lists_what_it_skips_and_records_its_data(trained):
    _, [report, _] = trained
    assert [row["id"] for row in report["skipped"]] == ["x1", "x2"]
    assert report["data"] == {"own.csv": 100}
    assert 0 < report["scores"]["all"]["right"] <= report["scores"]["all"]["problems"]


def test_the_same_seed_gives_the_same_bundle(trained):
    first, second = map(read_bundle, trained[0])
    assert first.hash == second.hash
    assert unzip_bundle(first.to_zip(), "first").files == second.files


def test_a_trained_bundle_solves(trained, slovka):
    text = "Eva má 6 hrušek. Iva má 7 hrušek. Kolik hrušek mají dohromady?"
    assert slovka.json("solve", text, "--model", trained[0][0])["answer"] == 13


def edit_manifest(folder, **changes):
    manifest = folder / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | changes))


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda folder: (folder / "svm.npz").write_bytes(b"oops"), "svm.npz does not match"),
        (lambda folder: (folder / "svm.json").unlink(), "damaged"),
        (lambda folder: (folder / "manifest.json").write_text("[1"), "damaged"),
        (lambda folder: edit_manifest(folder, solvers=["svm"]), "damaged"),
        (lambda folder: edit_manifest(folder, solvers=7), "damaged"),
        (lambda folder: edit_manifest(folder, format=99), "Upgrade Slovka"),
    ],
)
def test_a_damaged_or_newer_bundle_is_refused(trained, tmp_path, harm, message):
    folder = shutil.copytree(trained[0][0], tmp_path / "copy")
    harm(folder)
    with pytest.raises(SlovkaError, match=message):
        read_bundle(folder)


def test_saving_never_replaces_a_folder_of_other_things(trained, tmp_path):
    (tmp_path / "notes.json").write_text("mine")
    with pytest.raises(SlovkaError, match="other than a model"):
        read_bundle(trained[0][0]).save(tmp_path)
    assert (tmp_path / "notes.json").read_text() == "mine"


def test_saving_replaces_a_bundle_but_nothing_that_a_user_put_there(trained, tmp_path):
    bundle, folder = read_bundle(trained[0][0]), shutil.copytree(RELEASED, tmp_path / "model")
    bundle.save(folder)
    assert read_bundle(folder) == bundle
    for name in ("notes.json", "weights.npz", "tree.json", "manifest.json"):
        (mine := shutil.copytree(folder, tmp_path / name) / name).write_text('{"mine": 1}')
        with pytest.raises(SlovkaError, match="other than a model"):
            bundle.save(mine.parent)
        assert mine.read_text() == '{"mine": 1}'


def test_a_bundle_holds_no_three_words_of_a_problem_in_a_row(trained):
    bundle = read_bundle(trained[0][0])
    assert all(name.endswith((".json", ".npz", ".hashes")) for name in bundle.files)
    stored = b" ".join(bundle.files[name] for name in bundle.files if name.endswith(".json"))
    held = set(triples(stored.decode()))
    with (CORPUS / "train" / "plain.csv").open(encoding="utf-8") as file:
        texts = [row["text"] for row in csv.DictReader(file)][:100]
    assert not [triple for text in texts for triple in triples(text) if triple in held]
    spellings = list(bundle.state("ranker").data["spellings"])
    assert spellings == sorted(spellings)


def triples(text):
    words = re.findall(r"[^\W0-9]+", text.lower())
    return zip(words, words[1:], words[2:], strict=False)


def test_no_story_straddles_the_corpus_split():
    train, test = corpus_texts("train"), corpus_texts("test")
    stories = group_stories(train + test)
    assert not set(stories[: len(train)]) & set(stories[len(train) :])
    assert len(test) > 2500


def test_the_bundled_model_knows_the_bundled_parser_and_no_test_problem():
    bundle = read_bundle(BUNDLED_MODEL)
    assert bundle.manifest.parser == parser_hash()
    assert bundle.trained_on() == [row.identity for row in builtin_rows()], "run corpus/pack.py"
    assert {row.text for row in builtin_rows()}.isdisjoint(corpus_texts("test"))
    assert len(bundle.to_zip()) < 15e6
