import pytest

from slovka_core.comparison.scores import Change, Errors, accuracy, mcnemar
from slovka_core.errors import SlovkaError
from slovka_core.grading.results import Outcome, PartOutcome, RunState
from slovka_core.grading.verdicts import Category, Verdict
from slovka_db.banks.problems import PAGE
from slovka_db.runs.chunks import finish_chunk, lease_one
from slovka_db.runs.lifecycle import get_run, stop_run
from slovka_db.runs.recovery import abandon_chunk
from slovka_worker.comparing import compare_runs


@pytest.fixture
def compare(lab):
    lab.model("base", active=True)
    return lambda before, after, limit=100: compare_runs(lab.database, before, after, limit)


@pytest.mark.parametrize(
    ("fixed", "broken", "p_value"),
    [(0, 0, 1), (3, 3, 1), (0, 5, 2 / 32), (0, 6, 2 / 64), (9, 1, 22 / 1024)],
)
def test_the_test_is_exact_and_two_sided(fixed, broken, p_value):
    assert mcnemar(fixed, broken) == pytest.approx(p_value)


def test_the_interval_is_exact():
    assert accuracy(10, 10).low == pytest.approx(0.025**0.1)
    assert accuracy(0, 0) is None


def test_flips_are_counted_broken_down_and_listed_with_both_answers(each_lab):
    lab = each_lab
    lab.model("base", active=True)
    bank = lab.bank(20)
    before, after = lab.run(bank, None, {0, 1}, {19}), lab.run(bank, None, {1, 2, 3}, {19})
    found = compare_runs(lab.database, before, after, limit=1)
    assert (found.fixed, found.broken, found.tested, found.unscored) == (1, 2, 19, 1)
    assert found.by_solver["tree"] == found.by_expression_type["a + b"] == Change(19, 17, 16, 1, 2)
    assert found.by_category == {"wrong_operation": Errors(2, 3)}
    assert (found.before.accuracy.value, found.after.accuracy.value) == (17 / 19, 16 / 19)
    [flip] = found.broken_problems
    assert (flip.id, flip.text, flip.key) == ("p2", lab.text(2), 1)
    assert (flip.before.answer, flip.after.answer) == ("1", "2")


def test_only_a_significant_loss_is_a_regression(lab, compare):
    bank = lab.bank()
    good, unlucky, bad = (lab.run(bank, wrong=range(count)) for count in (0, 5, 6))
    findings = [
        compare(*pair) for pair in [(good, good), (good, unlucky), (good, bad), (bad, good)]
    ]
    assert [found.finding for found in findings] == ["same", "noise", "worse", "better"]
    assert [found.regression for found in findings] == [False, False, True, False]


def test_problems_that_either_model_learned_from_are_marked_and_not_tested(lab, compare):
    lab.model("a", trained_on=[lab.text(n) for n in range(4)])
    lab.model("b", trained_on=[f"  {lab.text(n)}\n" for n in range(4, 8)])
    bank = lab.bank()
    found = compare(lab.run(bank, "a"), lab.run(bank, "b", wrong=range(9)))
    assert (found.broken, found.tested, found.regression) == (1, 12, False)
    assert found.trained == Change(8, 8, 0, 0, 8)
    assert [flip.trained for flip in found.broken_problems] == [False] + [True] * 8


@pytest.mark.parametrize("has_ids", [True, False])
def test_edits_to_the_bank_are_not_the_models_doing(lab, compare, has_ids):
    rows = lab.rows(PAGE + 10)
    before = lab.run(lab.bank(rows, has_ids=has_ids), wrong={PAGE - 1})
    rows[1] = ("p1", "Úplně jiný text s číslem 5?", "1")
    rows[2] = ("p2", lab.text(2), "7")
    rows = [("new", lab.text(-1), "1"), *rows[:-2]]
    after = lab.run(lab.bank(rows, has_ids=has_ids), wrong={0, 2, 3, 5, PAGE})
    found = compare(before, after)
    assert (found.edited, found.added, found.removed) == (2, 1, 2)
    edits = [(edit.before.text, edit.after.key_text) for edit in found.edited_problems]
    assert edits == [(lab.text(1), "1"), (lab.text(2), "7")]
    assert [row.text for row in found.added_problems] == [lab.text(-1)]
    assert [row.text for row in found.removed_problems] == [lab.text(PAGE + n) for n in (8, 9)]
    assert (found.tested, found.fixed, found.broken) == (PAGE + 6, 0, 1)
    assert found.broken_problems[0].text == lab.text(4)


def test_other_banks_are_compared_only_if_they_share_problems(lab, compare):
    run = lab.run(lab.bank(20))
    assert compare(run, lab.run(lab.bank(5, "part"))).tested == 5
    with pytest.raises(SlovkaError, match="share no problem"):
        compare(run, lab.run(lab.bank([("p0", "Jiná úloha?", "1")], "other")))


def test_an_unfinished_run_never_passes_on_either_side(lab, compare):
    bank = lab.bank()
    whole, running = lab.run(bank), lab.start(bank)
    cancelled = stop_run(lab.database, lab.start(bank).id, RunState.CANCELLED)
    for pair in [(whole, running), (running, whole), (whole, cancelled)]:
        found = compare(*pair)
        assert (found.regression, found.complete, found.broken) == (True, False, 0)


def test_a_failed_row_is_no_flip_and_no_pass(lab, compare):
    bank = lab.bank(1)
    whole, failing = lab.run(bank), lab.start(bank)
    while ticket := lease_one(lab.database, failing.id):
        abandon_chunk(lab.database, ticket, Category.TIMEOUT)
    found = compare(whole, get_run(lab.database, failing.id))
    assert (found.after.state, found.after.ungraded) == ("done", 1)
    assert (found.regression, found.broken) == (True, 0)


def test_keys_that_are_not_one_number_are_compared_too(lab, compare):
    bank = lab.bank([("sign", "3 _ 5", "<"), ("row", "a) 1 + 1 b) 2 + 2", "2; 4")])

    def run(verdict, sign, second):
        started = lab.start(bank)

        def part(key, answer):
            return PartOutcome("?", verdict, key_text=key, answer_text=answer)

        outcomes = [
            Outcome(verdict, answer_text=sign, parts=[part("<", sign)]),
            Outcome(verdict, key=2, answer_text="2", parts=[part("2", "2"), part("4", second)]),
        ]
        return finish_chunk(lab.database, lease_one(lab.database, started.id), outcomes, [None] * 2)

    found = compare(run(Verdict.AGREES, "<", "4"), run(Verdict.DISAGREES, ">", "5"))
    shown = [(flip.key, flip.before.working, flip.after.working) for flip in found.broken_problems]
    assert shown == [("<", "<", ">"), ("2; 4", "2; 4", "2; 5")]
