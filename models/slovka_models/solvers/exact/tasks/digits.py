"""Place value and neighbours."""

from collections.abc import Sequence

from slovka_core.answers.kinds import Name
from slovka_core.numbers import Exact, absolute, write_number
from slovka_models.solvers.exact.grammar import Rules
from slovka_models.solvers.exact.terms import (
    Calculation,
    Formula,
    Magnitude,
    Solved,
    Unknown,
    combine,
    described,
    listed,
    solved,
    whole,
    work_out,
)

rules = Rules(
    both_sides="BOTH? NEIGHBOUR | BEFORE AND AFTER",
    two="BOTH | pair_word",
)


@rules("pair_word", "$NUMBER")
def _two(count: Exact) -> bool:
    return count == 2


@rules("into_places", "IN $PLACE (separator $PLACE)+")
@rules("positions", "POSITION $PLACE ((AND | COMMA) DIGIT? $PLACE)*")
@rules("counted_places", "~EQUALS? GAP ~$PLACE (~PLUS? GAP ~$PLACE)+")
@rules("counted_places", "HOW_MANY $PLACE ((AND | COMMA) HOW_MANY? $PLACE)*")
def _places(*places: Exact) -> tuple[Exact, ...]:
    return places


def _digit(number: Magnitude, place: Exact) -> Magnitude:
    return described(
        absolute(number.value) // place % 10, f"číslice řádu {write_number(place)} v čísle {number}"
    )


@rules("calculation", "DIGIT? digits DIGIT? positions", "DIGIT? positions digits")
def _digits_at(*captured: Magnitude | Sequence[Exact]) -> tuple[Formula, ...] | None:
    number = next(item for item in captured if isinstance(item, Magnitude))
    places = next(item for item in captured if not isinstance(item, Magnitude))
    if number.value < max(places):
        return None
    return tuple(_digit(number, place) for place in places)


@rules("task", "!WHOLE counted_places value", "!WHOLE value counted_places")
def _counts(*captured: Formula | tuple[Exact, ...]) -> Solved | None:
    """358 has 5 tens or 35, so the places must begin with the number's highest."""
    number = work_out(next(item for item in captured if not isinstance(item, tuple)))
    places = next(item for item in captured if isinstance(item, tuple))
    if len(places) == 1 and number.steps and number.value % places[0] == 0:
        return solved(Calculation("/", number, Magnitude(places[0])))  # kolik desítek jsou 3 stovky
    if number.unit or not (places == (1,) or max(places) <= number.value < 10 * max(places)):
        return None
    return listed([solved(_digit(number, place)) for place in places])


@rules("task", "!WHOLE HOW_MANY digits $COUNTED")
def _count_named_last(number: Magnitude, place: Exact) -> Solved | None:
    return _counts((place,), number)


@rules("task", "HOW_MANY WHOLE $PLACE FITS? value")
def _whole_places(place: Exact, number: Formula) -> Solved:
    count = whole(number) // place
    return solved(described(count, f"celá část podílu {whole(number)} : {write_number(place)}"))


@rules("task", "!POSITION VALUE DIGIT $NUMBER digits")
def _value_of_digit(digit: Exact, number: Magnitude) -> Solved | None:
    spelling = str(whole(number))
    if digit not in range(1, 10) or spelling.count(str(digit)) != 1:
        return None
    place = 10 ** spelling[::-1].index(str(digit))
    return solved(Calculation("*", Magnitude(digit), Magnitude(place)))


@rules("phrase", "(DIGITAL SUM | SUM DIGIT) digits")
def _digit_sum(number: Magnitude) -> Formula:
    return combine("+", [Magnitude(int(digit)) for digit in str(whole(number))])


@rules("task", "HOW_MANY ($DIGIT | $ZEROS) value")
def _length(counted: str, number: Formula) -> Solved:
    spelling = str(whole(number))
    if counted == "ZEROS":
        return solved(described(spelling.count("0"), f"počet nul v čísle {spelling}"))
    return solved(described(len(spelling), f"počet číslic v čísle {spelling}"))


@rules("task", "both_sides digits", "digits both_sides", "BETWEEN WHAT two? digits !NEIGHBOUR")
@rules("task", "BEFORE digits AND AFTER", "both_sides GAP digits GAP")
def _neighbours(number: Magnitude) -> Solved | None:
    if not whole(number):
        return None
    return listed([solved(Calculation(sign, number, Magnitude(1))) for sign in "-+"])


@rules("task", "(BETWEEN BY_WHICH? two? NEIGHBOUR? | two? NEIGHBOUR) $PLACE digits")
def _neighbouring_places(place: Exact, number: Magnitude) -> Solved | None:
    if whole(number) % place == 0:
        return None
    below = whole(number) // place * place
    answer = listed([solved(Magnitude(below)), solved(Magnitude(below + place))]).answer
    return Solved(answer, (f"{below} < {number} < {below + place}",))


@rules("placed_digit", "POSITION $PLACE DIGIT? $NUMBER")
def _placed(place: Exact, digit: Exact) -> tuple[Exact, Exact] | None:
    return (place, digit) if digit in range(10) else None


@rules("placed_digit", "DIGIT? $NUMBER POSITION $PLACE")
def _placed_after(digit: Exact, place: Exact) -> tuple[Exact, Exact] | None:
    return _placed(place, digit)


@rules("task", "placed_digit placed_digit+ WHO?")
def _from_digits(*digits: tuple[Exact, Exact]) -> Solved | None:
    """Every place from the units up must be given."""
    if sorted(place for place, _ in digits) != [10**power for power in range(len(digits))]:
        return None
    terms = [Calculation("*", Magnitude(digit), Magnitude(place)) for place, digit in digits]
    return solved(combine("+", terms))


@rules("task", "!EQUALS (SPLIT digits into_places | digits SPLIT into_places)")
def _decomposed(number: Magnitude, places: Sequence[Exact]) -> Solved | None:
    spelling = str(whole(number))
    if sorted(places) != [10**power for power in range(len(spelling))]:
        return None
    terms = [f"{digit}{'0' * power}" for power, digit in enumerate(spelling[::-1]) if digit != "0"]
    written = " + ".join(terms[::-1])
    return Solved(Name(written), (f"{number} = {written}",)) if terms[1:] else None


@rules("task", "!EQUALS (EXPANDED digits | digits EXPANDED)")
def _expanded(number: Magnitude) -> Solved | None:
    return _decomposed(number, [10**power for power in range(len(str(whole(number))))])


@rules("place_term", "(digits | gap) ~TIMES digits", "digits | gap")
def _place_term(count: Formula, place: Formula | None = None) -> tuple[Formula, int]:
    return count, whole(place) if place else 1


@rules("written", "digits ~EQUALS place_term (~PLUS place_term)+")
def _expansion_gaps(number: Magnitude, *terms: tuple[Formula, int]) -> Solved | None:
    """`5 304 = 5 · 1 000 + _ · 100 + _ · 10 + 4`"""
    powers = [10**power for power in reversed(range(len(str(whole(number)))))]
    if [place for _, place in terms] != powers:
        return None
    found = [(count, _digit(number, place)) for count, place in terms]
    missing = [solved(digit) for count, digit in found if isinstance(count, Unknown)]
    fits = all(isinstance(count, Unknown) or whole(count) == digit.value for count, digit in found)
    return listed(missing) if fits and len(missing) > 1 else None
