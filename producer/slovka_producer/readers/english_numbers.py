"""`1,200` is 1.2 in Czech, and 1200 in a CSV that was saved with English number formats."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from slovka_core.exercise import Exercise
from slovka_core.messages import Message, message
from slovka_producer.readers.notes import Occurrences

_SAMPLE = 500
_GROUPED = re.compile(r"(?<![0-9,.])[1-9][0-9]{0,2}(?:,[0-9]{3})++(?:\.[0-9]++)?(?!,?[0-9])")
_THREE_DECIMALS = re.compile(r"(?<![0-9,.])([0-9]{1,3})\.([0-9]{3})(?![.,]?[0-9])")
_DECIMAL_COMMA = re.compile(r"(?<![0-9,])(?:0,[0-9]++|[0-9]++,(?![0-9]{3}\b)[0-9]++)(?!,[0-9])")
_DECIMAL_POINT = re.compile(r"[0-9]\.[0-9]{1,2}(?![0-9.])")
_LARGE = re.compile(r"[0-9]{3}")


def settle_numbers(
    exercises: Iterator[Exercise], delimiter: str, notes: list[Message]
) -> Iterator[Exercise]:
    """Rewrites English numbers the Czech way. Where the file does not tell, both readings count."""
    head = list(islice(exercises, _SAMPLE))
    keys = " | ".join(f"{row.key_text[:100]} | {row.tolerance_text[:100]}" for row in head)
    is_czech = bool(_DECIMAL_COMMA.search(keys))
    # Only a Czech spreadsheet separates with semicolons.
    if is_czech or (delimiter == ";" and not _is_english(keys)):
        return chain(head, exercises)
    texts = " | ".join(row.text[:2000] for row in head)
    return _rewritten(
        chain(head, exercises),
        is_english=_is_english(keys) or _is_english(texts),
        has_points=bool(_DECIMAL_POINT.search(keys)),
        in_texts=not _DECIMAL_COMMA.search(texts),
        notes=notes,
    )


def _is_english(text: str) -> bool:
    """`1,234.5` and `1,234,567` have no Czech reading."""
    return any("." in number or number.count(",") > 1 for number in _GROUPED.findall(text))


def _rewritten(
    exercises: Iterator[Exercise],
    is_english: bool,
    has_points: bool,
    in_texts: bool,
    notes: list[Message],
) -> Iterator[Exercise]:
    changed = Occurrences()
    for exercise in exercises:
        key, text = exercise.key_text, exercise.text
        if is_english:
            exercise.key_text = _THREE_DECIMALS.sub(r"\1,\2", _in_czech(key))
            exercise.text = _in_czech(text) if in_texts else text
            if (exercise.key_text, exercise.text) != (key, text):
                changed.add_row(exercise.row)
        elif "," in key and (thousands := _in_czech(key)) != key:
            changed.add_row(exercise.row)
            is_likelier = has_points or (_LARGE.search(text) and not _DECIMAL_COMMA.search(text))
            exercise.key_text, other = (thousands, key) if is_likelier else (key, thousands)
            exercise.other_keys += (other,)
        yield exercise
    notes += changed.note(
        message("files.english_numbers" if is_english else "files.ambiguous_numbers")
    )


def _in_czech(text: str) -> str:
    return _GROUPED.sub(lambda number: number[0].replace(",", " ").replace(".", ","), text)
