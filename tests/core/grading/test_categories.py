import pytest

from slovka_core.answers.expression_parser import parse_expression
from slovka_core.answers.expressions import evaluate
from slovka_core.answers.kinds import Quantity
from slovka_core.answers.working import Working
from slovka_core.exercise import Exercise
from slovka_core.grading.judging import judge
from slovka_core.grading.predictions import Attempt, Conclusion, SolvedPart
from slovka_core.grading.verdicts import Category
from slovka_core.messages import verbatim
from slovka_core.parts.splitting import split_exercise

TEXT = "Ota měl 9 kuliček a 2 míče. Prohrál 4 kuličky. Kolik kuliček mu zbylo?"


def judged(text=TEXT, key="", expression="", answer="9 - 4", is_calibrated=False, obstacle=None):
    [part] = split_exercise(TEXT)
    solved = SolvedPart(part, {"svm": Attempt(declined="no_match")}, None, obstacle)
    if answer:
        ours = parse_expression(answer)
        working = Working(Quantity(evaluate(ours)), [], ours)
        attempts = {"svm": Attempt(working.answer, ours, 0.99)}
        solved = SolvedPart(part, attempts, Conclusion("svm", working, 0.99, is_calibrated))
    return judge(Exercise(2, "2", text, key, expression), [solved], 0.5)


@pytest.mark.parametrize(
    ("row", "category"),
    [
        ({"text": " <p>&nbsp;</p>", "key": "nevím"}, "empty_text"),
        ({"text": "slovo " * 400}, "text_too_long"),
        ({"text": f"Má {'9' * 19} kuliček."}, "text_too_long"),
        ({"text": "Ota m\ufffdl 9 kuliček."}, "broken_encoding"),
        ({"text": TEXT.encode().decode("cp1250", "ignore")}, "broken_encoding"),
        ({"key": "1\ufffd"}, "broken_encoding"),
        ({"key": "#DIV/0!", "expression": "9 -"}, "key_unreadable"),
        ({"key": "5", "expression": "9 -"}, "expression_invalid"),
        ({"expression": "NUM1 - NUM4"}, "expression_invalid"),
        ({"expression": "9 / 0"}, "expression_invalid"),
        ({"key": "8", "expression": "4 + 3"}, "key_contradicts_expression"),
        ({"expression": "4 + 3 = 8"}, "key_contradicts_expression"),
    ],
)
def test_a_fault_of_the_bank_gets_the_first_category_that_applies(row, category):
    outcome = judged(**row)
    assert (outcome.verdict, outcome.category) == ("invalid", category)
    assert outcome.detail


def test_an_unreadable_row_is_invalid_with_its_reason():
    outcome = judge(Exercise(2, "2", "{", unreadable=verbatim("The JSON is broken.")), [], 0.5)
    assert (outcome.verdict, outcome.category) == ("invalid", "row_unreadable")
    assert outcome.detail == "The JSON is broken."


@pytest.mark.parametrize(
    "obstacle", [Category.NO_NUMBERS, Category.NO_QUESTION, Category.NO_SOLUTION]
)
def test_a_problem_without_an_answer_says_what_stood_in_the_way(obstacle):
    outcome = judged(key="5", answer=None, obstacle=obstacle)
    assert (outcome.verdict, outcome.category) == ("unsolved", obstacle)
    assert outcome.predictions["svm"].category == "no_match"


@pytest.mark.parametrize(
    ("row", "verdict"),
    [
        ({}, "solved"),
        ({"key": "Zbylo mu 5 kuliček."}, "agrees"),
        ({"expression": "NUM1 - NUM3"}, "agrees"),
    ],
)
def test_a_sound_row_has_no_category(row, verdict):
    outcome = judged(**row)
    assert (outcome.verdict, outcome.category, outcome.answer) == (verdict, None, 5)


@pytest.mark.parametrize(
    ("row", "category"),
    [
        ({"expression": "19 - 4"}, "number_misread"),
        ({"expression": "9 - 4 + 2"}, "wrong_steps"),
        ({"expression": "9 - 2"}, "wrong_quantities"),
        ({"key": "7"}, "wrong_quantities"),
        ({"expression": "9 + 4"}, "wrong_operation"),
        ({"key": "13"}, "wrong_operation"),
        ({"expression": "9 - 4", "answer": "4 - 9"}, "wrong_order"),
        ({"key": "59"}, "key_typo"),
        ({"key": "432", "answer": "9 * 38"}, "key_typo"),
        ({"key": "977"}, "wrong_value"),
    ],
)
def test_a_disagreement_is_explained_for_the_answer_and_for_its_solver(row, category):
    outcome = judged(**row)
    assert (outcome.verdict, outcome.category) == ("disagrees", category)
    assert outcome.predictions["svm"].category == category


def test_only_a_calibrated_answer_makes_a_key_suspect():
    assert judged(key="59").verdict == "disagrees"
    assert judged(key="59", is_calibrated=True).verdict == "key_suspect"
