"""The section of results at the end of a worksheet."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from slovka_producer.readers.word.blocks import Block, WordParagraph, WordTable
from slovka_producer.readers.word.labels import (
    RESULTS,
    find_label,
    is_key_caption,
    is_open,
    is_subitem,
    split_caption,
)
from slovka_producer.readers.words import has_digit

_LOOK_AHEAD = 10
_BARE_NUMBER = re.compile(r"[0-9]{1,6}")


class ListedResult(NamedTuple):
    number: str  # empty in a list without numbers
    key: str


def split_chapters(blocks: Sequence[Block]) -> Iterator[tuple[list[Block], list[Block]]]:
    """The exercises of each worksheet in the document, and its results."""
    exercises: list[Block] = []
    results: list[Block] | None = None
    for index, block in enumerate(blocks):
        if results is None and exercises and _opens_results(blocks, index):
            rest = split_caption(block.text)[1] if isinstance(block, WordParagraph) else ""
            results = [block] if isinstance(block, WordTable) else [WordParagraph(rest)]
        elif results is not None and _opens_exercises(block):
            titles = [last for last in results[-1:] if _is_heading(last)]
            yield exercises, results
            exercises, results = [*titles, block], None
        else:
            (exercises if results is None else results).append(block)
    yield exercises, results or []


def _is_heading(block: Block) -> bool:
    return isinstance(block, WordParagraph) and block.is_heading


def _opens_exercises(block: Block) -> bool:
    if isinstance(block, WordTable):
        return any("?" in cell for row in block.rows for cell in row.cells)
    label = find_label(block.text)
    return label is not None and is_open(label.rest)


def _opens_results(blocks: Sequence[Block], index: int) -> bool:
    """`Řešení:` may also stand under each exercise, and then the next number goes on."""
    block = blocks[index]
    if isinstance(block, WordTable):
        header = [split_caption(cell)[0] for row in block.rows[:1] for cell in row.cells]
        numbers = [cell_number(row.cells[0]) for row in block.rows[1:] if row.cells]
        return len(header) == 2 and is_key_caption(header[1]) and bool(numbers) and all(numbers)
    caption, rest = split_caption(block.text)
    if not is_key_caption(caption):
        return False
    if has_digit(rest) and not block.is_heading:
        label = find_label(rest)
        return label is not None and label.number == "1" and caption in RESULTS | {"reseni"}
    reach = _LOOK_AHEAD if caption in RESULTS else 1
    for later in blocks[index + 1 : index + 1 + reach]:
        if isinstance(later, WordTable):
            return not _opens_exercises(later)
        if label := find_label(later.text):
            is_section = caption in RESULTS or block.is_heading or label.number == "1"
            return is_section and not is_open(label.rest)
    following = [b.text for b in blocks[index + 1 : index + 2] if isinstance(b, WordParagraph)]
    return caption in RESULTS and not any(map(is_subitem, following))


def read_results(blocks: Sequence[Block]) -> list[ListedResult]:
    results: list[ListedResult] = []
    unnumbered: list[ListedResult] = []
    for block in blocks:
        if isinstance(block, WordTable):
            results += _tabled(block)
            continue
        for line in filter(None, map(str.strip, block.text.split("\n"))):
            if (label := find_label(line)) and (label.style == "word" or not block.is_heading):
                results += _on_one_line(label.number, label.rest)
            elif block.is_heading or line.endswith("!"):
                continue
            elif not results:
                unnumbered.append(ListedResult("", line))
            elif not results[-1].key or is_subitem(line) or "=" in results[-1].key + line:
                number, key = results[-1]
                results[-1] = ListedResult(number, f"{key}\n{line}".strip()[:2000])
    return results or unnumbered


def _on_one_line(number: str, rest: str) -> Iterator[ListedResult]:
    """`1) 12; 2) 30; 3) 7`"""
    position = 0
    while number.isdecimal():
        label = re.compile(rf"(?<=\s)\(?{int(number) + 1}(?:\.?\)|\.(?=\s))\s*(?=\S)")
        found = label.search(rest, position + 1, position + 500)
        # A bracket of a sum, or an ordinal in a sentence, is no label.
        if not found or rest.count("(", position, found.start()) > rest.count(
            ")", position, found.start()
        ):
            break
        if re.search(r"\b(?:ve?|ze?|do|na|o) $", rest[position : found.start()], re.I):
            break
        yield ListedResult(number, rest[position : found.start()].strip().rstrip(",;"))
        number, position = str(int(number) + 1), found.end()
    yield ListedResult(number, rest[position:].strip().rstrip(",;"))


def _tabled(table: WordTable) -> Iterator[ListedResult]:
    """A number and its key stand side by side, or one above the other."""
    rows = [row.cells for row in table.rows if any(row.cells)]
    across = [number for cell in (rows[0] if rows else []) if (number := cell_number(cell))]
    if len(across) > 2 and across == [str(n + 1) for n in range(len(across))]:
        for numbers, keys in zip(rows[::2], rows[1::2], strict=False):
            pairs = zip(map(cell_number, numbers), keys, strict=False)
            yield from (ListedResult(number, key) for number, key in pairs if number)
        return
    found: list[ListedResult] = []
    for cells in rows:
        if cell_number(cells[0]):  # a third cell is a remark, and a third and a fourth are a pair
            pairs = zip(map(cell_number, cells[::2]), cells[1::2], strict=False)
            found += (ListedResult(number, key) for number, key in pairs if number)
        else:
            labels = (label for cell in cells if (label := find_label(cell)) and label.rest)
            found += (ListedResult(label.number, label.rest) for label in labels)
    is_in_columns = len({result.number for result in found}) == len(found)
    yield from sorted(found, key=lambda r: rank_of(r.number)) if is_in_columns else found


def cell_number(cell: str) -> str:
    """The number of a cell that holds nothing but a label."""
    label = find_label(cell)
    return (
        cell if _BARE_NUMBER.fullmatch(cell) else label.number if label and not label.rest else ""
    )


def rank_of(number: str) -> tuple[int, ...]:
    return tuple(int(part) for part in re.findall("[0-9]{1,6}", number))
