"""The text of a Moodle question as a Czech pupil sees it."""

import re
from collections.abc import Sequence
from itertools import pairwise

import lxml.html

from slovka_core.czech.text import plain, plain_lines
from slovka_core.exercise import PICTURE
from slovka_producer.readers.cells import join_lines

GAP = "_____"
_LONGEST = 500_000  # a longer text stays raw, and its row is too long for grading
_NEAR = 2000
_PICTURE = re.compile(
    r"<(?:img|svg|canvas|object|embed|iframe|video|audio)\b(?![^<>]*emoticon)[^<>]*>"
    r"|!\[[^\[\]]*\]\([^()]*\)",
    re.I,
)
_MULTILANG_TAG = re.compile(r"multilang|<lang\b", re.I)
_MLANG = re.compile(r"\{mlang\s+([\w,\s-]{1,100})\}((?:(?!\{mlang).)*+)\{mlang\s*\}", re.I | re.S)
_SOURCE_SPACE = re.compile(r"[ \t\r\n]+")
_FIRST_WORD = re.compile(r"\W*+(\w*+)(\)?)")


def stem(source: str, markup: str = "html") -> str:
    """Paragraphs and cells stay on lines of their own."""
    if markup.startswith("plain"):
        return _one_language(source).strip() if len(source) <= _LONGEST else source
    text = _PICTURE.sub(f" {PICTURE} ", source)
    if len(text) > _LONGEST:
        return text
    text = _one_language(text.replace("**", "") if markup == "markdown" else text)
    return join_lines(plain_lines(_SOURCE_SPACE.sub(" ", text) if markup == "html" else text))


def one_line(source: str) -> str:
    """A name or an answer."""
    return " ".join(stem(source).split())


def with_gaps(pieces: Sequence[str]) -> str:
    """Joins the text around the gaps. A box that only follows a finished question is left out."""
    joined = [pieces[0]]
    for before, after in pairwise(pieces):
        word, is_label = _FIRST_WORD.findall(plain(after[:_NEAR]))[0]
        goes_on = word == "Kč" or (word[:1].islower() and not is_label)
        joined.append(after.lstrip(".") if is_finished(before) and not goes_on else GAP + after)
    return "".join(joined)


def is_finished(before: str) -> bool:
    return plain(before[-_NEAR:]).endswith(("?", ".", "!"))


def _one_language(text: str) -> str:
    """Czech, or else the first language, as Moodle's multilang filters choose."""
    if blocks := _MLANG.findall(text):
        chosen = _language([code for codes, _ in blocks for code in re.findall(r"[\w-]+", codes)])
        text = _MLANG.sub(lambda m: m[2] if chosen in re.findall(r"[\w-]+", m[1]) else "", text)
    if not _MULTILANG_TAG.search(text):
        return text
    root = lxml.html.fragment_fromstring(f"<div>{_printable(text)}</div>", create_parent="div")
    spans = [e for e in root.iter("span", "lang") if e.tag == "lang" or "multilang" in e.classes]
    chosen = _language([span.get("lang", "") for span in spans])
    for span in spans:
        if span.get("lang", "") != chosen:
            span.drop_tree()
    return str(lxml.html.tostring(root, encoding="unicode"))


def _printable(text: str) -> str:
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", "\ufffd", text)


def _language(codes: list[str]) -> str:
    ranked = sorted(codes, key=lambda code: (not code.lower().startswith("cs"), code != "other"))
    return ranked[0] if ranked else ""
