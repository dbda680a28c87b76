"""Every kind of answer survives being written and read, and being packed."""

import json
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from slovka_core.answers.comparing import Likeness, compare
from slovka_core.answers.kinds import (
    Choice,
    Division,
    Listing,
    Name,
    Qualifier,
    Quantity,
    Sign,
    Spelling,
    TimeOfDay,
    Truth,
    number_of,
)
from slovka_core.answers.packing import pack_answer, unpack_answer
from slovka_core.answers.reading import read_answer
from slovka_core.knowledge.units import UNITS
from slovka_core.numbers import simplify
from slovka_core.parts.asked import asked_by
from slovka_core.parts.part import Part

wholes = st.integers(0, 10**9)
numbers = st.builds(Fraction, st.integers(-(10**9), 10**9), st.sampled_from([1, 1, 2, 3, 7, 100]))
measures = st.builds(Quantity, numbers.map(simplify), st.sampled_from([None, *UNITS.values()]))
qualified = st.builds(Quantity, wholes, st.none(), st.sampled_from(Qualifier))
times = st.builds(TimeOfDay, st.integers(0, 24 * 60))
divisions = st.builds(Division, wholes, wholes)
signs = st.builds(Sign, st.sampled_from("<>=+-·:"))
names = st.builds(Name, st.sampled_from(["Petr", "paní Nováková", "3. B", "48 × 52", "sudé"]))
answers = st.one_of(
    measures,
    qualified,
    times,
    divisions,
    signs,
    names,
    st.builds(Truth, st.booleans()),
    st.builds(Spelling, st.sampled_from(["XIV", "C", "tři sta dvacet", "půl osmé"])),
    st.builds(Choice, st.sampled_from("ABCDE"), st.sampled_from(["", "12 cm", "<", "Petr"])),
    *(
        st.builds(Listing, st.lists(item, min_size=2, max_size=5).map(tuple), st.booleans())
        for item in (measures, times, divisions, signs)
    ),
)
seeded = settings(derandomize=True, max_examples=600, deadline=None)
ASKED = asked_by(Part("", "Odpověz."))


@seeded
@given(answers)
def test_an_answer_written_and_read_again_is_equal_to_itself(answer):
    assert read_answer(str(answer), ASKED.given(answer)) == answer


@seeded
@given(answers)
def test_an_answer_survives_json(answer):
    assert unpack_answer(json.loads(json.dumps(pack_answer(answer)))) == answer


@seeded
@given(answers, answers)
def test_the_order_of_two_answers_does_not_change_their_likeness(one, other):
    assert compare(one, other, ASKED) is compare(other, one, ASKED)


@seeded
@given(numbers, numbers, st.sampled_from([None, *UNITS.values()]))
def test_different_numbers_are_never_the_same(one, other, unit):
    likeness = compare(Quantity(one, unit), Quantity(other, unit), ASKED)
    assert (likeness is Likeness.SAME) == (one == other)


def test_a_number_too_large_for_a_double_is_packed_as_text():
    assert pack_answer(Quantity(2**53 + 1)) == ["Quantity", "9007199254740993"]


def test_one_number_stands_for_an_answer():
    listing = Listing((Quantity(3), Quantity(4)))
    found = map(number_of, (Division(7, 2), TimeOfDay(495), listing, Name("Petr")))
    assert list(found) == [7, 495, 3, None]
