"""Gathers a worksheet's paragraphs into exercises."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from slovka_core.exercise import PICTURE
from slovka_producer.readers.cells import join_lines
from slovka_producer.readers.notes import Occurrences, quoted
from slovka_producer.readers.word.blocks import WordParagraph, WordTable, block_text
from slovka_producer.readers.word.labels import (
    FURNITURE,
    NumberLabel,
    find_label,
    is_key_caption,
    is_open,
    is_ordinal,
    is_subitem,
    split_caption,
    split_key,
)
from slovka_producer.readers.word.results import cell_number
from slovka_producer.readers.words import PATTERNS, asks, has_digit, is_exercise

_LONGEST_LEAD = 2000  # each exercise below gets a copy
_BLANK = re.compile(r"__|…|\.{3}")
_SHOWS = re.compile(PATTERNS["shows"], re.I)
_WORD = re.compile(r"[^\W0-9_]{4}")


@dataclass(slots=True)
class ListItem:
    label: NumberLabel | None
    title: str  # the heading above it
    lead: str = ""  # an instruction or a story that it shares with its neighbours
    lines: list[str] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)
    is_asked: bool = False
    is_answered: bool = False  # since its last line
    is_struck: bool = False

    @property
    def text(self) -> str:
        return join_lines([self.lead, *self.lines])

    def add_key(self, key: str) -> None:
        """The answer that follows the working replaces it."""
        if key and not _BLANK.search(key):
            self.keys[len(self.keys) - bool(self.is_answered and self.keys) :] = [key]
        self.is_answered = True


@dataclass(slots=True)
class ListReader:
    """Takes a document's blocks in their order."""

    skipped: Occurrences
    is_numbered: bool  # otherwise each question ends an exercise
    items: list[ListItem] = field(default_factory=list)
    title: str = ""
    _current: ListItem | None = None
    _instruction: str = ""

    def add_table(self, table: WordTable) -> None:
        """One that only lays exercises out, or one with an exercise's data."""
        if any(is_exercise(cell) for row in table.rows for cell in row.cells):
            for paragraph in laid_out(table):
                self.add(paragraph)
        elif has_digit(text := block_text(table)):
            # Its blank cells are to be filled in, which a line of text cannot show.
            has_gaps = not all(cell for row in table.rows[1:] for cell in row.cells)
            self._add_data(f"{text} {PICTURE}" if has_gaps else text)

    def _add_data(self, text: str) -> None:
        """To the exercise above it, or else to those that follow."""
        if self._current:
            self._current.lines.append(text)
        else:
            self._instruction = join_lines([self._instruction, text])[-_LONGEST_LEAD:]

    def add(self, paragraph: WordParagraph) -> None:
        label = find_label(paragraph.text)
        if paragraph.is_heading and not (label and (label.style == "word" or asks(label.rest))):
            self.title, self._current = paragraph.text, None
            self._instruction = paragraph.text if is_open(paragraph.text) else ""
            return
        for line in paragraph.text.split("\n"):
            self._add_line(line.strip())
        if self._current and paragraph.key:
            self._current.add_key(paragraph.key)
        if self._current and paragraph.is_struck and not self._current.lines:
            self._current.is_struck = True

    def _add_line(self, line: str) -> None:
        label, item = find_label(line), self._current
        if label and self._starts_exercise(label):
            self._start(label)
            self._extend(label.rest)
            return
        caption = split_caption(line)[0]
        if not line.strip("_.… \t") or caption in FURNITURE:
            return
        if item and is_key_caption(caption):
            item.add_key(split_caption(line)[1])
        elif line == PICTURE and (item or self._instruction):  # otherwise it is a logo
            self._add_data(line)
        elif item and (label or is_subitem(line)):
            self._extend(line)
        elif line.endswith(":") and not (item and not item.is_asked):
            self._current, self._instruction = None, line
        elif (
            item and item.is_answered and not is_open(line) and (self.is_numbered or not item.keys)
        ):
            if has_digit(line):
                item.add_key(line)
            else:
                self._skip(line)
        elif item and (not item.is_asked or (self.is_numbered and is_exercise(line))):
            self._extend(line)
        elif not self.is_numbered and is_exercise(line):
            self._start(None)
            self._extend(line)
        elif self.is_numbered and not item and _leads(line):
            self._add_data(line)
        else:
            self._skip(line)

    def _starts_exercise(self, label: NumberLabel) -> bool:
        last = self.items[-1].label if self.items else None
        if is_ordinal(label) and label.rank[-1] != (last.rank[-1] + 1 if last else 1):
            return False
        if not (self._current and last) or "." in label.number:
            return True
        return label.style in (last.style, "word")

    def _start(self, label: NumberLabel | None) -> None:
        above = self._current
        if label and above and above.label and label.number.startswith(f"{above.label.number}."):
            self._instruction = self.items.pop().text  # 2. leads 2.1 and 2.2
        elif label and above and above.label and len(label.rank) < len(above.label.rank):
            self._instruction = ""
        self._current = ListItem(label, self.title, self._instruction[-_LONGEST_LEAD:])
        self.items.append(self._current)

    def _extend(self, line: str) -> None:
        if not (item := self._current) or not line:
            return
        text, key = split_key(line)
        if not item.lines and _stands_alone(text):
            item.lead = ""
        if text:
            item.lines.append(text)
            item.is_answered = False
            item.is_asked |= asks(text) and not text.endswith(":")
        if key is not None:
            item.add_key(key)

    def _skip(self, line: str) -> None:
        self.skipped.add(quoted([line]))


def _leads(line: str) -> bool:
    """A story or an order above the first of its exercises."""
    return line.endswith((".", "!")) and (
        has_digit(line) or is_open(line) or bool(_SHOWS.search(line))
    )


def _stands_alone(text: str) -> bool:
    """A story with its numbers and its question needs no instruction above it."""
    return is_open(text) and len(_WORD.findall(text)) > 3 and len(re.findall("[0-9]+", text)) > 1


def laid_out(table: WordTable) -> Iterator[WordParagraph]:
    """The rows of a headerless table: a number, an exercise and its key; or only exercises."""
    for row in table.rows:
        cells = [cell for cell in row.cells if cell]
        number = cell_number(cells[0]) if len(cells) > 1 else ""
        cells = cells[1:] if number else cells
        texts = [
            cell for cell in cells if is_open(cell) or (is_exercise(cell) and cell is cells[0])
        ]
        if not texts or sum(map(is_open, texts)) > 1:
            yield from map(WordParagraph, cells if texts else ())
            continue
        key = "".join(cells[cells.index(texts[-1]) + 1 :][:1])
        label = f"{number}) " if number else ""
        yield WordParagraph(
            label + join_lines(texts), key="" if re.search(r"\bb(?:od|\.?$)", key) else key
        )
