import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slovka_core.exercise import Exercise
from slovka_core.grading.results import Outcome
from slovka_core.grading.verdicts import Verdict
from slovka_core.marking.class_marking import PupilAnswer, anonymise, mark_class
from slovka_core.marking.class_results import Note
from slovka_core.marking.marker import Marker
from slovka_core.marking.marks import Mark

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
        ("340", "3 m 40 cm", "right"),
        ("0,33", "1/3", "wrong"),
        ("-12", "12", "wrong"),
        ("40 ± 100", "12", "wrong"),
        ("3,4", "3 m 40 cm", "wrong"),
        ("15 + 3 = 12", "12", "wrong"),
        ("", "12", "blank"),
        ("-", "12", "blank"),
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
        ("7", "7 (zb. 2)", ("right", None)),
        ("7 (zb. 1)", "7 (zb. 2)", ("wrong", "wrong_remainder")),
        ("6 (zb. 5)", "7 (zb. 2)", ("wrong", "slip")),
        ("7 (zb. 2)", "7", ("right", None)),
        ("7 (zb. 5)", "7", ("wrong", "wrong_remainder")),
    ],
)
def test_remainders(answer, key, expected):
    assert judge(answer, key, EGGS)[:2] == expected


def test_a_division_that_is_asked_for_whole_needs_its_remainder():
    assert judge("7", "7 (zb. 2)", "Vypočítej 23 : 3.")[:2] == ("wrong", "wrong_steps")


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
    mark, category, *_ = judge(answer, key, CHANGE + " Zbylo 0 Kč?")
    assert category is None or mark is Mark.WRONG


CASES = (Path(__file__).parents[2] / "fixtures/cases/answers.jsonl").read_text("utf-8")


@pytest.mark.parametrize(
    "case", [json.loads(line) for line in CASES.splitlines()], ids=lambda c: c["answer"]
)
def test_answers_as_pupils_write_them(case):
    assert (judge(case["answer"], case["key"], case["text"]).mark is Mark.RIGHT) == case["right"]


def test_the_right_number_in_a_wrong_unit_says_so():
    text = "Dopis váží 8 g a obálka 4 g. Kolik gramů váží dohromady?"
    assert (
        judge("12 kg", "12", text)[:2]
        == judge("12 kg", "12 g", text)[:2]
        == ("wrong", "wrong_unit")
    )


TWO = "Eva má 6 jablek a Jan o 3 více. Kolik jablek má Jan? Kolik mají dohromady?"


@pytest.mark.parametrize(
    ("answer", "mark", "parts", "credit"),
    [
        ("Jan 9, dohromady 15", "right", "right right", 1),
        ("9; 16", "wrong", "right wrong", 0.5),
        ("15; 9", "wrong", "wrong wrong", 0),
        ("b) 15", "wrong", "blank right", 0.5),
        ("15", "wrong", "blank right", 0.5),
        ("8", "wrong", "wrong blank", 0),
        ("part 1: 9; part 2: ", "wrong", "right blank", 0.5),
        ("část 1: ; část 2: ", "blank", "", 0),
        ("a) 9 b) nevím", "unreadable", "right unreadable", 0.5),
        ("9, 15, 21", "unreadable", "", 0),
    ],
)
def test_each_part_earns_its_share(answer, mark, parts, credit):
    judgement = judge(answer, "9; 15", TWO)
    assert (judgement.mark, " ".join(judgement.parts), judgement.credit) == (mark, parts, credit)


def test_a_part_without_a_key_neither_earns_nor_costs():
    assert (
        judge(
            "9; 99", "a) 9", TWO.replace("Kolik j", "a) Kolik j").replace("Kolik m", "b) Kolik m")
        ).credit
        == 1
    )


def test_a_row_of_results_earns_by_item_and_an_order_as_a_whole():
    assert judge("20, 60", "20, 70", "Zaokrouhli na desítky: 23, 68").credit == 0.5
    assert judge("2, 9, 6", "2, 6, 9", "Seřaď od nejmenšího: 6, 2, 9").credit == 0
    assert judge("2, 6", "2, 6, 9", "Seřaď od nejmenšího: 6, 2, 9").mark == "wrong"


@pytest.mark.parametrize(
    ("answer", "mark"),
    [
        ("Nestačí.", "right"),
        ("Ne, potřebuje 13 Kč.", "right"),
        ("Ne, chybí 2 Kč.", "wrong"),
        ("Ano, zbude mu 1 Kč.", "wrong"),
    ],
)
def test_a_remark_matters_only_where_it_contradicts_the_keys(answer, mark):
    text = "Ivo má 12 Kč. Stačí mu to na rohlík za 3 Kč a pití za 10 Kč?"
    assert judge(answer, "Ne, chybí mu 1 Kč.", text).mark == mark


def test_every_key_that_the_bank_allows_is_right():
    marker = Marker(Exercise(2, "1", "Napiš násobek pěti mezi 11 a 21.", "15", other_keys=("20",)))
    assert [j.mark for j in marker.judge(["15", "20", "25"]).values()] == [
        "right",
        "right",
        "wrong",
    ]


def mark_problem(*written, solver=None, pupils=None):
    names = pupils or [f"pupil {n}" for n in range(len(written))]
    answers = [PupilAnswer(2, name, "1", text) for name, text in zip(names, written, strict=True)]
    solved = {"1": Outcome(Verdict.DISAGREES, answer_text=str(solver))} if solver else {}
    return mark_class(answers, {"1": Exercise(2, "1", PLUMS, "18")}, lambda: solved)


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
    assert (
        results.overall.marks
        == results.pupils["Alfa"].totals.marks
        == results.problems[0].totals.marks
        == {"right": 1}
    )
    assert results.disputes == []


def test_blank_and_unreadable_answers_count_against_the_score():
    assert mark_problem("18", "", "nevím", "5").problems[0].totals.score == 0.25


def test_an_attempt_that_was_never_handed_in_does_not_replace_one_that_was():
    answers = [PupilAnswer(2, "Alfa", "1", "18"), PupilAnswer(3, "Alfa", "1", "5", is_draft=True)]
    results = mark_class(answers, {"1": Exercise(2, "1", PLUMS, "18")}, dict)
    assert [answer.counts for answer in results.answers] == [True, False]


def test_a_disputed_key_does_not_make_its_problem_the_hardest():
    assert mark_problem("12", "12", "12", "18").hardest == []
    assert mark_problem("12", "5", "18").hardest != []


def test_a_wrong_name_counts_as_one_answer_however_it_is_written():
    exercise = Exercise(2, "1", "Petr má 14 kuliček a Pavel 11. Kdo má více?", "Petr")
    answers = [PupilAnswer(2, text, "1", text) for text in ("Pavel", "pavel", "Více má Pavel.")]
    [wrong] = mark_class(answers, {"1": exercise}, dict).problems[0].wrong_answers
    assert (str(wrong.reading), wrong.pupils) == ("Pavel", 3)


def test_anonymous_pupils_are_numbered_by_score():
    results = anonymise(mark_problem("5", "18"))
    assert [answer.pupil for answer in results.answers] == ["#2", "#1"]
