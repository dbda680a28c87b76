import random

import pytest

from slovka_core.answers.expression_parser import parse_rendered
from slovka_core.answers.kinds import Quantity
from slovka_core.answers.working import Working
from slovka_core.grading.predictions import Conclusion, Prediction
from slovka_core.grading.suspicion import DEFAULT_THRESHOLD, Disagreement, suspicion
from slovka_core.grading.verdicts import Category
from slovka_models.combination import Combination
from slovka_models.solvers.base import State

SIGNALS = {"fit": 0, "doubt": 0, "steps": 1, "unused": 0, "words": 20, "unfamiliar": 0, "trust": 1}


def said(probability, tree=None, trust=1):
    """The ranker says 5 before 9."""
    readings = ((5.0, probability), (9.0, 1 - probability))
    ranker = Prediction(5, probability, readings=readings, signals=SIGNALS | {"trust": trust})
    return {"tree": Prediction(tree, 0.8), "ranker": ranker}


@pytest.fixture(scope="module")
def combination():
    """Fitted where the ranker claims 99% and is right in 70%, and the tree is right in 90%."""
    rng = random.Random(0)
    answers = [5 if rng.random() < 0.7 else 9 for _ in range(1000)]
    problems = [said(0.99, answer if rng.random() < 0.9 else 14 - answer) for answer in answers]
    state = Combination.fit(problems, answers).dump()
    return Combination.load(State.from_bytes(*state.to_bytes()))


def test_confidence_is_how_often_the_ranker_was_right_and_not_what_it_claims(combination):
    decision = combination.decide({"ranker": said(0.99)["ranker"]})
    assert decision.is_calibrated
    assert decision.confidence == pytest.approx(0.7, abs=0.04)


def test_a_reliable_solver_raises_the_confidence_or_overrules(combination):
    assert combination.decide(said(0.99, tree=5)).confidence > 0.9
    overruled = combination.decide(said(0.99, tree=9))
    assert (overruled.solver, overruled.expression) == ("tree", 9)


def test_confidence_never_exceeds_the_trust_in_the_text(combination):
    assert combination.decide(said(0.99, tree=5, trust=0.3)).confidence <= 0.3


def test_when_the_ranker_declines_the_answer_is_not_calibrated(combination):
    decision = combination.decide({"tree": Prediction(4, 0.8), "ranker": Prediction(declined="x")})
    assert (decision.solver, decision.is_calibrated) == ("tree", False)


def test_a_few_held_out_problems_do_not_calibrate():
    assert not Combination.fit([said(0.9)] * 20, [5] * 20).decide(said(0.9)).is_calibrated


def doubt(confidence, key, category, alternatives=()):
    working = Working(Quantity(75), [], parse_rendered("48 + 27"))
    others = tuple((Quantity(value), share) for value, share in alternatives)
    conclusion = Conclusion("ranker", working, confidence, True, others)
    return suspicion(Disagreement(conclusion, key, dict(alternatives).get(key, 0), category))


def test_a_key_that_is_a_likely_reading_is_not_suspect():
    assert doubt(0.9, 21, Category.WRONG_OPERATION, ((21, 0.08),)) < DEFAULT_THRESHOLD
    assert doubt(0.99, 21, Category.WRONG_OPERATION, ((21, 0.001),)) > DEFAULT_THRESHOLD


def test_a_typo_that_no_reading_explains_is_suspect_at_modest_confidence():
    assert doubt(0.8, 57, Category.KEY_TYPO) > DEFAULT_THRESHOLD
    assert doubt(0.7, 57, Category.KEY_TYPO) > doubt(0.7, 123, Category.WRONG_STEPS)


def test_suspicion_rises_with_confidence():
    doubts = [doubt(confidence, 21, Category.WRONG_OPERATION) for confidence in (0, 0.5, 0.9, 1)]
    assert doubts == sorted(set(doubts))
