"""A Word document as paragraphs and tables of the text that a reader sees."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO, TypeAlias

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.exceptions import OpcError

from slovka_producer.readers.cells import join_lines
from slovka_producer.readers.limits import MAX_COLUMNS, MAX_WORD_XML, MEGABYTE
from slovka_producer.readers.notes import refusal
from slovka_producer.readers.packing import XmlElement, checked_size, local_name, open_archive
from slovka_producer.readers.table import TableRow
from slovka_producer.readers.word.numbering import Numbering
from slovka_producer.readers.word.runs import paragraph_text
from slovka_producer.readers.word.styles import StyleSheet, value_of
from slovka_producer.readers.workbook.looks import Allowance

_BINARY = re.compile(r"/(?:media|embeddings|fonts)/(?!.*\.(?:xml|rels)$)")
_WRAPPERS = ("sdt", "sdtContent", "customXml", "ins")


@dataclass(frozen=True, slots=True)
class WordParagraph:
    text: str  # behind its automatic number or letter, as if that were typed
    is_heading: bool = False
    is_struck: bool = False  # whole, so that only its number is left
    key: str = ""  # from the cell beside it


@dataclass(frozen=True, slots=True)
class WordTable:
    rows: list[TableRow]


Block: TypeAlias = WordParagraph | WordTable


def read_blocks(file: BinaryIO) -> list[Block]:
    with open_archive(file) as archive:
        checked_size(archive)
        size = sum(
            part.file_size for part in archive.infolist() if not _BINARY.search(part.filename)
        )
        if size > MAX_WORD_XML:
            raise refusal("large_part", limit=MAX_WORD_XML // MEGABYTE)
        try:
            document = docx.Document(file)
            links = (
                x for x in document.part.rels.values() if x.reltype == RELATIONSHIP_TYPE.NUMBERING
            )
            styles, lists = document.styles.element, [link.target_part.element for link in links]
        # python-docx takes each part's root on trust, and then misses its attributes.
        except (OpcError, AttributeError):
            raise refusal("damaged") from None
        reader = _BodyReader(StyleSheet(styles), Numbering(lists), Allowance(size))
        return [
            block for body in _children(document.element, "body") for block in reader.blocks(body)
        ]


def _children(parent: XmlElement, *names: str) -> Iterator[XmlElement]:
    for child in parent:
        if local_name(child) in names:
            yield child
        elif local_name(child) in _WRAPPERS:
            yield from _children(child, *names)


@dataclass(frozen=True, slots=True)
class _BodyReader:
    styles: StyleSheet
    numbering: Numbering
    allowance: Allowance

    def blocks(self, parent: XmlElement) -> Iterator[Block]:
        for child in _children(parent, "p", "tbl"):
            block = self._table(child) if local_name(child) == "tbl" else self._paragraph(child)
            if block:
                yield block

    def _paragraph(self, paragraph: XmlElement) -> WordParagraph | None:
        style = self.styles.of_paragraph(paragraph)
        text, has_struck = paragraph_text(paragraph, style, self.styles)
        if not text and paragraph.find("{*}pPr/{*}rPr/{*}del") is not None:
            return None  # a tracked deletion, which takes its number along
        label = self.numbering.next_label(style.list_id, style.level)
        if not (text or label or has_struck):
            return None
        return WordParagraph(f"{label} {text}".strip(), style.is_heading, has_struck and not text)

    def _table(self, table: XmlElement) -> WordTable:
        rows: list[TableRow] = []
        tops: dict[int, TableRow] = {}  # the rows in which merged cells start, by column
        for number, line in enumerate(_children(table, "tr"), 1):
            if line.find("{*}trPr/{*}del") is not None:
                continue
            row = TableRow(number, [""] * _count(line, "{*}trPr/{*}gridBefore", 0))
            for cell in _children(line, "tc"):
                column, merge = len(row.cells), cell.find("{*}tcPr/{*}vMerge")
                if merge is not None and value_of(merge) != "restart" and column in tops:
                    text = tops[column].cells[column]
                    self.allowance.take_text(len(text))
                else:
                    inside = list(self.blocks(cell))
                    text = join_lines(map(block_text, inside))
                    if not text and any(
                        isinstance(b, WordParagraph) and b.is_struck for b in inside
                    ):
                        row.struck += (column,)
                    tops[column] = row
                if merge is not None and text:
                    row.merged = (row.merged or {}) | {column: tops[column].number}
                row.cells += [text] + [""] * (_count(cell, "{*}tcPr/{*}gridSpan", 1) - 1)
                if len(row.cells) > MAX_COLUMNS:
                    raise refusal("many_columns", limit=MAX_COLUMNS)
            self.allowance.take_sheet(1, len(row.cells))
            rows.append(row)
        return WordTable(rows)


def _count(element: XmlElement, path: str, default: int) -> int:
    return min(int(value_of(element.find(path)) or default), MAX_COLUMNS)


def block_text(block: Block) -> str:
    if isinstance(block, WordParagraph):
        return block.text
    return join_lines("; ".join(filter(None, row.cells)) for row in block.rows)
