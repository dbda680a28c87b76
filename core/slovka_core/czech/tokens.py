"""Splits clean text into sentences of tokens.

UDPipe's own tokenizer is ten times slower, and splits wrongly at "15 m. Kolik" and "1. patře".
Numbers come out in one spelling (`1200`, `12,5`, `3/4`, `8:15`), and every gap as `___`.
"""

import re

from slovka_core.czech.shorthand import respell_minus, respell_scales, respell_times
from slovka_core.czech.text import fold

GAP = "___"
_CLASS_LETTERS = frozenset("ABCDEF")

_GROUPED_NUMBER = re.compile(
    r"[1-9](?<![0-9,.].)[0-9]{0,2}(?:(?: [0-9]{3})+|(?:\.[0-9]{3})+)(?![0-9]|\.[0-9])"
)
# `6 500gramových balíčků` are six, as the plural shows. `2 500metrová trať` is one.
_COUNT_OF_SIZED = re.compile(
    r"""(?: (?<!\b[vzo]\ )(?<!\b(?:ve|ze|na|do|po)\ )[2-4]\ [1-9][0-9]{2}-?[^\W0-9]{3,20}[éí]
          | (?:[2-9]|[0-9]{2})\ [1-9][0-9]{2}-?[^\W0-9]{3,20}[ýyíi](?:ch|mi) )\b""",
    re.X,
)
_HAS_SHORTHAND = re.compile(r"[0-9](?:[.,][0-9]{2}| ?(?:tis|mil|mld)\b| ?°| stup)|–[0-9]")
_RESPELLINGS = [
    (
        re.compile(r"(?<![0-9])(?<![0-9][.,])([0-9]+)\.([0-9]+)(?![0-9]|\.[0-9]|\. ?[a-zč])"),
        r"\1,\2",
    ),
    (re.compile(r"(?<=[0-9č]),(?:-+|–)"), " "),
    (re.compile(r"(?<=[0-9])(?: ?- ?kr[aá]t\b| ?[x×](?![^\W0-9]| ?[0-9(]))"), " krát "),
    (re.compile(r"(?<=[0-9])-?[tm]i\b"), ""),
    (re.compile(r"(?<=[0-9])-(?:[tm]i)?(?=[^\W0-9])"), " "),
    (re.compile(r"_+|\.{3,}|…+\.*|[□☐]"), f" {GAP} "),
]
_NEEDS_RESPELLING = re.compile(r"[0-9](?:[^0-9 ,.?]| [-x×]|\.[0-9])|,[-–]|[_…□☐]|\.\.")
_TOKEN = re.compile(
    r"""[kdcm]?m[23]\b
      | [^\W0-9_]+
      | (?:[01]?[0-9]|2[0-4]):[0-5][0-9](?![0-9])
      | (?:(?<![^ (=])(?<![0-9)]\ )-)?
        (?:[0-9]+/[1-9][0-9]*|(?<![0-9],)[0-9]+,[0-9]+(?![0-9]|,[0-9])|[0-9]+)
      | ___
      | \S""",
    re.X,
)
_BEFORE_CLASS = frozenset(
    "v ve z ze do s se od pro a i nez trida tridy tride tridu tridou zaci zaku deti".split()
)
_AFTER_CLASS = frozenset(". , ? je ma mela chodi bylo".split())
_ABBREVIATIONS = frozenset("c p sv tzv napr tj zb".split())


def tokenize(text: str) -> list[list[str]]:
    text = _GROUPED_NUMBER.sub(_ungrouped, text)
    if _HAS_SHORTHAND.search(text):
        text = respell_minus(respell_scales(respell_times(text)))
    if _NEEDS_RESPELLING.search(text):
        for pattern, spelling in _RESPELLINGS:
            text = pattern.sub(spelling, text)
    tokens = _TOKEN.findall(text)
    sentences = []
    start = 0
    for index, token in enumerate(tokens[:-1]):
        if token in ".?!" and _ends_sentence(tokens, index):
            sentences.append(tokens[start : index + 1])
            start = index + 1
    if tokens:
        sentences.append(tokens[start:])
    return sentences


def _ungrouped(number: re.Match[str]) -> str:
    if _COUNT_OF_SIZED.match(number.string, number.start()):
        return number[0]
    return number[0].replace(" ", "").replace(".", "")


def _ends_sentence(tokens: list[str], index: int) -> bool:
    following = tokens[index + 1]
    if following in '.?!,)“"':
        return False
    if tokens[index] != "." or following.lower() == "kolik":
        return True
    previous = tokens[index - 1] if index else ""
    if following[0].islower() or fold(previous) in _ABBREVIATIONS:
        return False
    return not (previous.isdecimal() and _continues_ordinal(tokens, index))


def _continues_ordinal(tokens: list[str], dot: int) -> bool:
    """Tells the class `3. A` and the date `12. 5.` from a sentence that ends in a number."""
    number, following = tokens[dot - 1], tokens[dot + 1]
    before = fold(tokens[dot - 2]) if dot > 1 else "."
    after = fold(tokens[dot + 2]) if dot + 2 < len(tokens) else "."
    if following.isdecimal():
        return after == "." and len(number) <= 2 and len(following) <= 2
    if following not in _CLASS_LETTERS or len(number) > 1:
        return False
    return following != "A" or before == "." or before in _BEFORE_CLASS or after in _AFTER_CLASS
