"""A Word document as tables: its own, and one for each numbered list of exercises."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import BinaryIO

from slovka_core.exercise import PICTURE
from slovka_core.messages import Message, message
from slovka_producer.readers.formats import Format
from slovka_producer.readers.notes import Occurrences, quoted, refusal
from slovka_producer.readers.options import ReadOptions
from slovka_producer.readers.origin import Origin
from slovka_producer.readers.roles import role_of
from slovka_producer.readers.table import (
    HeaderTest,
    Table,
    TableRow,
    add_name,
    chosen_sheet,
    find_header,
    to_table,
    unique_names,
)
from slovka_producer.readers.word.blocks import (
    Block,
    WordParagraph,
    WordTable,
    block_text,
    read_blocks,
)
from slovka_producer.readers.word.labels import (
    FURNITURE,
    find_label,
    is_key_caption,
    is_ordinal,
    split_caption,
)
from slovka_producer.readers.word.lists import ListItem, ListReader, laid_out
from slovka_producer.readers.word.results import (
    ListedResult,
    cell_number,
    rank_of,
    read_results,
    split_chapters,
)
from slovka_producer.readers.words import asks, has_digit, is_exercise

_ORIGIN = Origin(Format.DOCX)
_LIST_HEADER = ("id", "text", "key")
_HEADER_REACH = 3
_LONGEST_TITLE = 60


@dataclass(frozen=True, slots=True)
class _WordSection:
    """A table, or a list from one start of its numbering to the next."""

    title: str
    table: Table
    rows: list[TableRow]

    def numbered_rows(self) -> Iterator[tuple[str, TableRow]]:
        """By the id, else by a number in the first cell, else by the position."""
        roles = list(map(role_of, self.table.header))
        column = roles.index("id") if "id" in roles else 0
        for position, row in enumerate(self.rows, 1):
            yield cell_number(row.cells[column]) or str(position), row

    def give_key(self, row: TableRow, key: str) -> None:
        header = self.table.header
        if "key" not in map(role_of, header):
            add_name(header, "key")
            for other in self.rows:
                other.cells.append("")
        at = list(map(role_of, header)).index("key")
        if not row.cells[at].strip("_.… "):
            row.cells[at] = key


def read_word(
    file: BinaryIO, options: ReadOptions, is_header: HeaderTest, notes: list[Message]
) -> list[Table]:
    """Where there are several, each has the heading above it for its sheet."""
    skipped, stray = Occurrences(), Occurrences()
    sections: list[_WordSection] = []
    for exercises, results in split_chapters(read_blocks(file)):
        found = list(_sections(exercises, options, is_header, skipped))
        for result in _give_keys(found, read_results(results)):
            stray.add(quoted([" ".join(result).strip()]))
        sections += found
    if not sections:
        raise refusal("no_exercises")
    notes += skipped.note(message("files.paragraphs")) + stray.note(message("files.stray_results"))
    titles = (section.title[:_LONGEST_TITLE] or str(n) for n, section in enumerate(sections, 1))
    names = unique_names(titles) if len(sections) > 1 else [""]
    chosen = names if options.sheet is None else [chosen_sheet(names, options.sheet)]
    return [
        replace(s.table, rows=iter(s.rows), origin=replace(s.table.origin, sheet=name))
        for s, name in zip(sections, names, strict=True)
        if name in chosen
    ]


def _sections(
    blocks: Sequence[Block], options: ReadOptions, is_header: HeaderTest, skipped: Occurrences
) -> Iterator[_WordSection]:
    tables = {
        index: table
        for index, block in enumerate(blocks)
        if isinstance(block, WordTable) and not _is_furniture(block)
        if (table := _with_header(block, options, is_header))
    }
    loose = [block for index, block in enumerate(blocks) if index not in tables]
    reader = ListReader(skipped, is_numbered=bool(tables) or any(map(_is_numbered, loose)))
    for index, block in enumerate(blocks):
        if isinstance(block, WordTable) and _is_furniture(block):
            skipped.add(quoted([block_text(block)]))
        elif table := tables.get(index):
            yield from _lists(reader.items, skipped)
            yield _WordSection(reader.title, table, list(table.rows))
            reader = ListReader(skipped, reader.is_numbered, title=reader.title)
        elif isinstance(block, WordTable):
            reader.add_table(block)
        else:
            reader.add(block)
    yield from _lists(reader.items, skipped)


def _is_furniture(table: WordTable) -> bool:
    """A table for the pupil's name, or for points and marks."""
    cells = [cell for row in table.rows for cell in row.cells]
    captions = {split_caption(cell)[0] for cell in cells}
    has_keys = any(map(is_key_caption, captions))
    return bool(captions & FURNITURE) and not has_keys and not any(map(is_exercise, cells))


def _with_header(block: WordTable, options: ReadOptions, is_header: HeaderTest) -> Table | None:
    head = block.rows[: max(_HEADER_REACH, options.header_row or 0)]
    if options.header_row != 0 and not find_header(head, options.header_row, is_header):
        return None
    return to_table(iter(block.rows), options.header_row, is_header, _ORIGIN, is_grid=True)


def _is_numbered(block: Block) -> bool:
    paragraphs = [block] if isinstance(block, WordParagraph) else laid_out(block)
    labels = ((find_label(paragraph.text), paragraph.is_heading) for paragraph in paragraphs)
    return any(
        label and not is_ordinal(label) and (label.style == "word" or not is_heading)
        for label, is_heading in labels
    )


def _lists(items: Sequence[ListItem], skipped: Occurrences) -> Iterator[_WordSection]:
    section: _WordSection | None = None
    first: tuple[int, ...] = ()
    for position, item in enumerate(items, 1):
        text = item.text
        if not (item.is_struck or has_digit(text) or asks(text) or PICTURE in text):
            skipped.add(quoted([text]))
            continue
        number = item.label.number if item.label else str(position)
        if section is None or rank_of(number) <= first:
            yield from [section] if section else []
            table = Table(list(_LIST_HEADER), iter(()), _ORIGIN, [])
            section, first = _WordSection(item.title, table, []), rank_of(number)
        cells = [number, text, "; ".join(item.keys)]
        section.rows.append(TableRow(position, cells, struck=(1,) if item.is_struck else ()))
    yield from [section] if section else []


def _give_keys(sections: Sequence[_WordSection], results: list[ListedResult]) -> list[ListedResult]:
    """Gives back the results that match no exercise for certain."""
    places = [[(n, section, row) for n, row in section.numbered_rows()] for section in sections]
    runs: list[list[ListedResult]] = []
    for result in results:
        if not runs or (result.number and rank_of(result.number) <= rank_of(runs[-1][0].number)):
            runs.append([])
        runs[-1].append(result)
    if len(runs) != len(places):
        if len(runs) != 1:
            return results
        places = [[place for some in places for place in some]]
    stray = []
    for run, exercises in zip(runs, places, strict=True):
        by_number = {number: (section, row) for number, section, row in exercises}
        is_ambiguous = len(by_number) < len(exercises) and len(sections) > len(runs)
        if len(run) == len(exercises) and (is_ambiguous or run[0].number not in by_number):
            # Unnumbered, or numbered on from the exercises.
            for result, (_, section, row) in zip(run, exercises, strict=True):
                section.give_key(row, result.key)
            continue
        for result in run:
            if result.number in by_number and not is_ambiguous:
                section, row = by_number[result.number]
                section.give_key(row, result.key)
            else:
                stray.append(result)
    return stray
