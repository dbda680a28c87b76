"""The exact solver: it understands a part's whole instruction and is certain, or it declines.

`text` makes tagged symbols, and the rules in `phrases` and `tasks` are one grammar over them.
An answer is given only where every reading of the text gives that same answer.
"""

from collections.abc import Iterator, Sequence

from slovka_core.answers.kinds import Choice, Listing
from slovka_core.answers.working import Working
from slovka_core.parts.forms import rounds_what_is_not_told
from slovka_core.parts.part import Option, Part
from slovka_models.solvers.exact.grammar import SchoolGrammar, TooAmbiguousError
from slovka_models.solvers.exact.phrases import (
    changes,
    formulas,
    literals,
    orders,
    properties,
    values,
)
from slovka_models.solvers.exact.tasks import (
    choices,
    claims,
    digits,
    follow_ups,
    ordering,
    remainders,
    results,
    roles,
    rounding,
    searching,
    signs,
)
from slovka_models.solvers.exact.tasks.series import solve_series
from slovka_models.solvers.exact.terms import Solved
from slovka_models.solvers.exact.text import leniency
from slovka_models.solvers.exact.text.scanning import scan
from slovka_models.solvers.exact.text.symbols import TaggedSymbol

_PHRASES = (literals, formulas, values, changes, orders, properties)
_NUMBER_TASKS = (results, claims, rounding, remainders, roles, digits)
_CHOOSING_TASKS = (signs, searching, ordering, choices, follow_ups)
_GRAMMAR = SchoolGrammar(family.rules for family in _PHRASES + _NUMBER_TASKS + _CHOOSING_TASKS)


def solve_exactly(part: Part) -> Working | None:
    if not leniency.may_be_exercise(part.text) or rounds_what_is_not_told(part):
        return None
    symbols = scan(part.text + _implied_by(part.options))
    try:
        found = _solve(symbols, bool(part.options))
        if part.options and (found is None or isinstance(found.answer, Listing)):
            found = _choose(symbols, part.options) or found
        found = found or _follow_up(part)
    except (TooAmbiguousError, ArithmeticError):
        return None
    if found is None:
        return None
    return Working(found.answer, list(dict.fromkeys(found.steps)), found.expression)


def _solve(symbols: Sequence[TaggedSymbol], has_options: bool) -> Solved | None:
    if series := solve_series(symbols, has_options):
        return series
    for rule, lenient in _attempts(symbols):
        if (
            lenient
            and leniency.is_all_known(lenient)
            and (readings := _GRAMMAR.read(rule, lenient))
        ):
            answers = {reading.answer for reading in readings}
            return readings[0] if len(answers) == 1 else None
    return None


def _attempts(
    symbols: Sequence[TaggedSymbol],
) -> Iterator[tuple[str, Sequence[TaggedSymbol] | None]]:
    """From the strictest reading to the most lenient."""
    understood = leniency.without_chatter(symbols)
    yield "narrow_task", understood
    yield "task", understood
    formula = leniency.around_formula(symbols)
    yield "written", formula
    if formula and leniency.is_sum_asked_for(symbols):
        yield "bare_sum", formula
        yield "last_resort", formula
    yield "framed", leniency.around_one_value(symbols)


def _choose(stem: Sequence[TaggedSymbol], options: Sequence[Option]) -> Solved | None:
    understood = leniency.without_chatter(stem)
    tests = _GRAMMAR.read("test", understood) if understood else []
    readings = (
        [_GRAMMAR.read("candidate", scan(option.text)) for option in options] if tests else []
    )
    if not readings or any(len(candidates) != 1 for candidates in readings):
        return None
    outcomes = {}
    for test in tests:
        try:
            passed, steps = test([candidate for [candidate] in readings])
        except ArithmeticError:
            continue
        outcomes[tuple(passed)] = steps
    if [len(passed) for passed in outcomes] != [1]:
        return None
    [((index,), steps)] = outcomes.items()
    return Solved(Choice(*options[index]), steps)


def _follow_up(part: Part) -> Solved | None:
    if any(map(str.isdecimal, part.question)):
        return None
    asked = _GRAMMAR.read("margin", scan(part.question))
    earlier = part.previous.text if part.previous else part.story
    pairs = _GRAMMAR.read("compared", scan(earlier)) if asked else []
    return follow_ups.margin(asked[0], pairs[0]) if len(asked) == len(pairs) == 1 else None


def _implied_by(options: Sequence[Option]) -> str:
    """Options such as `7 (zb. 3)` say how the stem's division is meant."""
    return " zb." if options and all("zb" in option.text for option in options) else ""
