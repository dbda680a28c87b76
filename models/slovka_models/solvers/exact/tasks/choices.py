"""Choices whose options must be tried one by one: `Které z čísel je liché?`"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from slovka_core.answers.kinds import Truth
from slovka_models.solvers.exact.grammar import Rules
from slovka_models.solvers.exact.tasks.claims import compare
from slovka_models.solvers.exact.tasks.ordering import position_of
from slovka_models.solvers.exact.tasks.searching import Description, fits
from slovka_models.solvers.exact.terms import Formula, SenselessError, Solved, steps_of, work_out

Candidate: TypeAlias = Formula | Solved  # a value, or a claim with its verdict
Test: TypeAlias = Callable[[Sequence[Candidate]], tuple[list[int], tuple[str, ...]]]

rules = Rules(candidate="value | verdict")


def _values(candidates: Sequence[Candidate]) -> list[Formula]:
    values = [one for one in candidates if not isinstance(one, Solved)]
    if len(values) < len(candidates):
        raise SenselessError
    return values


@rules("test", "picking")
def _extreme(wanted: Sequence[tuple[str, int]]) -> Test | None:
    def test(candidates: Sequence[Candidate]) -> tuple[list[int], tuple[str, ...]]:
        index, steps = position_of(_values(candidates), *wanted[0])
        return [index], steps

    return test if len(wanted) == 1 else None


@rules("test", "description")
def _described(description: Description) -> Test:
    def test(candidates: Sequence[Candidate]) -> tuple[list[int], tuple[str, ...]]:
        values = _values(candidates)
        passed = [index for index, value in enumerate(values) if fits(description, value)]
        qualities = ", ".join(one.text for one in description)
        return passed, tuple(f"{work_out(values[index])}: {qualities}" for index in passed)

    return test


@rules("test", "WHAT so_far? $NOT? SAME? value", "measure (HAS | IS | ~EQUALS GAP) SAME?")
def _equal(*captured: str | Formula) -> Test | None:
    *denial, wanted = captured

    def test(candidates: Sequence[Candidate]) -> tuple[list[int], tuple[str, ...]]:
        assert not isinstance(wanted, str)
        values = _values(candidates)
        passed = [
            index
            for index, value in enumerate(values)
            if (compare(value, wanted)[0] == "=") != bool(denial)
        ]
        return passed, steps_of(map(work_out, [wanted, *values]))

    return test


@rules("test", "&TRUE $NOT?", "$FALSE")
def _true(*denial: str) -> Test:
    def test(candidates: Sequence[Candidate]) -> tuple[list[int], tuple[str, ...]]:
        verdicts = [one for one in candidates if isinstance(one, Solved)]
        if len(verdicts) < len(candidates):
            raise SenselessError
        passed = [index for index, one in enumerate(verdicts) if one.answer == Truth(not denial)]
        return passed, steps_of(verdicts)

    return test
