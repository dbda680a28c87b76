"""Judges one part: Slovka's answer and each solver's, against that part's piece of the key."""

from functools import cached_property

from slovka_core.answers.comparing import Likeness, compare
from slovka_core.answers.expressions import Expression, expression_type, render
from slovka_core.answers.kinds import Answer, Division, Quantity, Truth, number_of
from slovka_core.answers.lining_up import Piece
from slovka_core.answers.working import as_division
from slovka_core.czech.numerals import written_in_digits
from slovka_core.grading.diagnosis import Diagnosis, is_one_slip_apart
from slovka_core.grading.predictions import EXACT, Attempt, Conclusion, SolvedPart
from slovka_core.grading.results import PartOutcome, SolverResult
from slovka_core.grading.suspicion import Disagreement, suspicion, suspicion_by_rule
from slovka_core.grading.verdicts import Category, Verdict
from slovka_core.knowledge.units import convert
from slovka_core.numbers import Exact, json_number
from slovka_core.parts.asked import Asked

_BY_LIKENESS = {
    Likeness.UNIT: Category.WRONG_UNIT,
    Likeness.REMAINDER: Category.WRONG_REMAINDER,
    Likeness.ITEM: Category.WRONG_ITEM,
}


def json_value(answer: Answer | None) -> int | float | None:
    number = None if answer is None else number_of(answer)
    return None if number is None else json_number(number)


def number_as_asked(answer: Answer | None, asked: Asked) -> Exact | None:
    """A quantity's number, in the unit that is asked for."""
    if not isinstance(answer, Quantity):
        return None
    if answer.unit and asked.unit and answer.unit.dimension == asked.unit.dimension:
        return convert(answer.value, answer.unit, asked.unit)
    return answer.value


class PartJudge:
    def __init__(
        self, solved: SolvedPart, asked: Asked, reference: Expression | None, threshold: float
    ) -> None:
        """`reference` is the bank's expression."""
        self._solved = solved
        self._asked = asked
        self._reference = reference
        self._threshold = threshold

    def without_key(self, verdict: Verdict, category: Category | None) -> PartOutcome:
        part, attempts, conclusion, *_ = self._solved
        outcome = PartOutcome(part.question, verdict, category, part.label)
        outcome.predictions = {name: _result(attempt) for name, attempt in attempts.items()}
        if conclusion:
            answer, outcome.steps, expression = conclusion.working
            outcome.answer, outcome.answer_text = json_value(answer), str(answer)
            outcome.expression = None if expression is None else render(expression)
            outcome.solver, outcome.confidence = conclusion.solver, conclusion.confidence
        if self._reference is not None:
            outcome.expression_type = expression_type(self._reference)
        return outcome

    def against(self, piece: Piece | None) -> PartOutcome:
        _, attempts, conclusion, obstacle, _ = self._solved
        outcome = self.without_key(Verdict.SOLVED if conclusion else Verdict.UNSOLVED, obstacle)
        if piece is None:
            return outcome
        outcome.key, outcome.key_text = json_value(piece.answer), piece.text
        if piece.answer is None:
            outcome.verdict = Verdict.UNSOLVED
            outcome.category = obstacle or Category.KEY_NOT_UNDERSTOOD
        else:
            key = _PieceOfKey(
                piece.answer, piece.tolerance, self._asked, self._solved, self._reference
            )
            for name, attempt in attempts.items():
                key.judge_attempt(attempt, outcome.predictions[name])
            if conclusion:
                self._judge(conclusion, key, outcome)
            if outcome.verdict is Verdict.AGREES and self._has_unchecked_number(piece, outcome):
                outcome.verdict, outcome.category = Verdict.UNSOLVED, Category.KEY_NOT_UNDERSTOOD
            if outcome.expression_type is None:
                ours = conclusion and outcome.verdict is Verdict.AGREES
                behind = conclusion.working.expression if conclusion and ours else key.reference
                outcome.expression_type = None if behind is None else expression_type(behind)
        if piece.false_equation:
            outcome.verdict, outcome.suspicion = Verdict.KEY_SUSPECT, 1.0
            outcome.category = Category.FALSE_EQUATION
        return outcome

    def _has_unchecked_number(self, piece: Piece, outcome: PartOutcome) -> bool:
        """The 6 of `Ano, zbude jí 6 Kč` must be in the text, our steps or a sum of its own."""
        if not isinstance(piece.answer, Truth) or "=" in piece.text:
            return False
        steps = {value for step in outcome.steps for value in written_in_digits(step)}
        known = steps | self._asked.phrasing.numbers
        return not known.issuperset(written_in_digits(piece.text))

    def _judge(self, conclusion: Conclusion, key: "_PieceOfKey", outcome: PartOutcome) -> None:
        answer, _, expression = conclusion.working
        likeness = key.likeness(answer, expression)
        if likeness is Likeness.SAME:
            outcome.verdict = Verdict.AGREES
        elif likeness is Likeness.NOT_COMPARABLE:
            outcome.verdict, outcome.category = Verdict.UNSOLVED, Category.KEY_NOT_UNDERSTOOD
        else:
            outcome.category = key.category(likeness, answer, expression)
            outcome.suspicion = key.suspicion(conclusion, outcome.category)
            is_suspect = outcome.suspicion is not None and outcome.suspicion >= self._threshold
            outcome.verdict = Verdict.KEY_SUSPECT if is_suspect else Verdict.DISAGREES


class _PieceOfKey:
    """A piece of the key that has been read."""

    def __init__(
        self,
        answer: Answer,
        tolerance: Exact,
        asked: Asked,
        solved: SolvedPart,
        reference: Expression | None,
    ) -> None:
        self._answer = answer
        self._tolerance = tolerance
        self._asked = asked
        self._text = solved.part.text
        self._given_reference = reference

    @property
    def reference(self) -> Expression | None:
        return self._diagnosis.reference if self._diagnosis else None

    def likeness(self, answer: Answer, expression: Expression | None = None) -> Likeness:
        if answer == self._answer:
            return Likeness.SAME
        if isinstance(self._answer, Division) and isinstance(answer, Quantity):
            answer = as_division(expression) or answer
        return compare(self._answer, answer, self._asked, self._tolerance)

    def judge_attempt(self, attempt: Attempt, result: SolverResult) -> None:
        result.right = False
        if attempt.answer is not None:
            likeness = self.likeness(attempt.answer, attempt.expression)
            result.right = likeness is Likeness.SAME
            if likeness is Likeness.NOT_COMPARABLE:
                result.category = Category.KEY_NOT_UNDERSTOOD.value
            elif not result.right:
                result.category = self.category(likeness, attempt.answer, attempt.expression).value

    def category(self, likeness: Likeness, answer: Answer, made: Expression | None) -> Category:
        if likeness in _BY_LIKENESS:
            return _BY_LIKENESS[likeness]
        if self._value is None or not isinstance(answer, Quantity):
            return Category.WRONG_VALUE
        if self._diagnosis and made is not None:
            return self._diagnosis.category(made)
        is_typo = is_one_slip_apart(answer.value, self._value)
        return Category.KEY_TYPO if is_typo else Category.WRONG_VALUE

    def suspicion(self, conclusion: Conclusion, category: Category) -> float | None:
        if conclusion.solver == EXACT:
            return round(suspicion_by_rule(conclusion.confidence), 4)
        if not conclusion.is_calibrated:
            return None
        support = sum(
            share
            for other, share in conclusion.alternatives
            if self.likeness(other) is Likeness.SAME
        )
        return round(suspicion(Disagreement(conclusion, self._value, support, category)), 4)

    @cached_property
    def _value(self) -> Exact | None:
        return number_as_asked(self._answer, self._asked)

    @cached_property
    def _diagnosis(self) -> Diagnosis | None:
        value = self._value
        return None if value is None else Diagnosis(self._text, value, self._given_reference)


def _result(attempt: Attempt) -> SolverResult:
    if attempt.answer is None:
        return SolverResult(category=attempt.declined)
    expression = None if attempt.expression is None else render(attempt.expression)
    return SolverResult(json_value(attempt.answer), expression, attempt.confidence)
