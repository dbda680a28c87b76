from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slovka_core.answers.expressions import render
from slovka_core.czech.number_words import Kind
from slovka_core.czech.numerals import Number, Numeral
from slovka_models.document import Document
from slovka_models.solvers.classic.problem_types import families, feasibility, instantiate, type_of

DIFFERENCE = ["-", "NUM1", "NUM2"]
QUOTIENT = ["/", "NUM1", "NUM2"]
FORMULAS = [
    DIFFERENCE,
    QUOTIENT,
    ["%", "NUM1", "NUM2"],
    ["+", ["//", "NUM2", "NUM1"], 1],
    ["-", "NUM1", ["*", "NUM2", "NUM3"]],
    ["*", ["/", "NUM1", "NUM2"], "NUM3"],
]


def holding(*values):
    numbers = tuple(Number(value, 0, Kind.CARDINAL) for value in values)
    return Document([], [Numeral(0, Kind.CARDINAL, 0, 1, numbers)], [])


@pytest.mark.parametrize(
    ("text", "expression", "formula"),
    [
        ("Měl 9 hrušek a 4 snědl. Kolik má?", "9 - 4", DIFFERENCE),
        ("Měl 5 hrušek a pět našel. Kolik má?", "5 + 5", ["+", "NUM1", "NUM2"]),
        ("Plul 3 týdny. Kolik dní plul?", "3 * 7", ["*", "NUM1", 7]),
        ("Ve 2. třídě je 8 děvčat a 6 hochů. Kolik je dětí?", "8 + 6", ["+", "NUM1", "NUM2"]),
    ],
)
def test_a_type_names_the_texts_numbers_and_keeps_constants(examples_of, text, expression, formula):
    assert type_of(*examples_of([(text, expression)])).formula == formula


@pytest.mark.parametrize("expression", ["5", "4 - 9", "9 / 4", "9 * 2.5"])
def test_an_expression_that_no_formula_reproduces_has_no_type(examples_of, expression):
    assert type_of(*examples_of([("Měl 9 hrušek a 4 snědl. Kolik má?", expression)])) is None


def test_equal_formulas_are_one_type_and_rare_ones_none(examples_of):
    text = "Měl 9 hrušek, 4 našel a 2 snědl. Kolik má?"
    spellings = ["9 + 4 - 2", "9 + 4 - 2", "9 - 2 + 4", "9 + 4 + 2"]
    family = families(examples_of((text, spelling) for spelling in spellings))[3]
    assert family.types == [["-", ["+", "NUM1", "NUM2"], "NUM3"]]
    assert family.labels.tolist() == [0, 0, 0, -1]


def test_a_difference_and_a_quotient_put_the_larger_number_first():
    assert render(instantiate(DIFFERENCE, holding(4, 12))) == "12 - 4"
    assert render(instantiate(QUOTIENT, holding(4, 12))) == "12 / 4"


def test_an_answer_may_be_a_decimal_only_if_the_text_has_one():
    assert instantiate(QUOTIENT, holding(9, 2)) is None
    assert render(instantiate(QUOTIENT, holding(Fraction(9, 2), 2))) == "4.5 / 2"


@given(st.lists(st.integers(0, 60) | st.just(Fraction(5, 2)), min_size=1, max_size=4))
def test_feasibility_in_floating_point_agrees_with_exact_arithmetic(values):
    document = holding(*values)
    exact = [instantiate(formula, document) is not None for formula in FORMULAS]
    assert feasibility(FORMULAS, [document])[0].tolist() == exact
