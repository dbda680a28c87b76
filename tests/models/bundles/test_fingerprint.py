"""A bundle is used only while today's code reads problems as it did in training."""

from pathlib import Path

import msgspec
import numpy as np
import pytest

from slovka_core.errors import SlovkaError
from slovka_models import fingerprint
from slovka_models.bundle import BUNDLED_MODEL, Bundle, read_bundle
from slovka_models.fingerprint import find_drift
from slovka_models.solvers import solver_class
from slovka_models.solvers.base import Learner, State
from slovka_models.solvers.classic import terms
from slovka_models.solvers.ranker import arithmetic, features

BUILTIN = read_bundle(BUNDLED_MODEL)
RELEASED = read_bundle(Path(__file__).parents[2] / "fixtures" / "bundle-format-1")


@pytest.fixture(autouse=True)
def fresh_probes():
    """The parsed probes hold their analyses, which these tests change."""
    yield
    fingerprint._probes.cache_clear()


def test_the_bundled_model_is_current():
    assert find_drift(BUILTIN, "builtin") is None, "train it again, as docs/model-card.md says"


def test_a_bundle_of_format_1_is_still_followed():
    assert RELEASED.manifest.format == 1
    assert find_drift(RELEASED, "released") is None


def test_every_solver_that_stores_something_shows_its_features():
    for name in BUILTIN.manifest.solvers:
        assert issubclass(solver_class(name), Learner) == bool(BUILTIN.state(name).data)


@pytest.mark.parametrize("bundle", [BUILTIN, RELEASED], ids=["format 2", "format 1"])
@pytest.mark.parametrize(
    ("module", "name", "value", "solver"),
    [
        (features, "_CLAUSE_CUES", features._CLAUSE_CUES[::-1], "ranker"),
        (features, "_CLAUSE_CUES", (*features._CLAUSE_CUES, "other"), "ranker"),
        (terms, "_SMALL", 20, "svm"),
    ],
)
def test_a_small_change_of_features_is_noticed(monkeypatch, bundle, module, name, value, solver):
    monkeypatch.setattr(module, name, value)
    assert find_drift(bundle, "old")[:2] == (solver, "features")


def test_a_change_in_the_use_of_the_weights_is_noticed(monkeypatch):
    monkeypatch.setattr(arithmetic, "_NEGATIVE", 10.0)
    assert find_drift(BUILTIN, "old")[:2] == ("ranker", "answers")


def test_a_bundle_of_format_2_without_a_fingerprint_is_not_trusted():
    manifest = msgspec.structs.replace(BUILTIN.manifest, fingerprint={})
    assert find_drift(Bundle(manifest, BUILTIN.files), "bare").share == 1


def harmed(bundle, part, harm):
    """With hashes that match, as if training had written it."""
    files = dict(bundle.files)
    files[f"{part}.json"], files[f"{part}.npz"] = harm(bundle.state(part))
    return Bundle(bundle.manifest, files)


def with_array(name, change):
    return lambda s: State(s.data, s.arrays | {name: change(s.arrays[name])}).to_bytes()


@pytest.mark.parametrize(
    ("bundle", "part", "harm"),
    [
        (RELEASED, "ranker", with_array("0.linear", lambda a: a * np.nan)),
        (RELEASED, "ranker", with_array("0.linear", lambda a: a[:-1])),
        (BUILTIN, "ranker", with_array("1.features", lambda a: a[:-1])),
        (RELEASED, "ranker", lambda s: State(s.data).to_bytes()),
        (RELEASED, "ranker", lambda s: (s.to_bytes()[0], s.to_bytes()[1][:-100])),
        (RELEASED, "svm", with_array("2.support", lambda a: a[:-1])),
        (RELEASED, "svm", with_array("2.intercepts", lambda a: a + np.inf)),
        (RELEASED, "max", with_array("2.counts", lambda a: a[:-1])),
        (
            RELEASED,
            "combination",
            lambda s: State(s.data | {"weights": {"": {"none": np.nan}}}).to_bytes(),
        ),
    ],
)
def test_weights_that_cannot_work_are_refused(bundle, part, harm):
    with pytest.raises(SlovkaError, match="mine is damaged: its weights cannot be used"):
        find_drift(harmed(bundle, part, harm), "mine")
