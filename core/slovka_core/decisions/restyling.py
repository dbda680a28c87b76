"""Writes a right answer into a wrong key, keeping the key's unit, sentence and other parts.

Each rewriting is a guess, taken only if the key reader gets the right answer back from it.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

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
from slovka_core.answers.numbers import write_number
from slovka_core.decisions.decision import differing_parts
from slovka_core.errors import SlovkaError, UnreadableError
from slovka_core.exercise import Exercise
from slovka_core.grading.results import Outcome
from slovka_core.grading.validation import Key, asked_in
from slovka_core.grading.verdicts import Verdict
from slovka_core.messages import message
from slovka_core.parts.asked import Asked

_NUMBER = re.compile(
    r"(?<![\w.,])(?:(?<![0-9)] )[-−–])?[0-9]+(?:[ \u00a0][0-9]{3}(?![0-9]))*(?:[.,/][0-9]+)?"
)
_OPERATION = re.compile(r"[0-9)] ?[-–+·×*x:] ?[0-9(]|[0-9] \. [0-9]")
_LONE_LETTER = re.compile(r"(\W*)([a-zA-Z])(\W*)")


def corrected_key(exercise: Exercise, typed: str, outcome: Outcome | None = None) -> str:
    """Of several parts, `typed` gives all, those that it labels, or the one that differs."""
    asked = asked_in(exercise.text)
    typed = typed.strip()
    if not typed.replace("\n", "").replace("\u00a0", "").isprintable():
        raise SlovkaError(message("decisions.unprintable_key"))
    doubted = list(differing_parts(outcome)) if outcome and len(outcome.parts) == len(asked) else []
    try:
        right = line_up(typed, asked)
        if len(asked) > 1 and len(doubted) == 1 and _is_one_answer(typed, right):
            [lone] = line_up(typed, [asked[doubted[0]]])
            right = [lone if at in doubted else None for at in range(len(asked))]
    except UnreadableError as error:
        raise SlovkaError(message("row.key_unreadable", reason=error.reason)) from None
    if not _is_understood(right) or any(map(_is_mere_words, right, asked)):
        name = "decisions.unclear_key" if len(asked) == 1 else "decisions.unclear_parts"
        raise SlovkaError(message(name, key=typed, count=len(asked)))
    if false := next((p.false_equation for p in right if p and p.false_equation), None):
        raise SlovkaError(message("decisions.false_equation", equation=false))
    for piece, one in zip(right, asked, strict=True):
        if piece and piece.answer and one.options and not _option_for(piece.answer, one):
            raise SlovkaError(message("decisions.no_such_option", key=piece.text))
    return _merged(exercise.key_text, right, asked) or typed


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


def _is_one_answer(typed: str, pieces: Key) -> bool:
    return all(piece.text == typed for piece in pieces if piece)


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
    texts = [
        _restyled(piece.text, piece, new, one) if piece and new else final.text if final else ""
        for piece, new, final, one in zip(old, right, wanted, asked, strict=True)
    ]
    labels = [one.phrasing.part.label or chr(ord("a") + at) for at, one in enumerate(asked)]
    labelled = "; ".join(f"{x}) {text}" for x, text in zip(labels, texts, strict=True) if text)
    guesses = [_spliced(key, old, texts), labelled, "; ".join(texts)]
    return next((guess for guess in guesses if _gives(guess, wanted, asked)), None)


def _spliced(key: str, old: Key, texts: Sequence[str]) -> str:
    position = 0
    for piece, text in zip(old, texts, strict=True):
        if piece is None:
            continue
        # Not inside a longer number, and not the `1` of the label `1)`.
        alone = re.compile(rf"(?<!\w){re.escape(piece.text)}(?![\w)]|,[0-9])")
        if found := alone.search(key, position):
            key = key[: found.start()] + text + key[found.end() :]
            position = found.start() + len(text)
    return key


def _restyled(key: str, old: Piece | None, right: Piece, asked: Asked) -> str:
    if old is None or old.answer is None or right.answer is None:
        return right.text
    is_plain = _NUMBER.fullmatch(right.text) or right.text == str(right.answer)
    if asked.options:
        guesses = _as_choice(key, old.answer, right.answer, asked)
    elif is_plain and isinstance(old.answer, Quantity) and isinstance(right.answer, Quantity):
        guesses = _with_number(key, old.answer, right.answer, asked)
    else:
        return key if is_plain and _is_same(old, right, asked) else right.text
    return next((guess for guess in guesses if _gives(guess, [right], [asked])), right.text)


def _with_number(key: str, old: Quantity, right: Quantity, asked: Asked) -> Iterator[str]:
    """The key with its result replaced; failing that, the result alone with a unit."""
    if "=" in key or not _OPERATION.search(key):  # else its working would go stale unseen
        numbers = list(_NUMBER.finditer(key))
        results = [found for found in numbers if _value(found[0], asked) == Quantity(old.value)]
        for chosen in (results, results[-1:], results[:1]):
            for keeps_signs in (True, False):
                guess = key
                for found in reversed(chosen):
                    number = _spelled(right, found[0] if keeps_signs else "")
                    guess = guess[: found.start()] + number + guess[found.end() :]
                yield guess
    if old.unit:
        yield str(Quantity(right.value, right.unit or asked.unit or old.unit))


def _value(number: str, asked: Asked) -> Answer | None:
    [piece] = _read(number, [asked])
    return Quantity(piece.answer.value) if piece and isinstance(piece.answer, Quantity) else None


def _spelled(right: Quantity, model: str) -> str:
    """With the decimal sign, the thousands space or the fraction bar of `model`."""
    if "/" in model:
        return str(right.value)
    whole, comma, decimals = write_number(right.value).partition(",")
    if (space := re.search(r"\s", model)) and whole.isdecimal():
        whole = f"{int(whole):,}".replace(",", space[0])
    return whole + (comma and ("." if "." in model else ",")) + decimals


def _as_choice(key: str, old: Answer, right: Answer, asked: Asked) -> Iterator[str]:
    if (choice := _option_for(right, asked)) is None:
        return
    if lone := _LONE_LETTER.fullmatch(key):
        yield lone[1] + (choice.letter.lower() if lone[2].islower() else choice.letter) + lone[3]
    elif isinstance(old, Choice) and key.upper().startswith(f"{old.letter})"):
        yield f"{choice.letter.lower() if key[0].islower() else choice.letter}) {choice.option}"
    else:
        yield choice.option


def _option_for(answer: Answer, asked: Asked) -> Choice | None:
    choices = (Choice(option.letter, option.text) for option in asked.options)
    return next((one for one in choices if compare(one, answer, asked) is Likeness.SAME), None)
