"""The numbers that start a worksheet's exercises, and the keys written beside them."""

import re
from typing import NamedTuple

from slovka_producer.readers.words import PATTERNS, meanings, name_letters, names

_NUMBER = r"[0-9]{1,6}(?:\.[0-9]{1,3})*+"
_LABEL = re.compile(
    rf"""(?P<word>{PATTERNS["label"]})\s*(?P<worded>{_NUMBER})(?![,/]?[0-9])\s*[:.)–-]?\s*
       | \(?(?P<bare>{_NUMBER})(?P<end>\.?\)|\.(?![0-9])|(?=\t))\s*
       | (?P<dotted>[0-9]{{1,3}}(?:\.[0-9]{{1,3}})++)\s++
         (?-i:(?![a-záčďéěíňóřšťúůýž]|Kč|[-+–·:=]))""",
    re.I | re.X,
)
_SUBLABEL = re.compile(r"\(?[a-zA-Z][.)]\s")
_CLASS = re.compile(r"[A-E]\b")
_OPEN = re.compile(rf"[?□☐]|__|=\s*$|{PATTERNS['order']}", re.I)
_CAPTION = re.compile(r"[(\[]?((?:[^\W0-9]+ ?){1,4})\s*(?::|$| [–-] )")
_CAPTIONED = re.compile(r"(?:^|(?<=[\s(\[]))(?=[^\W0-9]{4,12}(?: [^\W0-9]{4,12})? ?:)")
_BESIDE = re.compile(
    r"""(?<=\?)\s++(?P<bare>-?[0-9][^?=\n]{0,30})$
      | (?<=[?.=_])\s*+\((?P<round>(?:-?[0-9]|ano\b|ne\b)[^()\n]{0,40})\)\.?$
      | \[(?P<square>(?!obrázek)[^\[\]\n]{1,60})\]\.?$""",
    re.X,
)
_NO_KEY = re.compile(r"\bbod|[0-9] ?b\.?$|nebo|(?:[0-9][,;] .*){2}|__|^ *$")
_KEY_CAPTIONS = {letters for letters, role in meanings("columns").items() if role == "key"}
RESULTS, FURNITURE = names("results"), names("furniture")


class NumberLabel(NamedTuple):
    number: str  # such as 7 or 2.1
    style: str  # exercises have one style, and the items inside them another
    rest: str

    @property
    def rank(self) -> tuple[int, ...]:
        return tuple(map(int, self.number.split(".")))


def find_label(text: str) -> NumberLabel | None:
    if not (match := _LABEL.match(text)):
        return None
    style = "word" if match["word"] else ")" if ")" in (match["end"] or "") else "."
    return NumberLabel(
        match["worded"] or match["bare"] or match["dotted"], style, text[match.end() :]
    )


def is_ordinal(label: NumberLabel) -> bool:
    """`3. třída jela…` and `3. A má…` start with no label."""
    return label.style == "." and (label.rest[:1].islower() or bool(_CLASS.match(label.rest)))


def is_subitem(text: str) -> bool:
    return bool(_SUBLABEL.match(text))


def is_open(text: str) -> bool:
    """It waits for an answer, which a result does not."""
    return bool(_OPEN.search(text))


def split_caption(text: str) -> tuple[str, str]:
    """The letters of `Výsledek` in `Výsledek: 12`, and the rest."""
    match = _CAPTION.match(re.sub(r"^([^(:]{1,40}) \([^()]{1,40}\)", r"\1", text))
    if not match:
        return "", text
    return name_letters(match[1]), match.string[match.end() :].strip()


def is_key_caption(letters: str) -> bool:
    return letters in _KEY_CAPTIONS or letters in RESULTS


def split_key(line: str) -> tuple[str, str | None]:
    """A line without the key that ends it. A blank key is a caption with nothing behind it."""
    for start in (match.start() for match in _CAPTIONED.finditer(line, max(len(line) - 500, 0))):
        caption, key = split_caption(line[start:])
        if is_key_caption(caption) and (
            not start or re.search(r"[^\w,]\W$|\t$", line[:start][-2:])
        ):
            text = line[:start].rstrip()
            if text.endswith(("(", "[")):
                text, key = text[:-1].rstrip(), key.rstrip(".").removesuffix(")").removesuffix("]")
            return text, key
    if match := _BESIDE.search(line, max(len(line) - 200, 0)):
        key = match["bare"] or match["round"] or match["square"]
        if not _NO_KEY.search(key):
            return line[: match.start()].rstrip(), key.strip()
    return line, None
