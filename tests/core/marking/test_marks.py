import pytest
from hypothesis import given
from hypothesis import strategies as st

from slovka_core.exercise import Exercise
from slovka_core.grading.results import Outcome
from slovka_core.grading.verdicts import Verdict
from slovka_core.marking.class_results import Note, PupilAnswer, mark_class
from slovka_core.marking.marks import Mark, Marker

PLUMS = "Olga měla 15 švestek a 3 snědla. Kolik jich má?"
DISTRACTED = "Olga měla 47 švestek a 20 hrušek. Snědla 12 švestek. Kolik švestek má?"
CHANGE = "Ivo měl 100 Kč a koupil 3 sešity po 12 Kč. Kolik mu zbylo?"
BOTH = "Ivo má 12 známek a Olga o 5 více. Kolik mají dohromady?"
EGGS = "Rozděl 23 vajec po 3. Kolik je skupin?"


def judge(answer, key, text=PLUMS, expression="", tolerance=""):
    return Marker(Exercise(2, "1", text, key, expression, tolerance)).judge([answer])[answer]


@pytest.mark.parametrize(
    ("answer", "key", "mark"),
    [
        ("12", "12", "right"),
        ("12 Kč", "12", "right"),
        ("dvanáct", "12", "right"),
        ("15 - 3 = 12", "12", "right"),
        ("12,0", "Olga má 12 švestek.", "right"),
        ("Z 15 švestek jí zbylo 12.", "12", "right"),
        ("0", "0", "right"),
        ("0,5", "1/2", "right"),
        ("0,333333333333333", "1/3", "right"),
        ("3 m 40 cm", "3,4", "right"),
        ("340", "3 m 40 cm", "right"),
        ("0,33", "1/3", "wrong"),
        ("-12", "12", "wrong"),
        ("40 ± 100", "12", "wrong"),
        ("", "12", "blank"),
        (" \u00a0", "12", "blank"),
        ("nevím", "12", "unreadable"),
        ("15 - 3", "12", "unreadable"),
        ("11 nebo 12", "12", "unreadable"),
        ("12", "", "no_key"),
        ("12", "viz obrázek", "no_key"),
        ("", "", "no_key"),
    ],
)
def test_each_mark(answer, key, mark):
    assert judge(answer, key).mark == mark


def test_the_banks_tolerance_is_inclusive():
    marks = [judge(answer, "12", tolerance="0,5").mark for answer in ("11,5", "12,5", "12,51")]
    assert marks == ["right", "right", "wrong"]


def test_an_expression_stands_in_for_a_missing_key_but_never_overrules_one():
    assert judge("12", "", expression="15 - 3").mark == "right"
    assert judge("12", "13", expression="15 - 3").mark == "wrong"


@pytest.mark.parametrize(
    ("answer", "key", "expected"),
    [
        ("7 (zb. 2)", "7 (zb. 2)", ("right", None)),
        ("23 : 3 = 7, zbytek 2", "7 (zb. 2)", ("right", None)),
        ("7", "7 (zb. 2)", ("wrong", "wrong_steps")),
        ("7 (zb. 1)", "7 (zb. 2)", ("wrong", "slip")),
        ("6 (zb. 5)", "7 (zb. 2)", ("wrong", "slip")),
        ("7 (zb. 2)", "7", ("right", None)),
        ("7 (zb. 5)", "7", ("wrong", None)),
    ],
)
def test_remainders(answer, key, expected):
    assert judge(answer, key, EGGS)[:2] == expected


@pytest.mark.parametrize(
    ("text", "key", "answer", "category"),
    [
        (PLUMS, "12", "18", "wrong_operation"),
        (PLUMS, "12", "45", "wrong_operation"),
        (PLUMS, "12", "-12", "wrong_order"),
        (CHANGE, "64", "136", "wrong_operation"),
        (CHANGE, "64", "46", "slip"),
        (CHANGE, "64", "1164", "wrong_order"),
        (DISTRACTED, "35", "27", "wrong_quantities"),
        (DISTRACTED, "35", "67", "wrong_quantities"),
        (CHANGE, "64", "36", "wrong_steps"),
        (CHANGE, "64", "88", "wrong_steps"),
        (BOTH, "29", "17", "wrong_steps"),
        (PLUMS, "12", "13", "slip"),
        (PLUMS, "12", "2", "slip"),
        (PLUMS, "12", "21", "slip"),
        (PLUMS, "12", "17", None),
        (PLUMS, "12", "15", None),
        (PLUMS, "12", "30", None),
        ("Ivo měl 12 Kč a 6 Kč utratil. Kolik má?", "6", "18", "wrong_operation"),
        ("V jedné krabici je 6 kříd. Kolik je jich v 7 krabicích?", "42", "48", None),
        ("Kolik dní má týden?", "7", "8", "slip"),
    ],
)
def test_each_category(text, key, answer, category):
    assert judge(answer, key, text)[:2] == ("wrong", category)


def test_an_intermediate_result_outranks_a_coincidence():
    # 6 · 4 = 24 is also ten less than the key.
    text = "Ivo má 6 sáčků po 4 kuličkách a 10 kuliček v kapse. Kolik jich má?"
    assert judge("24", "34", text, "6 * 4 + 10").category == "wrong_steps"


def test_a_slip_outranks_a_far_fetched_calculation():
    # 15 is ten more than the key, and also 9 + 4 + 2.
    text = "Ivo má 9 jablek a 2 hrušky. Snědl 4 jablka. Kolik jablek má?"
    assert judge("15", "5", text).category == "slip"
    assert judge("3", "5", text).category == "wrong_steps"


@given(st.text("0123456789 ,./:=+-()zb.Kč±", max_size=20), st.sampled_from(["64", "0", "7 zb. 2"]))
def test_any_answer_gets_a_mark_and_only_a_wrong_one_a_category(answer, key):
    mark, category, _ = judge(answer, key, CHANGE + " Zbylo 0 Kč?")
    assert category is None or mark is Mark.WRONG


def mark_problem(*written, solver=None, pupils=None):
    names = pupils or [f"pupil {n}" for n in range(len(written))]
    answers = [PupilAnswer(2, name, "1", text) for name, text in zip(names, written, strict=True)]
    solved = {"1": Outcome(Verdict.DISAGREES, answer=solver)} if solver else {}
    return mark_class(answers, {"1": Exercise(2, "1", PLUMS, "18")}, solved)


def test_the_solver_never_changes_a_mark():
    results = mark_problem("12", "18", solver=12)
    assert [answer.judgement.mark for answer in results.answers] == ["wrong", "right"]


@pytest.mark.parametrize(
    ("written", "solver", "expected"),
    [
        (["12", "dvanáct", "12 Kč", "18", "", ""], None, [(3, False)]),
        (["12", "12", "12", "18"], 12, [(3, True)]),
        (["12", "12", "12", "18"], 45, [(3, False)]),
        (["12", "12", "18", "18"], 12, []),
        (["12", "12", "18", "5", "45"], None, []),
        (["12", "12", "18", "5", "45"], 12, [(2, True)]),
        (["12"], 12, []),
    ],
)
def test_a_key_is_disputed_when_the_class_agrees_on_another_answer(written, solver, expected):
    disputes = mark_problem(*written, solver=solver).disputes
    assert [(d.answer.pupils, d.solver_agrees) for d in disputes] == expected


def test_repeated_answers_are_all_marked_and_the_last_filled_one_counts():
    results = mark_problem("12", "12", "18", "", pupils=["Alfa"] * 4)
    assert [answer.note for answer in results.answers] == [None, *[Note.REPEATED] * 3]
    assert results.pupils["Alfa"].marks == results.problems[0].totals.marks == {"right": 1}
    assert results.disputes == []


def test_blank_and_unreadable_answers_count_against_the_score():
    assert mark_problem("18", "", "nevím", "5").problems[0].totals.score == 0.25
