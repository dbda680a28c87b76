"""Whatever is answered is right, by oracles that share no code with the solver."""

from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from slovka_core.answers.kinds import Division, Listing, Quantity, Sign, Spelling, Truth
from slovka_core.limits import MAX_TEXT_LENGTH
from slovka_core.parts.part import Option, Part
from slovka_models.solvers.exact import solve_exactly
from slovka_models.solvers.exact.text.numerals import write_in_words

SMALL = st.integers(2, 999)
SIZES = {"mm": 1, "cm": 10, "dm": 100, "m": 1000, "km": 10**6}
SPELLINGS = {"+": "+", "-": "-–", "*": "·×*x.", "/": ":÷"}


def answer(question, story=""):
    working = solve_exactly(Part(story, question))
    return working and working.answer


def grouped(number):
    return f"{number:,}".replace(",", " ")


@st.composite
def sums(draw, depth=2):
    """A sum as a school writes it, and its value."""
    total, text = Fraction(0), ""
    for index in range(draw(st.integers(1, 3))):
        term, words = draw(factors(depth))
        if draw(st.booleans()):
            sign = draw(st.sampled_from("*/"))
            factor, more = draw(factors(depth))
            assume(factor)
            term = term * factor if sign == "*" else term / factor
            words += f" {draw(st.sampled_from(SPELLINGS[sign]))} {more}"
        sign = draw(st.sampled_from("+-")) if index else "+"
        total += term if sign == "+" else -term
        text += f" {draw(st.sampled_from(SPELLINGS[sign]))} {words}" if index else words
    return total, text


@st.composite
def factors(draw, depth):
    kind = draw(st.sampled_from(["whole", "whole", "whole", "decimal", "negative", "brackets"]))
    number = draw(st.integers(1, 20_000))
    if kind == "brackets" and depth:
        value, text = draw(sums(depth - 1))
        return value, draw(st.sampled_from(["({})", "[{}]"])).format(text)
    if kind == "decimal":
        return Fraction(number, 10), f"{number // 10},{number % 10}"
    return (
        (Fraction(-number), f"(-{number})")
        if kind == "negative"
        else (Fraction(number), grouped(number))
    )


@given(sums(), st.sampled_from(["{} =", "Vypočítej: {}", "Kolik je {}?", "{} = ___"]))
def test_a_sum_follows_precedence_and_brackets(sum_, frame):
    value, text = sum_
    found = answer(frame.format(text))
    if isinstance(found, Division):
        assert found.quotient == value // 1
    else:
        assert found in (None, Quantity(value))


@given(SMALL, SMALL, SMALL, st.integers(0, 2), st.sampled_from(["___", "□", "x", "?"]))
def test_a_gap_anywhere_in_an_equation_is_filled(a, b, c, place, gap):
    numbers = [a, b, c]
    shown = [gap if index == place else number for index, number in enumerate(numbers)]
    assert answer("({} + {}) · {} = ".format(*shown) + str((a + b) * c)) == Quantity(numbers[place])


@given(SMALL, st.lists(st.tuples(st.integers(0, 3), SMALL), min_size=1, max_size=4))
def test_a_chain_of_orders_is_followed_forwards_and_backwards(start, orders):
    value, said = start, []
    for kind, number in orders:
        value = [value + number, value + number, value * number, value * number][kind]
        wording = ["přičti {}", "zvětši ho o {}", "vynásob ho číslem {}", "zvětši ho {}krát"][kind]
        said.append(wording.format(number))
    chain = ", potom ".join(said)
    assert answer(f"Máš číslo {start}, {chain}.") == Quantity(value)
    assert answer(f"Mysli si číslo, {chain} a dostaneš {value}.") == Quantity(start)


@given(st.integers(1, 10**7), st.integers(1, 4))
def test_halves_are_rounded_up(number, power):
    place = ["desítky", "stovky", "tisíce", "desetitisíce"][power - 1]
    expected = Decimal(number).quantize(Decimal(f"1e{power}"), ROUND_HALF_UP)
    assert answer(f"Zaokrouhli číslo {grouped(number)} na {place}.") == Quantity(int(expected))


@given(SMALL, st.permutations(list(SIZES)))
def test_lengths_are_converted(number, units):
    source, target = units[:2]
    for text in (f"{number} {source} = ___ {target}", f"Převeď {number} {source} na {target}."):
        found = answer(text)
        assert (found.value * SIZES[target], found.unit.symbol) == (number * SIZES[source], target)


@given(SMALL, SMALL, st.sampled_from(list(SIZES)), st.sampled_from(list(SIZES)))
def test_lengths_are_compared(a, b, unit, other):
    left, right = a * SIZES[unit], b * SIZES[other]
    sign = "<" if left < right else ">" if left > right else "="
    assert answer(f"{a} {unit} _ {b} {other}", "Doplň <, >, =:") == Sign(sign)
    assert answer(f"Platí {a} {unit} > {b} {other}?") == Truth(left > right)


@given(SMALL, st.integers(2, 12))
def test_a_division_leaves_its_remainder(dividend, divisor):
    expected = Division(dividend // divisor, dividend % divisor)
    assert answer(f"{dividend} : {divisor}", "Vyděl se zbytkem:") == expected


@given(st.lists(st.integers(-99, 999), min_size=2, max_size=7, unique=True))
def test_numbers_are_put_in_order(numbers):
    expected = Listing(tuple(Quantity(number) for number in sorted(numbers, reverse=True)))
    assert answer(f"Seřaď sestupně: {', '.join(map(str, numbers))}") == expected


@given(SMALL, st.integers(-50, 50).filter(bool), st.integers(0, 5))
def test_any_term_of_an_even_series_is_found(first, step, place):
    terms = [first + step * index for index in range(6)]
    shown = ["__" if index == place else str(term) for index, term in enumerate(terms)]
    assert answer(f"Doplň řadu: {', '.join(shown)}") == Quantity(terms[place])


@given(st.integers(1, 3999))
def test_roman_numerals_are_written_and_read(number):
    expected = "I" * number
    for ones, five, ten in ("IVX", "XLC", "CDM"):
        expected = expected.replace(ones * 10, ten).replace(ones * 9, ones + ten)
        expected = expected.replace(ones * 5, five).replace(ones * 4, ones + five)
    assert answer(f"Zapiš římskými číslicemi {number}.") == Spelling(expected)
    assert answer(f"Zapiš arabskými číslicemi: {expected}") == Quantity(number)


@given(st.integers(0, 10**9 - 1))
def test_a_number_in_words_is_read_back(number):
    assert answer(f"Zapiš číslicemi: {write_in_words(number)}") == Quantity(number)


PIECES = """
    0 1 7 12 100 2,5 3/4 -3 XIV pět tisíc polovina dvojnásobek krát + - · : = < ( ) _ ? . , x a z
    o od do na než je kolik číslo součet rozdíl větší největší zvětši vyděl zaokrouhli desítky m
    cm % zbytek sudé násobek dělitel seřaď myslím dostanu řadě římskými slovy místě číslic mezi
""".split()


@given(
    st.lists(st.sampled_from(PIECES), max_size=12), st.lists(st.sampled_from(PIECES), max_size=3)
)
def test_any_jumble_is_answered_or_declined(pieces, options):
    lettered = tuple(map(Option, "ABC", options))
    working = solve_exactly(Part("", " ".join(pieces), options=lettered))
    assert working is None or str(working.answer)


@pytest.mark.parametrize(
    "unit",
    [
        "(",
        "o polovinu větší než ",
        "součet čísel 1 a ",
        "největší liché čtyřciferné prvočíslo a ",
        "9" * 17 + " · ",
    ],
)
@pytest.mark.parametrize("repeats", [19, 24, 90, MAX_TEXT_LENGTH])
def test_endless_nesting_is_declined(unit, repeats):
    assert answer(f"{(unit * repeats)[: MAX_TEXT_LENGTH - 2]}1)") is None
