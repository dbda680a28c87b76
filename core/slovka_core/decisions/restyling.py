"""Writes a right answer into a wrong key, keeping the key's unit, sentence and other parts.

Each rewriting is a guess, taken only if the key reader gets the right answer back from it.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import reduce

from slovka_core.answers.comparing import Likeness, compare
from slovka_core.answers.kinds import (
    Answer,
    Choice,
    Division,
    Name,
    Quantity,
    Sign,
    TimeOfDay,
    Truth,
)
from slovka_core.answers.lining_up import Piece, line_up
from slovka_core.decisions.decision import differing_parts
from slovka_core.decisions.spellings import as_choice, in_style_of
from slovka_core.errors import SlovkaError, UnreadableError
from slovka_core.exercise import Exercise
from slovka_core.grading.results import Outcome
from slovka_core.grading.validation import Key, asked_in
from slovka_core.grading.verdicts import Verdict
from slovka_core.messages import message
from slovka_core.parts.asked import Asked

# A piece holds its stretch of the key in plain signs.
_AS_WRITTEN = {" ": r"\s++", "-": "[-−–]", "2": "[2²]", "3": "[3³]"}
_LABEL = re.compile(r"(?<![^\s;,])([a-z])\) *")
_WORD = re.compile(r"[^\W0-9]{2}|=")


def corrected_key(exercise: Exercise, typed: str, outcome: Outcome | None = None) -> str:
    """Of several parts, `typed` gives all, those that it labels, or the one that differs."""
    asked, typed = asked_in(exercise.text), typed.strip()
    doubted = list(differing_parts(outcome)) if outcome and len(outcome.parts) == len(asked) else []
    right = _read_typed(typed, asked, doubted)
    pieces = [piece for piece in right if piece]
    is_whole = len(pieces) == len(asked)
    around = reduce(lambda rest, piece: rest.replace(piece.text, "", 1), pieces, typed)
    if is_whole and asked[1:] and (_WORD.search(around) or not all(map(_is_plain, pieces))):
        return typed  # the editor has worded the whole key anew
    if not (key := _merged(exercise.key_text, right, asked)) and not is_whole:
        raise SlovkaError(message("decisions.whole_key_needed"))
    return key or typed


def suggested_key(exercise: Exercise, outcome: Outcome) -> str | None:
    """The key with Slovka's answer in each part that differs. None if it has no such answer."""
    asked = asked_in(exercise.text)
    answers = [part.answer_text for part in outcome.parts] or [outcome.answer_text]
    if outcome.verdict is Verdict.AGREES or len(answers) != len(asked):
        return None
    if differing := differing_parts(outcome):
        # A part that is merely unconfirmed must not be changed along with a suspect one.
        gravest = {at for at, part in differing.items() if part.verdict is outcome.verdict}
        answers = [answer if at in gravest else None for at, answer in enumerate(answers)]
    right = [_read(answer or "", [one])[0] for answer, one in zip(answers, asked, strict=True)]
    key = _merged(exercise.key_text, right, asked) if _is_understood(right) else None
    return None if key == exercise.key_text else key


def says_the_same(exercise: Exercise, key: str) -> bool:
    """Whether the exercise's own key gives the answers that `key` does."""
    asked = asked_in(exercise.text)
    wanted = _read(key, asked)
    return exercise.key_text.strip() == key or (
        _is_understood(wanted) and _gives(exercise.key_text, wanted, asked)
    )


def _read_typed(typed: str, asked: Sequence[Asked], doubted: Sequence[int]) -> Key:
    if not typed.replace("\n", "").replace("\u00a0", "").isprintable():
        raise SlovkaError(message("decisions.unprintable_key"))
    try:
        right = line_up(typed, asked)
        if asked[1:] and (lone := _lone_part(typed, right, asked, doubted)):
            at, text = lone
            right = [line_up(text, [one])[0] if n == at else None for n, one in enumerate(asked)]
    except UnreadableError as error:
        raise SlovkaError(message("row.key_unreadable", reason=error.reason)) from None
    if not _is_understood(right) or any(map(_is_mere_words, right, asked)):
        name = "decisions.unclear_key" if len(asked) == 1 else "decisions.unclear_parts"
        raise SlovkaError(message(name, key=typed, count=len(asked)))
    for piece, one in zip(right, asked, strict=True):
        if piece and piece.false_equation:
            raise SlovkaError(message("decisions.false_equation", equation=piece.false_equation))
        if piece and piece.answer and one.options and not _option_for(piece.answer, one):
            raise SlovkaError(message("decisions.no_such_option", key=piece.text))
    return right


def _lone_part(
    typed: str, pieces: Key, asked: Sequence[Asked], doubted: Sequence[int]
) -> tuple[int, str] | None:
    """The one part that is meant, and its answer. In a text without labels, `b)` is part two."""
    labels = list(_LABEL.finditer(typed))
    if len(labels) == 1 and not any(one.phrasing.part.label or one.options for one in asked):
        at = ord(labels[0][1]) - ord("a")
        return (at, typed[labels[0].end() :]) if typed.startswith(labels[0][0]) else None
    is_one_answer = all(piece.text == typed for piece in pieces if piece)
    return (doubted[0], typed) if is_one_answer and len(doubted) == 1 else None


def _is_understood(pieces: Key) -> bool:
    return any(pieces) and all(piece.answer is not None for piece in pieces if piece)


def _is_mere_words(piece: Piece | None, asked: Asked) -> bool:
    is_name = piece is not None and isinstance(piece.answer, Name)
    return is_name and asked.kind in (Quantity, Division, TimeOfDay, Truth, Sign)


def _read(key: str, asked: Sequence[Asked]) -> Key:
    with suppress(UnreadableError):
        return line_up(key, asked)
    return [None] * len(asked)


def _is_same(piece: Piece | None, wanted: Piece | None, asked: Asked) -> bool:
    if not (piece and wanted and piece.answer and wanted.answer):
        return (piece and piece.text) == (wanted and wanted.text)
    return not piece.false_equation and compare(piece.answer, wanted.answer, asked) is Likeness.SAME


def _gives(key: str, wanted: Key, asked: Sequence[Asked]) -> bool:
    return all(map(_is_same, _read(key, asked), wanted, asked))


def _merged(key: str, right: Key, asked: Sequence[Asked]) -> str | None:
    old = _read(key, asked)
    if len(asked) == 1:
        return _restyled(key.strip(), old[0], right[0], asked[0]) if right[0] else None
    if all(piece and piece.answer is None for piece in old):  # its parts cannot be told apart
        old = [None] * len(asked)
    wanted = [new or piece for new, piece in zip(right, old, strict=True)]
    guesses = [_spliced(key, old, right, asked)]
    kept = [piece for piece, new in zip(old, right, strict=True) if piece and not new]
    if not any(map(_shares_sentence, kept)):
        labels = [one.phrasing.part.label or chr(ord("a") + at) for at, one in enumerate(asked)]
        texts = {label: piece.text for label, piece in zip(labels, wanted, strict=True) if piece}
        guesses.append("; ".join(f"{label}) {text}" for label, text in texts.items()))
        guesses.append("; ".join(piece.text for piece in wanted if piece))
    return next((guess for guess in guesses if _gives(guess, wanted, asked)), None)


def _shares_sentence(piece: Piece) -> bool:
    """The piece of `Eva má víc o 5` that names Eva is all of it, the 5 included."""
    return isinstance(piece.answer, Name | Truth) and any(map(str.isdecimal, piece.text))


def _spliced(key: str, old: Key, right: Key, asked: Sequence[Asked]) -> str:
    position = 0
    for piece, new, one in zip(old, right, asked, strict=True):
        if piece is None or (new is None and _shares_sentence(piece)):
            continue
        pattern = "".join(_AS_WRITTEN.get(sign, re.escape(sign)) for sign in piece.text)
        # Not inside a longer number, and not the `1` of the label `1)`.
        if found := re.compile(rf"(?<!\w){pattern}(?![\w)]|,[0-9])").search(key, position):
            text = _restyled(found[0], piece, new, one) if new else found[0]
            key = key[: found.start()] + text + key[found.end() :]
            position = found.start() + len(text)
    return key


def _restyled(key: str, old: Piece | None, right: Piece, asked: Asked) -> str:
    if old is None or old.answer is None or right.answer is None:
        return right.text
    if choice := _option_for(right.answer, asked):
        guesses = as_choice(key, old.answer, choice)
    elif _is_plain(right):
        guesses = in_style_of(key, old.answer, right.answer, asked)
    else:
        return right.text
    return next((guess for guess in guesses if _gives(guess, [right], [asked])), right.text)


def _is_plain(piece: Piece) -> bool:
    """It has no wording of its own to keep."""
    return piece.text == str(piece.answer) or not _WORD.search(piece.text)


def _option_for(answer: Answer, asked: Asked) -> Choice | None:
    choices = (Choice(option.letter, option.text) for option in asked.options)
    return next((one for one in choices if compare(one, answer, asked) is Likeness.SAME), None)
