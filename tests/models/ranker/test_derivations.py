import random

from hypothesis import given
from hypothesis import strategies as st

from slovka_core.answers.expression_parser import parse_rendered
from slovka_core.answers.expressions import Operation, evaluate, render
from slovka_models.solvers.ranker.derivations import (
    OPERATORS,
    Step,
    derive,
    expression_of,
    plan_of,
    usage_of,
)

VALUES = [101, 7, 13, 29, 7, 1, 2]
WRITTEN = 5
expressions = st.recursive(
    st.sampled_from(VALUES),
    lambda parts: st.builds(Operation, st.sampled_from(OPERATORS), parts, parts),
    max_leaves=7,
)


def choices(text, values, seed=0):
    plan = plan_of(parse_rendered(text), values, len(values))
    return derive(plan, len(values), random.Random(seed))


@given(expressions, st.integers(0, 100))
def test_every_derivation_gives_the_expression_s_value(expression, seed):
    try:
        value = evaluate(expression)
    except ZeroDivisionError:
        return
    derivation = derive(plan_of(expression, VALUES, WRITTEN), len(VALUES), random.Random(seed))
    steps = [choice.taken for choice in derivation]
    assert evaluate(expression_of(steps, VALUES, WRITTEN)) == value


def test_a_sum_may_begin_with_any_two_terms():
    assert set(choices("5 + 6 + 7", [5, 6, 7])[0].right_ones) == {(0, 1, 0), (0, 2, 0), (1, 2, 0)}


def test_no_right_step_subtracts_before_the_amount_has_arrived():
    too_early = Step(0, 2, OPERATORS.index("-"))
    assert too_early not in choices("5 + 6 - 7", [5, 6, 7])[0].right_ones


def test_a_result_used_twice_is_worked_out_once():
    assert len(choices("48 / 4 * (48 / 4)", [48, 4])) == 2


def test_a_number_written_twice_is_used_in_both_places():
    assert choices("3 + 3", [3, 3])[0].taken == (0, 1, 0)


def test_an_expression_with_a_number_not_on_offer_has_no_plan():
    assert plan_of(parse_rendered("5 * 60"), [5, 1, 2], 1) is None


def test_an_answer_read_straight_from_the_text_has_no_operation():
    values = [9, 4, 1, 2]
    derivation = derive(plan_of(4, values, 2), 4, random.Random(0))
    assert render(expression_of([choice.taken for choice in derivation], values, 2)) == "4"


def test_usage_follows_a_sign_through_brackets():
    plan = plan_of(parse_rendered("9 - (5 - 3)"), [9, 5, 3, 8], 4)
    assert usage_of(plan, 4) == [1, 2, 1, 0]
