"""Moodle's questions, whichever file they came in, and the exercises among them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from slovka_core.answers.keys import UnreadableKeyError, read_key
from slovka_core.czech.text import digest, plain
from slovka_core.exercise import Column, Exercise
from slovka_core.messages import Message, message
from slovka_producer.readers.bank import Bank
from slovka_producer.readers.notes import Occurrences, quoted
from slovka_producer.readers.origin import Origin

NUMBER = r"[-+]?(?:[0-9]{1,40}(?:\.[0-9]{1,40})?|\.[0-9]{1,40})(?:[eE][-+]?[0-9]{1,2})?"
GAP = "_____"
_COLUMNS = (
    Column("id", "id"),
    Column("text", "text"),
    Column("key", "key"),
    Column("tolerance", "tolerance"),
    *(Column(name, "extra") for name in ("unit", "other answers", "type", "name", "category")),
)
_FULL_MARKS = 99.9
_WITH_KEYS = ("numerical", "shortanswer", "multichoice", "cloze")


class MoodleAnswer(NamedTuple):
    text: str
    percent: float
    tolerance: str = ""


@dataclass(frozen=True, slots=True)
class MoodleQuestion:
    row: int
    type: str  # Moodle's name for it, `category` (whose path is the text) or `unreadable`
    text: str
    name: str = ""
    answers: tuple[MoodleAnswer, ...] = ()
    is_numerical: bool = False  # its key is meant as a number, whatever it says
    id_number: str = ""
    unit: str = ""
    remark: Message | None = None  # why it is unreadable, or else what its author should know


def quiz_bank(questions: Iterable[MoodleQuestion], origin: Origin) -> Bank:
    types: Counter[str] = Counter()
    notes: list[Message] = []
    return Bank(list(_COLUMNS), _exercises(questions, types, notes), [origin], notes, types)


def czech_number(written: str) -> str:
    """Moodle's `1.125` is a decimal, whereas a Czech key would mean 1125 by it."""
    if not re.fullmatch(NUMBER, written := written.strip()):
        return written
    digits = format(Decimal(written), "f")
    return (digits.rstrip("0").rstrip(".") if "." in digits else digits).replace(".", ",")


def stem(text: str, markup: str) -> str:
    if markup.startswith("plain"):
        return text.strip()
    return plain(text.replace("**", "") if markup == "markdown" else text)


def with_gap(before: str, after: str) -> str:
    """A box that merely follows a finished question is no part of its text."""
    is_finished = plain(before).endswith(("?", ".", "!"))
    return before if is_finished and not re.search(r"\w", plain(after)) else before + GAP + after


def weighted(option: str, percent: float) -> tuple[float, str]:
    """Splits `%50%12` into its weight and the rest; without a weight, it has `percent`."""
    if match := re.match(r"\s*%(-?[0-9]{1,3}(?:[.,][0-9]+)?)%", option):
        return float(match[1].replace(",", ".")), option[match.end() :]
    return percent, option


def _exercises(
    questions: Iterable[MoodleQuestion], types: Counter[str], notes: list[Message]
) -> Iterator[Exercise]:
    tallies: defaultdict[tuple[str, str], Occurrences] = defaultdict(Occurrences)
    names: set[int] = set()
    category = ""
    for question in questions:
        types[question.type] += 1
        if question.type == "category":
            category = re.sub(r"^\$\w+\$/?(?:top(?:/|$))?", "", question.text.strip())
            continue
        if question.type == "unreadable":
            yield Exercise(
                question.row, str(question.row), question.text, unreadable=question.remark
            )
            continue
        key = _key(question)
        name = quoted([question.name or question.text])
        label = message("files.named_row", row=question.row, name=name)
        if key is None and not question.is_numerical:
            tallies[_reason_to_skip(question), question.type].add(label)
            continue
        if remark := question.remark if key else message("files.no_full_marks"):
            tallies[remark.code, question.type].add(label)
        yield _exercise(question, _unique_id(question, names), key, category)
    for (code, kind), tally in tallies.items():
        notes += tally.note(message(code, type=kind))


def _key(question: MoodleQuestion) -> MoodleAnswer | None:
    right = [answer for answer in question.answers if answer.percent >= _FULL_MARKS]
    numeric = next((answer for answer in right if _is_number(answer.text, question.text)), None)
    return numeric or (right[0] if right and question.is_numerical else None)


def _is_number(written: str, text: str) -> bool:
    try:
        return read_key(written, text) is not None
    except UnreadableKeyError:
        return False


def _reason_to_skip(question: MoodleQuestion) -> str:
    return "files.keyless_questions" if question.type in _WITH_KEYS else "files.skipped_questions"


def _unique_id(question: MoodleQuestion, names: set[int]) -> str:
    """Moodle lets names repeat, so a repeat is no fault of the bank."""
    if question.id_number:
        return question.id_number
    name = question.name or str(question.row)
    if (seen := digest(name)) in names:
        return f"{name} (row {question.row})"
    names.add(seen)
    return name


def _exercise(
    question: MoodleQuestion, id_: str, key: MoodleAnswer | None, category: str
) -> Exercise:
    others = (answer for answer in question.answers if answer is not key)
    extra = {
        "unit": question.unit,
        "other answers": "; ".join(f"{other.text} ({other.percent:g} %)" for other in others),
        "type": question.type,
        "name": question.name,
        "category": category,
    }
    return Exercise(
        question.row,
        id_,
        question.text,
        key.text if key else "",
        tolerance_text=key.tolerance if key and key.tolerance != "0" else "",
        extra={name: cell for name, cell in extra.items() if cell},
    )
