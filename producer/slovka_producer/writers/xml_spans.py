"""Finds where elements stand in XML text, so that all around them can stay as it is."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.parsers import expat

from slovka_producer.readers.notes import refusal
from slovka_producer.writers.splices import Span

_CHUNK = 2**16
_NOT_PLAIN = re.compile(r"[^\t\n\r -~]")
_TAG = re.compile(r"""<(?:[^>"']++|"[^"]*+"|'[^']*+')*+>""")


class Node(NamedTuple):
    tag: str  # with its prefix
    attributes: dict[str, str]  # only their ASCII is true
    whole: Span
    inner: Span

    def attribute(self, text: str, name: str) -> Span | None:
        """Where its value stands."""
        pattern = re.compile(rf"""\s{name}\s*=\s*(["'])(.*?)\1""")
        found = pattern.search(text, self.whole.start, self.inner.start)
        return Span(*found.span(2)) if found else None


def find_nodes(text: str, name: str, within: Node | None = None) -> Iterator[Node]:
    """The outermost elements of this name, under any prefix."""
    start, end = within.whole if within else (text.find("<"), text.rfind(">") + 1)
    parser = expat.ParserCreate("utf-8")
    found: list[Node] = []
    opened: list[tuple[int, dict[str, str]]] = []

    def begin(tag: str, attributes: dict[str, str]) -> None:
        if tag.rpartition(":")[2] == name:
            opened.append((start + parser.CurrentByteIndex, attributes))

    def finish(tag: str) -> None:
        if tag.rpartition(":")[2] == name:
            at, attributes = opened.pop()
            if not opened:
                found.append(_node(text, tag, attributes, at, start + parser.CurrentByteIndex))

    def refuse(*_: object) -> None:
        raise refusal("xml_entities")

    parser.StartElementHandler, parser.EndElementHandler = begin, finish
    parser.EntityDeclHandler = refuse
    for at in range(start, end, _CHUNK):
        # With one byte for each character, the parser's offsets are the text's.
        chunk = _NOT_PLAIN.sub("x", text[at : min(at + _CHUNK, end)]).encode()
        try:
            parser.Parse(chunk, at + _CHUNK >= end)
        except expat.ExpatError as error:
            raise refusal("xml_broken", line=error.lineno, column=error.offset) from None
        yield from found
        found.clear()


def find_node(text: str, name: str, within: Node | None = None) -> Node | None:
    return next(find_nodes(text, name, within), None)


def _node(text: str, tag: str, attributes: dict[str, str], start: int, closing: int) -> Node:
    inner = _tag_end(text, start)
    if text[inner - 2] == "/":
        return Node(tag, attributes, Span(start, inner), Span(inner, inner))
    return Node(tag, attributes, Span(start, _tag_end(text, closing)), Span(inner, closing))


def _tag_end(text: str, start: int) -> int:
    tag = _TAG.match(text, start)
    assert tag, "the parser has read it"
    return tag.end()
