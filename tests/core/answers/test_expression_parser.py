from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from slovka_core.answers.expression_parser import parse_expression, parse_rendered
from slovka_core.answers.expressions import OPERATORS, Operation, evaluate, expression_type, render
from slovka_core.errors import UnreadableError

TEXT = "1) Ve 3. A mají 1 200 Kč a utratí 3/4."
FRAGMENTS = [*"0123456789 ,.:/-+*=%()x", "NUM", "//"]

numbers = st.integers(-50, 2000) | st.integers(1, 99).map(lambda tenths: Fraction(tenths, 10))
expressions = st.recursive(
    numbers,
    lambda parts: st.builds(Operation, st.sampled_from(list(OPERATORS)), parts, parts),
    max_leaves=8,
)


@pytest.mark.parametrize(
    ("source", "rendered", "value"),
    [
        ("15 + 15 / 3", "15 + 15 / 3", 20),
        ("(15+15):3", "(15 + 15) / 3", 10),
        ("20 – 5 − 3", "20 - 5 - 3", 12),
        ("2 · 3 × 4 x 5 . 6", "2 * 3 * 4 * 5 * 6", 720),
        ("23 // 3 + 23 % 3", "23 // 3 + 23 % 3", 9),
        ("[2 + 3] * {1 + 1}", "(2 + 3) * (1 + 1)", 10),
        ("0,1 + 0.2", "0.1 + 0.2", Fraction(3, 10)),
        ("1 200 - 1.200", "1200 - 1200", 0),
        ("2 * 1.125", "2 * 1.125", Fraction(9, 4)),
        ("3 - -2", "3 - (-2)", 5),
        ("3 · 4 = 12", "3 * 4", 12),
        ("12 = 3 · 4", "3 * 4", 12),
        ("x = 3 + 4", "3 + 4", 7),
        ("=3+4", "3 + 4", 7),
        ("NUM2 / NUM4 * num3 + NUM1", "1200 / 4 * 3 + 3", 903),
    ],
)
def test_an_expression_is_read_as_banks_write_it(source, rendered, value):
    expression = parse_expression(source, TEXT)
    assert (render(expression), evaluate(expression)) == (rendered, value)


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("3 +", "missing"),
        ("(3 + 4", "not closed"),
        ("3 4", "unexpected '4'"),
        ("3 Kč + 4", "unexpected 'kč'"),
        ("9 ** 9", "unexpected"),
        ("3²", "unexpected"),
        ("__import__('os')", "unexpected"),
        ("NUM5", "NUM5 is not among"),
        ("NUM0", "NUM0 is not among"),
        ("1 / (2 - 2)", "division by zero"),
        ("1 % 0", "division by zero"),
        ("1 + 2 = 3 + 1 = 4", "more than one"),
        ("(" * 21 + "1" + ")" * 21, "nested"),
        ("-" * 200 + "1", "nested"),
        ("1" * 19, "digits"),
        ("1+" * 150 + "1", "longer"),
    ],
)
def test_a_bad_expression_says_why(source, reason):
    with pytest.raises(UnreadableError, match=reason):
        parse_expression(source, TEXT)


def test_the_type_names_equal_numbers_alike():
    assert expression_type(parse_expression("15 + 15 : 3")) == "a + a / b"


@given(expressions)
def test_whatever_is_rendered_is_read_back_the_same(expression):
    try:
        evaluate(expression)
    except ZeroDivisionError:
        assume(False)
    assert parse_expression(render(expression)) == expression
    assert parse_rendered(render(expression)) == expression


@given(st.text() | st.lists(st.sampled_from(FRAGMENTS), max_size=20).map("".join))
def test_any_source_has_a_value_or_is_refused_with_its_own_error(source):
    with suppress(UnreadableError):
        assert isinstance(evaluate(parse_expression(source, TEXT)), int | Fraction)
