"""Marks what a pupil wrote against the bank's key. No solver has a say."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from operator import attrgetter

from slovka_core.answers.comparing import Likeness, compare
from slovka_core.answers.expressions import Expression
from slovka_core.answers.kinds import Listing, Sign
from slovka_core.answers.lining_up import Piece, line_up
from slovka_core.czech.text import plain
from slovka_core.errors import UnreadableError
from slovka_core.exercise import Exercise
from slovka_core.grading.validation import asked_in, check
from slovka_core.limits import MAX_DIGITS
from slovka_core.marking.marks import Judgement, Mark, SheetReading
from slovka_core.marking.part_marker import PartMarker
from slovka_core.parts.asked import Asked, asked_by
from slovka_core.parts.part import Part

NO_KEY = Judgement(Mark.NO_KEY)
UNREADABLE = Judgement(Mark.UNREADABLE)
_BLANK = Judgement(Mark.BLANK)
_DASHES = ("-", "–", "—")  # how Moodle and teachers write "no answer"


class Marker:
    """Marks the answers to one problem."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        asked = asked_in(exercise.text)
        keys, expression, self.fault = check(exercise, asked)
        reference = None if self.fault else expression
        usable = (_Key(key, asked, reference) for key in keys if any(key))
        self._keys = [key for key in usable if key.has_answer]

    @property
    def has_key(self) -> bool:
        return bool(self._keys)

    @property
    def key_text(self) -> str:
        """In the spelling that pupils' answers are shown in."""
        return str(self._keys[0].reading) if self._keys else self.exercise.key_text

    def judge(self, answers: Iterable[str]) -> dict[str, Judgement]:
        """By answer. Give all at once: what explains the wrong ones is worked out and let go."""
        if not self._keys:
            return dict.fromkeys(answers, NO_KEY)
        judge = self._best if self._keys[1:] else self._keys[0].judge
        judged = {written: judge(written) for written in dict.fromkeys(answers)}
        for key in self._keys:
            key.forget()
        return judged

    def _best(self, written: str) -> Judgement:
        return max((key.judge(written) for key in self._keys), key=attrgetter("credit"))


class _Key:
    """One of a problem's keys, with a marker for each part that it answers."""

    def __init__(
        self, pieces: Sequence[Piece | None], asked: Sequence[Asked], expression: Expression | None
    ) -> None:
        if pieces[1:] and pieces[0] and all(p == Piece(pieces[0].text, None) for p in pieces):
            # Which number belongs to which part is not known, so the key counts as one listing.
            asked = [asked_by(Part(asked[-1].phrasing.part.text, ""))]
            whole, pieces = pieces[0].text, [None]
            with suppress(UnreadableError):
                pieces = line_up(whole, asked)
        self._parts = [
            PartMarker(piece, piece.answer, one, expression) if piece and piece.answer else None
            for piece, one in zip(pieces, asked, strict=True)
        ]
        self._asked = [
            part.asked if part else one for part, one in zip(self._parts, asked, strict=True)
        ]
        self._only = self._parts[0] if len(self._parts) == 1 else None
        self.has_answer = any(self._parts)
        self.reading = SheetReading(part.key if part else None for part in self._parts)

    def forget(self) -> None:
        for part in filter(None, self._parts):
            part.forget()

    def judge(self, written: str) -> Judgement:
        is_digits = written.isdecimal() and len(written) <= MAX_DIGITS
        if is_digits and self._only and (judgement := self._only.judge_number(int(written))):
            return judgement
        if not written or (written.strip() in _DASHES and not self._is_operator):
            return _BLANK
        try:
            pieces = line_up(written, self._asked)
        except UnreadableError:
            return UNREADABLE
        if self._only:
            return self._only.judge(pieces[0]) if pieces[0] else _BLANK
        if not any(pieces):
            return _BLANK
        if not any(piece and piece.answer for piece in pieces):
            pieces = self._some_parts(plain(written)) or pieces
        return _combined(
            [
                NO_KEY if not part else part.judge(piece) if piece else _BLANK
                for part, piece in zip(self._parts, pieces, strict=True)
            ]
        )

    @property
    def _is_operator(self) -> bool:
        return any(isinstance(key, Sign) and key.symbol not in "<>=" for key in self.reading)

    def _some_parts(self, text: str) -> list[Piece | None] | None:
        """Fewer answers than parts: each goes to the next part that it fits, else to the next."""
        piece = None
        with suppress(UnreadableError):
            [piece] = line_up(text, [self._asked[-1].of_item()])
        if not piece or not piece.answer:
            return None
        answers = piece.answer.items if isinstance(piece.answer, Listing) else (piece.answer,)
        if (spare := len(self._parts) - len(answers)) <= 0:
            return None
        pieces: list[Piece | None] = []
        for answer in answers:
            fits = [
                bool(part and compare(part.key, answer, part.asked) is Likeness.SAME)
                for part in self._parts[len(pieces) :][: spare + 1]
            ]
            skipped = fits.index(True) if any(fits) else 0
            pieces += [*[None] * skipped, Piece(str(answer), answer)]
            spare -= skipped
        return pieces + [None] * spare


def _combined(parts: list[Judgement]) -> Judgement:
    marks = tuple(mark for part in parts for mark in part.parts or (part.mark,))
    given = set(marks) - {Mark.NO_KEY}
    if len(given) == 1:
        [mark] = given
    elif Mark.UNREADABLE in given and Mark.WRONG not in given:
        mark = Mark.UNREADABLE
    else:
        mark = Mark.WRONG
    if mark not in (Mark.RIGHT, Mark.WRONG):
        return Judgement(mark, parts=marks if len(given) > 1 else ())
    category = next((part.category for part in parts if part.category), None)
    reading = SheetReading(part.reading[0] if part.reading else None for part in parts)
    return Judgement(mark, category, reading, marks)
