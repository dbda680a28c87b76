import json
import pickle
from types import SimpleNamespace

import msgspec
import pytest

from slovka_core.errors import SlovkaError
from slovka_db.models.registry import read_registry, roll_back, unname_model
from slovka_db.runs.lifecycle import get_run
from slovka_models.bundle import Bundle
from slovka_worker.models import add_model, builtin_model, contenders, promote, resolve_model


def active(lab):
    return resolve_model(lab.database, None).hash


def candidate(lab):
    return contenders(read_registry(lab.database))[1]


def test_adding_is_not_promoting(lab):
    added = lab.model("new")
    assert (active(lab), candidate(lab)) == (builtin_model().hash, added)


def test_rollbacks_walk_back_to_the_bundled_model_and_keep_the_history(each_lab):
    lab = each_lab
    first, second = lab.model("a", active=True), lab.model("b", active=True)
    assert not promote(lab.database, "b")
    promote(lab.database, "builtin")
    for expected in (second, first, builtin_model().hash):
        roll_back(lab.database)
        assert active(lab) == expected
    with pytest.raises(SlovkaError, match="no promotion to roll back"):
        roll_back(lab.database)
    assert [p.model for p in read_registry(lab.database).promotions] == [first, second, None]


def test_a_model_that_was_decided_on_is_no_candidate_and_nor_is_an_older_one(lab):
    lab.model("old")
    lab.model("new", active=True)
    assert candidate(lab) is None
    roll_back(lab.database)
    assert candidate(lab) is None
    with pytest.raises(SlovkaError, match="has been promoted"):
        unname_model(lab.database, "new")


def test_a_removed_model_is_no_candidate(lab):
    lab.model("bad")
    unname_model(lab.database, "bad")
    assert candidate(lab) is None


def test_a_model_is_found_by_name_hash_or_folder(lab):
    added = lab.model("new")
    for reference in ("new", added, added[:8], str(lab.folder / "new")):
        assert resolve_model(lab.database, reference).hash == added
    for reference in ("builtin", builtin_model().hash[:8]):
        assert resolve_model(lab.database, reference) == builtin_model()
    with pytest.raises(SlovkaError, match="models list"):
        resolve_model(lab.database, "nwe")


def test_a_name_that_is_also_a_retrained_folder_is_ambiguous(lab, monkeypatch):
    lab.model("new")
    monkeypatch.chdir(lab.folder)
    resolve_model(lab.database, "new")
    lab.bundle("new", trained_on=["Jiná úloha."])
    with pytest.raises(SlovkaError, match="both a stored model and a folder"):
        resolve_model(lab.database, "new")


def test_a_name_never_moves(lab):
    assert lab.model("new") == lab.model("new")
    with pytest.raises(SlovkaError, match="already added, as new"):
        add_model(lab.database, lab.folder / "new", "other")
    with pytest.raises(SlovkaError, match="already named new"):
        add_model(lab.database, lab.bundle("other"), "new")


@pytest.mark.parametrize("name", ["builtin", "", "a/b", "-x", "a b", "a" * 65, "\x1b[2J"])
def test_an_unfit_name_is_refused(lab, name):
    with pytest.raises(SlovkaError, match="cannot be a model's name"):
        add_model(lab.database, lab.bundle("new"), name)


def test_a_damaged_newer_or_pickled_bundle_is_refused(lab):
    damaged, newer, unfit = lab.bundle("damaged"), lab.bundle("newer"), lab.folder / "unfit"
    (damaged / "tree.json").write_text("[]")
    (newer / "manifest.json").write_text(json.dumps({"format": 99}))
    manifest = msgspec.structs.replace(builtin_model().manifest, solvers=["svm"])
    pickled = SimpleNamespace(to_bytes=lambda: (b"{}", pickle.dumps([1])))
    Bundle.build(manifest, {"svm": pickled}, []).save(unfit)
    for folder, message in {damaged: "damaged", newer: "Upgrade", unfit: "cannot be used"}.items():
        with pytest.raises(SlovkaError, match=message):
            add_model(lab.database, folder, "new")
    assert read_registry(lab.database).models == []


def test_a_run_keeps_its_model_through_a_promotion(lab):
    first = lab.model("a", active=True)
    run = lab.start(lab.bank())
    second = lab.model("b", active=True)
    assert get_run(lab.database, run.id).model == first
    assert lab.start(lab.bank()).model == second
