"""Moodle's questions, whichever file they came in, and the exercises among them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from slovka_core.czech.text import digest
from slovka_core.exercise import Column, Exercise
from slovka_core.messages import Message, message
from slovka_producer.readers.bank import Bank
from slovka_producer.readers.choices import lettered
from slovka_producer.readers.notes import Occurrences, quoted
from slovka_producer.readers.origin import Origin
from slovka_producer.readers.words import asks, has_digit

NUMBER = r"[-+]?(?:[0-9]{1,40}(?:\.[0-9]{1,40})?|\.[0-9]{1,40})(?:[eE][-+]?[0-9]{1,2})?"
TRUTH = {True: "ano", False: "ne"}
_COLUMNS = (
    Column("id", "id"),
    Column("text", "text"),
    Column("key", "key"),
    Column("tolerance", "tolerance"),
    *(Column(name, "extra") for name in ("unit", "other answers", "type", "name", "category")),
)
_FULL_MARKS = 99.9
_WITH_KEYS = ("numerical", "shortanswer", "multichoice", "truefalse", "cloze")
_MAX_KEYS = 20
_MAX_SKIPPED = 2000  # that are named one by one


class MoodleAnswer(NamedTuple):
    text: str
    percent: float
    tolerance: str = ""

    @property
    def margin(self) -> str:
        return "" if self.tolerance == "0" else self.tolerance

    @property
    def with_margin(self) -> str:
        return f"{self.text} ± {self.margin}" if self.margin else self.text


class MoodleUnit(NamedTuple):
    name: str
    multiplier: Decimal  # how many of it make one of the unit that the answers are in


@dataclass(frozen=True, slots=True)
class MoodleQuestion:
    row: int
    type: str  # Moodle's name for it, `category` (whose path is the text) or `unreadable`
    text: str
    name: str = ""
    answers: tuple[MoodleAnswer, ...] = ()
    is_numerical: bool = False  # its key is meant as a number, whatever it says
    id_number: str = ""
    units: tuple[MoodleUnit, ...] = ()
    remark: Message | None = None  # why it is unreadable, or else what its author should know


def quiz_bank(questions: Iterable[MoodleQuestion], origin: Origin) -> Bank:
    types: Counter[str] = Counter()
    notes: list[Message] = []
    skipped: list[Message] = []
    exercises = _exercises(questions, types, notes, skipped)
    return Bank(list(_COLUMNS), exercises, [origin], notes, types, skipped=skipped)


def czech_number(written: str) -> str:
    """Moodle's `1.125` is a decimal, whereas a Czech key would mean 1125 by it."""
    if not re.fullmatch(NUMBER, written := written.strip()):
        return written
    return _in_czech(Decimal(written))


def _in_czech(number: Decimal) -> str:
    digits = format(number, "f")
    return (digits.rstrip("0").rstrip(".") if "." in digits else digits).replace(".", ",")


def as_decimal(written: str) -> Decimal | None:
    written = written.strip().replace(",", ".")
    return Decimal(written) if re.fullmatch(NUMBER, written) else None


def weighted(option: str, percent: float) -> tuple[float, str]:
    """Splits `%50%12` into its weight and the rest; without a weight, it has `percent`."""
    if match := re.match(r"\s*%(-?[0-9]{1,3}(?:[.,][0-9]+)?)%", option):
        return float(match[1].replace(",", ".")), option[match.end() :]
    return percent, option


def right_answers(answers: Iterable[MoodleAnswer]) -> list[MoodleAnswer]:
    """Those in digits come first. A lone `*` stands for any answer, and is no key."""
    right = [a for a in answers if a.percent >= _FULL_MARKS and a.text.strip("* ")]
    return sorted(right, key=lambda answer: not has_digit(answer.text))


def _exercises(
    questions: Iterable[MoodleQuestion],
    types: Counter[str],
    notes: list[Message],
    skipped: list[Message],
) -> Iterator[Exercise]:
    tallies: defaultdict[tuple[str, str], Occurrences] = defaultdict(Occurrences)
    names: set[int] = set()
    category = ""
    for question in questions:
        row = question.row
        types[question.type] += 1
        if question.type == "category":
            category = re.sub(r"^\$\w+\$/?(?:top(?:/|$))?", "", question.text.strip())
            continue
        if question.type == "unreadable":
            id_ = question.id_number or str(row)
            yield Exercise(row, id_, question.text, unreadable=question.remark)
            continue
        right = right_answers(question.answers)
        label = message("files.named_row", row=row, name=quoted([question.name or question.text]))
        if not (question.is_numerical or (right and _is_maths(question))):
            reason = "keyless_questions" if question.type in _WITH_KEYS else "skipped_questions"
            tallies[f"files.{reason}", question.type].add(label)
            if len(skipped) < _MAX_SKIPPED:
                skipped.append(message("review.skipped", question=label, type=question.type))
            continue
        if remark := question.remark if right else message("files.no_full_marks"):
            tallies[remark.code, ""].add(label)
        yield _exercise(question, _unique_id(question, names), right, category)
    for (code, kind), tally in tallies.items():
        notes += tally.note(message(code, type=kind))


def _is_maths(question: MoodleQuestion) -> bool:
    texts = (question.text, *(answer.text for answer in question.answers))
    return any(map(has_digit, texts)) or asks(re.sub("[?_]", "", question.text))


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
    question: MoodleQuestion, id_: str, right: list[MoodleAnswer], category: str
) -> Exercise:
    others = (answer for answer in question.answers if answer not in right[:1])
    extra = {
        "unit": question.units[0].name if question.units else "",
        "other answers": "; ".join(f"{other.text} ({other.percent:g} %)" for other in others),
        "type": question.type,
        "name": question.name,
        "category": category,
    }
    text = question.text
    if question.type == "multichoice":
        text += " " + lettered(answer.text for answer in question.answers)
    units = question.units[:_MAX_KEYS]
    keys = [key for answer in right[:_MAX_KEYS] for key in _in_units(answer, units)]
    return Exercise(
        question.row,
        id_,
        text,
        keys[0].text if keys else "",
        tolerance_text=keys[0].margin if keys else "",
        extra={name: cell for name, cell in extra.items() if cell},
        other_keys=tuple(dict.fromkeys(key.with_margin for key in keys[1:])),
    )


def _in_units(answer: MoodleAnswer, units: tuple[MoodleUnit, ...]) -> list[MoodleAnswer]:
    value, margin = as_decimal(answer.text), as_decimal(answer.tolerance) or Decimal(0)
    if value is None or not units:
        return [answer]
    return [
        MoodleAnswer(f"{_in_czech(value * times)} {name}", 100, _in_czech(margin * times))
        for name, times in units
    ]
