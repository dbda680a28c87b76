"""Predictions and solved parts as JSON, for the queue and for the cache."""

from collections.abc import Sequence
from typing import Any

import msgspec

from slovka_core.answers.expression_parser import parse_rendered
from slovka_core.answers.expressions import Expression, render
from slovka_core.answers.packing import pack_answer, unpack_answer
from slovka_core.answers.working import Working
from slovka_core.grading.predictions import Attempt, Conclusion, Prediction, SolvedPart
from slovka_core.grading.verdicts import Category
from slovka_core.parts.part import Part

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder().decode


def pack_predictions(predictions: Sequence[Prediction]) -> bytes:
    return _encode(
        [
            (_text(p.expression), p.confidence, p.declined, p.readings, p.signals, _pack(p.working))
            for p in predictions
        ]
    )


def unpack_predictions(packed: bytes) -> list[Prediction]:
    return [
        Prediction(
            _tree(text),
            share,
            declined,
            tuple(map(tuple, readings)),
            signals,
            working and _working(*working),
        )
        for text, share, declined, readings, signals, working in _decode(packed)
    ]


def pack_solved(solved: Sequence[SolvedPart]) -> str:
    """Without the parts themselves, which the text gives again."""
    fields = [
        (
            {name: _pack_attempt(attempt) for name, attempt in attempts.items()},
            conclusion and _pack_conclusion(conclusion),
            obstacle,
            untold,
        )
        for _, attempts, conclusion, obstacle, untold in solved
    ]
    return _encode(fields).decode()


def unpack_solved(packed: str, parts: Sequence[Part]) -> list[SolvedPart]:
    return [
        SolvedPart(
            part,
            {name: _attempt(*fields) for name, fields in attempts.items()},
            conclusion and _conclusion(*conclusion),
            obstacle and Category(obstacle),
            untold,
        )
        for part, (attempts, conclusion, obstacle, untold) in zip(
            parts, _decode(packed), strict=True
        )
    ]


def _text(expression: Expression | None) -> str | None:
    return None if expression is None else render(expression)


def _tree(text: str | None) -> Expression | None:
    return None if text is None else parse_rendered(text)


def _pack(working: Working | None) -> object:
    return working and (pack_answer(working.answer), working.steps, _text(working.expression))


def _working(answer: Any, steps: list[str], expression: str | None) -> Working:
    return Working(unpack_answer(answer), steps, _tree(expression))


def _pack_attempt(attempt: Attempt) -> object:
    answer, expression, confidence, declined = attempt
    return answer and pack_answer(answer), _text(expression), confidence, declined


def _attempt(
    answer: Any, text: str | None, confidence: float | None, declined: str | None
) -> Attempt:
    return Attempt(answer and unpack_answer(answer), _tree(text), confidence, declined)


def _pack_conclusion(conclusion: Conclusion) -> object:
    solver, working, confidence, is_calibrated, alternatives = conclusion
    others = [(pack_answer(answer), share) for answer, share in alternatives]
    return solver, _pack(working), confidence, is_calibrated, others


def _conclusion(
    solver: str, working: Any, confidence: float, is_calibrated: bool, others: list[Any]
) -> Conclusion:
    alternatives = tuple((unpack_answer(answer), share) for answer, share in others)
    return Conclusion(solver, _working(*working), confidence, is_calibrated, alternatives)
