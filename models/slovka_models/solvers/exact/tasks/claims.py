"""Sentences that relate two values. One with an unknown is solved; one without is true or false."""

from dataclasses import dataclass

from slovka_core.answers.kinds import Truth
from slovka_core.knowledge.units import Unit
from slovka_models.solvers.exact.equations import solve_equation
from slovka_models.solvers.exact.grammar import Rules
from slovka_models.solvers.exact.phrases.changes import SCALING
from slovka_models.solvers.exact.phrases.formulas import SOUGHT
from slovka_models.solvers.exact.phrases.values import SIGN_OF, distance, with_pair_of
from slovka_models.solvers.exact.tasks.results import calculated, in_units
from slovka_models.solvers.exact.terms import (
    ROUNDING,
    Calculation,
    Formula,
    Magnitude,
    Solved,
    Unknown,
    in_one_unit,
    listed,
    solved,
    steps_of,
    substitute,
    unknowns,
    whole,
    work_out,
)
from slovka_models.solvers.exact.text.symbols import BLANK

_RELATIONS = {"MORE": ">", "LESS": "<"}


@dataclass(frozen=True, slots=True)
class Claim:
    left: Formula
    relation: str  # one of < = >
    right: Formula


rules = Rules(
    equals="~EQUALS &operand | IS | so_far? (GET | REMAINS | HAS | IS) | IS? SAME",
    relation="~$EQUALS | ~$BELOW | ~$ABOVE",
    wondering="HOW_MANY | THINK | HIDDEN | SOLUTION | BY",
    asked_factor="HOW_MANY | GAP",
    claim="written_claim",
    # A question for yes or no, or an order to decide.
    opens_with_is="~IS &QUESTION !HOW_MANY !OR",
    doubting="&WHETHER | &QUESTION !WHAT !HOW_MANY !OR | &DECIDE &TRUE | &opens_with_is",
    task="doubting (COMPARE | BY TRUE)? verdict",
    written="(&WHETHER | &TRUE &QUESTION !WHAT !HOW_MANY) COMPARE? written_verdict",
    verdict="written_verdict",
)


rules("written_claim", "formula relation &operand formula")(Claim)


@rules(
    "claim",
    "(value | chain) equals value",
    "value IS chain",
    "IS value phrase",
    "(IS | HAS) formula (worded | measure) !COMPARE &QUESTION",
    "HAS simple_measure simple_measure",
)
def _equality(left: Formula, right: Formula) -> Claim:
    return Claim(left, "=", right)


@rules("claim", "unit equals value")
def _unit_is(unit: Unit, value: Formula) -> Claim:
    return Claim(Magnitude(1, unit), "=", value)


@rules("claim", "factor (equals | FITS) unit")
def _in_a_unit(value: Formula, unit: Unit) -> Claim | None:
    is_smaller = isinstance(value, Unknown) and value.unit and value.unit.size < unit.size
    return Claim(value, "=", Magnitude(1, unit)) if is_smaller else None


@rules("claim", "value direction THAN value")
def _inequality(left: Formula, direction: str, right: Formula) -> Claim:
    return Claim(left, _RELATIONS[direction], right)


@rules("claim", "unit direction THAN value")
def _unit_exceeds(unit: Unit, direction: str, right: Formula) -> Claim:
    return _inequality(Magnitude(1, unit), direction, right)


@rules("claim", "BY value (value direction | direction value) THAN value")
def _differs_by(by: Formula, *rest: Formula | str) -> Claim:
    return _differs(by, *rest, signs={"+": "+", "-": "-"})


@rules("claim", "&asked_factor factor ~TIMES (value direction | direction value) THAN value")
def _differs_times(times: Formula, *rest: Formula | str) -> Claim:
    return _differs(times, *rest, signs=SCALING)


def _differs(by: Formula, *rest: Formula | str, signs: dict[str, str]) -> Claim:
    direction = next(item for item in rest if isinstance(item, str))
    left, right = (item for item in rest if not isinstance(item, str))
    return Claim(left, "=", Calculation(signs[SIGN_OF[direction]], with_pair_of(left, right), by))


@rules("claim", "BY value DIFFER pair", "BY value DIFFER value FROM value")
def _apart(by: Formula, first: Formula, second: Formula) -> Claim:
    return Claim(by, "=", distance(first, second))


@rules("claim", "factor LACKS FROM? value UP_TO value")
def _lacks(missing: Formula, present: Formula, full: Formula) -> Claim:
    return Claim(Calculation("+", present, missing), "=", full)


@rules("claim", "factor LACKS UP_TO value value")
def _lacks_to(missing: Formula, full: Formula, present: Formula) -> Claim:
    return _lacks(missing, present, full)


@rules("claim", "UP_TO value COLON digits !GAP !EQUALS")
def _make_up(full: Formula, present: Formula) -> Claim | None:
    return _lacks(SOUGHT, present, full) if str(whole(full)).rstrip("0") == "1" else None


@rules("claim", "!GAP !HOW_MANY &COMPLETE digits UP_TO digits")
def _make_up_to(present: Formula, full: Formula) -> Claim | None:
    return _make_up(full, present)


@rules("claim", "SPLIT digits IN digits AND gap")
def _split(full: Formula, present: Formula, missing: Formula) -> Claim:
    return _lacks(missing, present, full)


@rules("claim", "GET digits COLON formula")
def _gives_after(result: Formula, formula: Formula) -> Claim:
    return Claim(formula, "=", result)


@rules("claim", "factor FITS UP_TO value")
def _units_in(count: Formula, total: Formula) -> Claim | None:
    return Claim(count, "=", total) if isinstance(count, Unknown) and count.unit else None


@rules("claim", "HOW_MANY ~TIMES (FITS value | value FITS) (UP_TO | IN) value")
def _fits(part: Formula, total: Formula) -> Claim:
    whole(Calculation("/", total, part))
    return Claim(SOUGHT, "=", Calculation("/", total, part))


@rules("claim", "value AND (HOW_MANY | GAP) IS value")
def _and_how_many(present: Formula, full: Formula) -> Claim:
    return _lacks(SOUGHT, present, full)


@rules("claim", "share value OF value")
def _what_share(share: tuple[Formula, int], part: Formula, total: Formula) -> Claim | None:
    one_part = Calculation("/", total, Magnitude(share[1]))
    return Claim(part, "=", Calculation("*", one_part, share[0])) if share[0] == SOUGHT else None


@rules("claim", "&ROUND (ROUND | AFTER)* stated (ROUND | AFTER)* place (ROUND | ABOUT)? digits")
def _rounds_to(value: Formula, place: Magnitude, result: Formula) -> Claim:
    return Claim(Calculation(ROUNDING, value, place), "=", result)


@rules("task", "wondering* thought? claim (wondering | BY_WHICH | WHO | WHAT AFTER ~NOUN)*")
def _solution(*captured: Claim | Formula) -> Solved | None:
    claim = next(item for item in captured if isinstance(item, Claim))
    found = unknowns(claim.left) + unknowns(claim.right)
    # Two empty boxes need not hold the same number.
    return _root(claim) if [unknown.name for unknown in found].count(BLANK) < 2 else None


@rules("written", "written_claim (separator written_claim)* GAP*")
def _solutions(*claims: Claim) -> Solved | None:
    solutions = [_solution(claim) for claim in claims]
    return None if None in solutions else listed(list(filter(None, solutions)))


@rules("written", "&SAME written_claim")
def _root(claim: Claim) -> Solved | None:
    if claim.relation != "=":
        return None
    for side, other in ((claim.left, claim.right), (claim.right, claim.left)):
        if isinstance(side, Unknown) and not unknowns(other):
            if side.unit:
                return in_units(work_out(other), [side.unit])
            return calculated([other]) if isinstance(other, Calculation) else None
    root = solve_equation(claim.left, claim.right)
    is_worded = SOUGHT.name in {one.name for one in unknowns(claim.left) + unknowns(claim.right)}
    return None if root.value < 0 and is_worded else solved(root)


def compare(left: Formula, right: Formula) -> tuple[str, tuple[str, ...]]:
    """The sign that belongs between them, and the steps."""
    first, second = in_one_unit([work_out(left), work_out(right)])
    sign = "<" if first.value < second.value else ">" if first.value > second.value else "="
    return sign, (*steps_of([first, second]), f"{first} {sign} {second}")


@rules("verdict", "claim")
@rules("written_verdict", "written_claim")
def _judged(claim: Claim) -> Solved:
    sign, steps = compare(claim.left, claim.right)
    return Solved(Truth(sign == claim.relation), steps)


@rules("task", "!WHETHER !QUESTION (MEND | FALSE RESULT) (MEND | FALSE)* written_claim")
def _mended(claim: Claim) -> Solved | None:
    """`Oprav chybu: 52 - 18 = 44`."""
    is_sum = claim.relation == "=" and isinstance(claim.right, Magnitude)
    is_false = is_sum and compare(claim.left, claim.right)[0] != "="
    return calculated([claim.left]) if is_false else None


@rules("verdict", "HAS pair SAME")
def _alike(left: Formula, right: Formula) -> Solved:
    return _judged(Claim(left, "=", right))


@rules("verdict", "digits SOLUTION written_claim")
def _satisfies(root: Magnitude, claim: Claim) -> Solved | None:
    found = set(unknowns(claim.left) + unknowns(claim.right))
    if len(found) != 1:
        return None
    unknown = found.pop()
    left, right = (substitute(side, unknown, root) for side in (claim.left, claim.right))
    return _judged(Claim(left, claim.relation, right))


@rules("binding", "gap ~EQUALS number")
def _binding(letter: Unknown, value: Magnitude) -> tuple[Unknown, Magnitude]:
    return letter, value


@rules("task", "asking* formula binding+")
def _evaluated(formula: Formula, *bindings: tuple[Unknown, Magnitude]) -> Solved | None:
    for letter, value in bindings:
        formula = substitute(formula, letter, value)
    return calculated([formula])


@rules("task", "value (~EQUALS unknown) (~EQUALS unknown)+")
def _converted_in_turn(value: Formula, *gaps: Unknown) -> Solved | None:
    units = [gap.unit for gap in gaps if gap.unit]
    return (
        listed([in_units(work_out(value), [unit]) for unit in units])
        if len(units) == len(gaps)
        else None
    )
