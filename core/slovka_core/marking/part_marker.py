"""Marks the answers to one part of a problem."""

from slovka_core.answers.comparing import Likeness, compare
from slovka_core.answers.expressions import Expression
from slovka_core.answers.kinds import (
    Answer,
    Choice,
    Division,
    Listing,
    Name,
    Qualifier,
    Quantity,
    Spelling,
    Truth,
)
from slovka_core.answers.lining_up import Piece
from slovka_core.answers.remarks import compare_remarks
from slovka_core.knowledge.units import Unit, convert
from slovka_core.marking.marks import Judgement, Mark, SheetReading
from slovka_core.marking.mistakes import Mistake, Mistakes, is_slip
from slovka_core.numbers import simplify
from slovka_core.parts.asked import Asked

_UNREADABLE = Judgement(Mark.UNREADABLE)
_REMARKED_ON = (Truth, Name, Choice)
_NAMES_GROUPED = 20


class PartMarker:
    def __init__(
        self, piece: Piece, key: Answer, asked: Asked, expression: Expression | None
    ) -> None:
        self.key = key
        self.asked = asked.given(key)
        self._piece = piece
        self._expression = expression
        self._right = Judgement(Mark.RIGHT, None, SheetReading([key]))
        is_bare = isinstance(key, Quantity) and key == Quantity(key.value) and not piece.tolerance
        self._bare_key = key if isinstance(key, Quantity) and is_bare else None
        self._mistakes: Mistakes | None = None
        self._wrong_names: list[Name] = []

    def forget(self) -> None:
        """Lets go of what explains wrong answers, which is large."""
        self._mistakes = None

    def judge_number(self, value: int) -> Judgement | None:
        """The usual case, quickly: a bare number against a bare key. None for any other key."""
        if not (key := self._bare_key):
            return None
        if value == key.value:
            return self._right
        return Judgement(
            Mark.WRONG, self._explainer(key).explain(value), SheetReading([Quantity(value)])
        )

    def judge(self, piece: Piece) -> Judgement:
        if (answer := piece.answer) is None:
            return _UNREADABLE
        # A spreadsheet rounds 1/3, and that is forgiven; a margin of the pupil's own is not.
        is_rounded = piece.tolerance and "±" not in piece.text and "+" not in piece.text
        tolerance = self._piece.tolerance or (piece.tolerance if is_rounded else 0)
        likeness = compare(self.key, answer, self.asked, tolerance)
        if likeness is Likeness.SAME:
            return self._judge_the_rest(piece, answer)
        if likeness is Likeness.NOT_COMPARABLE and not self._is_incomplete(answer):
            is_remark = isinstance(self.key, Name) and self.asked.phrasing.kind is Quantity
            return Judgement(Mark.NO_KEY) if is_remark else _UNREADABLE  # the key is "viz obrázek"
        answer = self._respelled(answer) if likeness is not Likeness.UNIT else answer
        category = self._category(likeness, answer)
        return Judgement(Mark.WRONG, category, SheetReading([answer]), self._items(answer))

    def _judge_the_rest(self, piece: Piece, answer: Answer) -> Judgement:
        """The result is right, but the working or a remark may not be."""
        if piece.false_equation and piece.text != self._piece.text:
            return Judgement(Mark.WRONG, Mistake.FALSE_WORKING, SheetReading([Name(piece.text)]))
        if isinstance(self.key, _REMARKED_ON):
            match compare_remarks(self._piece.text, piece.text, self.asked):
                case Likeness.NOT_COMPARABLE:
                    return _UNREADABLE
                case likeness if likeness.differs:
                    return Judgement(
                        Mark.WRONG, Mistake.FALSE_WORKING, SheetReading([Name(piece.text)])
                    )
        elif isinstance(answer, Division) and isinstance(self.key, Quantity):
            # Asked how many boxes are full, a pupil may add what is left over.
            is_true = not answer.remainder or self._explainer(self.key).is_division(answer)
            if not is_true:
                return Judgement(Mark.WRONG, Mistake.WRONG_REMAINDER, SheetReading([answer]))
        return self._right

    def _is_incomplete(self, answer: Answer) -> bool:
        """Too few or too many items, or digits where words are wanted."""
        if isinstance(self.key, Listing):
            items = answer.items if isinstance(answer, Listing) else [answer]
            is_alike = {*map(type, items)} <= {*map(type, self.key.items)} - {Name}
            return is_alike and len(items) < len(self.key.items)
        return isinstance(self.key, Spelling) and isinstance(answer, Quantity)

    def _items(self, answer: Answer) -> tuple[Mark, ...]:
        """Each of a row of results earns its credit. An order is right or wrong as a whole."""
        key = self.key
        if not isinstance(key, Listing) or not isinstance(answer, Listing) or not key.is_ordered:
            return ()
        if len(key.items) != len(answer.items) or self.asked.phrasing.kind is Listing:
            return ()
        return tuple(
            Mark.RIGHT if compare(*pair, self.asked.of_item(index)) is Likeness.SAME else Mark.WRONG
            for index, pair in enumerate(zip(key.items, answer.items, strict=True))
        )

    def _respelled(self, answer: Answer) -> Answer:
        """As the key is spelled, or as the first pupil with this answer spelled it."""
        if isinstance(answer, Quantity) and isinstance(self.key, Quantity):
            if answer.unit is None and answer.qualifier is Qualifier.NONE:
                is_plain = self.key.unit is None or self.key.unit == self.asked.unit
                return Quantity(answer.value, self.key.unit if is_plain else self.asked.unit)
            return self._in_keys_unit(answer, self.key)
        if isinstance(answer, Name):
            for other in self._wrong_names[:_NAMES_GROUPED]:
                if compare(other, answer, self.asked) is Likeness.SAME:
                    return other
            self._wrong_names.append(answer)
        return answer

    def _in_keys_unit(self, answer: Quantity, key: Quantity) -> Quantity:
        is_wording = answer.qualifier in (self.asked.phrasing.qualifier, Qualifier.BY)
        qualifier = Qualifier.NONE if is_wording and answer.value != key.value else answer.qualifier
        into = key.unit or self.asked.unit or answer.unit
        if (converted := _converted(answer, into)) is None:
            return Quantity(answer.value, answer.unit, qualifier)
        return Quantity(converted.value, key.unit, qualifier)

    def _category(self, likeness: Likeness, answer: Answer) -> Mistake | None:
        if likeness is Likeness.UNIT:
            return Mistake.WRONG_UNIT
        match self.key, answer:
            case Division(), Quantity() if likeness is Likeness.REMAINDER:
                return Mistake.WRONG_STEPS
            case _ if likeness is Likeness.REMAINDER:
                return Mistake.WRONG_REMAINDER
            case Division(quotient), Division(value):
                return Mistake.SLIP if is_slip(value, quotient) else None
            case Quantity() as key, Quantity() as given if key.value != given.value:
                return self._explainer(key).explain(self._as_in_story(given).value)
        return None

    def _as_in_story(self, quantity: Quantity) -> Quantity:
        return _converted(quantity, self.asked.unit) or quantity

    def _explainer(self, key: Quantity) -> Mistakes:
        if self._mistakes is None:
            text = self.asked.phrasing.part.text
            self._mistakes = Mistakes(text, self._as_in_story(key).value, self._expression)
        return self._mistakes


def _converted(quantity: Quantity, into: Unit | None) -> Quantity | None:
    if not quantity.unit or not into or quantity.unit.dimension != into.dimension:
        return None
    return Quantity(simplify(convert(quantity.value, quantity.unit, into)), into)
