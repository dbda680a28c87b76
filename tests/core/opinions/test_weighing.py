import pytest

from slovka_core.exercise import Exercise
from slovka_core.opinions.replies import Reply, read_reply
from slovka_core.opinions.weighing import judge_with_opinions
from tests.support.grading import solved
from tests.support.llm import replied
from tests.support.opinions import SURE, UNSURE, solved_as

APPLES = "Ota měl 9 jablek a 4 snědl. Kolik jablek mu zbylo?"
TWO = "Ota má 9 jablek a Eva 4. Kolik mají dohromady? O kolik více má Ota?"


def weighed(text, key, ours, theirs, **cells):
    solved = solved_as(text, ours)
    opinions = read_reply(Reply(replied(*theirs)), [each.part for each in solved])
    return judge_with_opinions(Exercise(1, "1", text, key, **cells), solved, opinions, 0.5)


@pytest.mark.parametrize(
    ("key", "ours", "theirs", "expected"),
    [
        ("5", None, "9 - 4", ("agrees", "llm", "5")),
        ("5", ("9 + 4", UNSURE), "9 - 4", ("agrees", "llm", "5")),
        ("5", ("9 + 4", SURE), "9 - 4", ("agrees", "llm", "5")),
        ("", None, "9 - 4", ("solved", "llm", "5")),
        ("6", ("9 - 4", UNSURE), "10 - 5", ("key_suspect", "ranker+llm", "5")),
        ("6", ("9 - 4", SURE), "9 - 4", ("key_suspect", "ranker+llm", "5")),
        ("6", None, "9 - 4", ("disagrees", "llm", "5")),
        ("6", ("9 + 4", UNSURE), "9 - 4", ("disagrees", "llm", "5")),
        ("6", ("9 - 4", SURE), "9 * 4", ("key_suspect", "ranker", "5")),
        ("6", ("9 - 4", UNSURE), "", ("disagrees", "ranker", "5")),
        ("6", None, "nevím", ("unsolved", None, None)),
    ],
)
def test_the_rule_of_verdicts(key, ours, theirs, expected):
    outcome = weighed(APPLES, key, [ours], [theirs])
    assert (outcome.verdict, outcome.solver, outcome.answer_text) == expected
    assert outcome.parts[0].verdict is outcome.verdict
    assert outcome.predictions["llm"].right == ((outcome.verdict == "agrees") if key else None)


def test_no_opinion_confirms_the_key_of_an_unanswerable_question():
    text = "Ota má 9 jablek a 4 hrušky. Kolik má autíček?"
    parts = solved(text)
    opinions = read_reply(Reply(replied("9 + 4")), [each.part for each in parts])
    outcome = judge_with_opinions(Exercise(1, "1", text, "13"), parts, opinions, 0.5)
    assert (outcome.verdict, outcome.category) == ("unsolved", "unanswerable")
    assert "autíček" in outcome.detail


def test_the_model_alone_ranks_above_other_disagreements_and_below_suspects():
    own, alone, sure, seconded = (
        weighed(APPLES, "6", [("9 - 4", trust)], [theirs])
        for trust, theirs in [(UNSURE, ""), (UNSURE, "9 * 4"), (SURE, ""), (SURE, "9 - 4")]
    )
    assert own.suspicion < alone.suspicion < 0.5 <= sure.suspicion < seconded.suspicion
    assert alone.confidence is None


def test_a_part_that_is_not_in_doubt_keeps_its_verdict():
    outcome = weighed(TWO, "13; 5", [("9 + 4", UNSURE), None], ["9 * 4", "9 - 4"])
    assert (outcome.verdict, outcome.answer_text) == ("agrees", "13; 5")
    assert [part.solver for part in outcome.parts] == ["ranker", "llm"]
    assert [part.predictions["llm"].answer for part in outcome.parts] == [36, 5]


def test_the_exact_solver_is_never_outvoted():
    outcome = weighed(TWO, "14; 5", [("9 + 4", "exact"), None], ["14", "9 - 4"])
    assert (outcome.verdict, outcome.solver) == ("key_suspect", "exact")


def test_a_key_whose_own_working_is_false_stays_suspect():
    outcome = weighed(APPLES, "9 - 4 = 6", [None], ["6"])
    assert (outcome.verdict, outcome.category) == ("key_suspect", "false_equation")


def test_the_key_keeps_its_tolerance_and_unit():
    rope = "Lano měří 3 m. Ota ustřihl 50 cm. Kolik centimetrů zbylo?"
    assert weighed(rope, "2,5 m", [None], ["300 - 50"]).verdict == "agrees"
    assert weighed(rope, "249", [None], ["300 - 50"], tolerance_text="1").verdict == "agrees"
