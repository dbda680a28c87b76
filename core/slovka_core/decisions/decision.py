"""A decision, and the exercises that it holds for."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from slovka_core.exercise import PICTURE, Exercise
from slovka_core.grading.results import Outcome, PartOutcome
from slovka_core.grading.validation import text_identity
from slovka_core.grading.verdicts import Verdict

TO_FIX = (Verdict.KEY_SUSPECT, Verdict.INVALID)
_DIFFERING = (Verdict.KEY_SUSPECT, Verdict.DISAGREES)


class Ruling(StrEnum):
    CORRECTED = "corrected"  # the key is wrong, and the decision has the right one
    KEPT = "kept"  # the key is right
    REWRITE = "rewrite"  # the text needs work


@dataclass(frozen=True, slots=True)
class EditorDecision:
    ruling: Ruling
    author: str
    decided_at: float  # Unix time
    key: str | None = None  # the whole corrected key, in the old one's style
    note: str = ""


class Subject(NamedTuple):
    """What a decision is tied to. It holds wherever in the bank this text has this key."""

    text_hash: int
    key_text: str
    only_for: str  # the one row meant, where equal texts need not be equal exercises


class Reviewed(NamedTuple):
    position: int  # in its bank's version, from 0
    exercise: Exercise
    outcome: Outcome | None  # None until it is graded
    decision: EditorDecision | None

    @property
    def is_kept(self) -> bool:
        return self.decision is not None and self.decision.ruling is Ruling.KEPT

    @property
    def is_to_fix(self) -> bool:
        """By the editor's word, or else by Slovka's."""
        if self.decision:
            return not self.is_kept
        return self.outcome is not None and self.outcome.verdict in TO_FIX


def subject_of(exercise: Exercise) -> Subject:
    is_told_by_text = exercise.text.strip() and PICTURE not in exercise.text
    return Subject(
        text_identity(exercise.text),
        exercise.key_text or exercise.expression_text,
        "" if is_told_by_text else f"{exercise.file}/{exercise.sheet}/{exercise.id}",
    )


def differing_parts(outcome: Outcome) -> dict[int, PartOutcome]:
    """By their index."""
    return {at: part for at, part in enumerate(outcome.parts) if part.verdict in _DIFFERING}
