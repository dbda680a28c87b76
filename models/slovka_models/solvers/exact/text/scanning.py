"""Cuts an instruction into tagged symbols."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice

from slovka_core.limits import MAX_DIGITS
from slovka_core.numbers import read_decimal
from slovka_models.solvers.exact.text.context import settle
from slovka_models.solvers.exact.text.lexicon import HARMLESS, PLACE_LETTERS, SIGNS, senses_of
from slovka_models.solvers.exact.text.numerals import join_number_words, read_roman
from slovka_models.solvers.exact.text.symbols import BLANK, EDGE, OPERAND_ENDS, TaggedSymbol

MAX_SYMBOLS = 100

_PIECE = re.compile(
    r"""(?P<fraction>[0-9]+/[1-9][0-9]*(?![0-9]|[,.][0-9]))
      | (?P<number>(?:[1-9][0-9]{0,2}(?:(?:\ [0-9]{3})+|(?:\.[0-9]{3})+)(?![0-9/])|[0-9]+)
                   (?:(?<![0-9],[0-9])(?<![0-9],[0-9]{2})[,.][0-9]+(?![0-9]|[,.][0-9]))?)
      | (?P<word>[kdcm]?m[23]\b|°\ ?C|[^\W0-9_]+?(?=kr[aá]t\b)|[^\W0-9_]+|[%€°])
      | (?P<gap>_+|\.{3,}|…+|[□☐▢◻⬜○◯]|\[\ ?\]|\(\ ?\))
      | (?P<sign>[^\s"„“”'‚‘\ufe0f])""",
    re.X,
)
_JOINED_WORDS = re.compile(
    r"""(?<=[0-9])-(?=kr[aá]t)                                       # 3-krát
      | (?:(?<=cet)|(?<=des[aá]t))(?=jed|dv|t[řr]|[čc]ty|p[ěe]t|[šs]es|sed|osm|dev)  # dvacetpět
      | (?:(?<=\bp[ůu]l)|(?<=\b[čc]tvrt))(?=hodin|litr|metr|kil)     # půlhodina""",
    re.X,
)
# Without one of these, `C` and `CM` are no numerals. Longer ones always are.
_ROMAN_CUE = re.compile(r"[řrŘR][ií]msk|[aA]rab|\b[IVX]{2}|\b[IVX] [-+–] [IVX]\b")
_PREPOSITION = re.compile("[VI] [a-zčřšž]{2}")
# Cleaning takes `XII + IX` for a text in capitals, and lowers it.
_ONLY_ROMAN = re.compile(r"[IVXLCDM][ivxlcdm]+ ?[-+–_<>□]+ ?[ivxlcdm]+[ =_?]*")
_STAR_IS_GAP = re.compile("hv[ěe]zdi[čc]")
_CLOCK = re.compile(r"(?<![0-9])(?:[01]?[0-9]|2[0-4]):[0-5][0-9](?![0-9])")
_GROUPING = re.compile(r" |(?<!^0)\.(?=[0-9]{3}(?![0-9]))")


def scan(text: str) -> list[TaggedSymbol]:
    """Nothing for a text that is too long, or that counts with times of day."""
    text = text.upper() if _ONLY_ROMAN.fullmatch(text) else _JOINED_WORDS.sub(" ", text)
    symbols = list(islice(_cut(text), MAX_SYMBOLS + 1))
    if len(symbols) > MAX_SYMBOLS or _has_clock_times(text):
        return []
    return settle(_with_negatives(list(_with_number_words_joined(symbols))))


def _has_clock_times(text: str) -> bool:
    """`20:10` is a division only alone, where it comes out whole and is to be worked out."""
    clocks = _CLOCK.findall(text)
    if len(clocks) != 1:
        return bool(clocks)
    hours, minutes = map(int, clocks[0].split(":"))
    return minutes < 10 or hours % minutes != 0 or not re.search("=|po[čc][ití]|d[ěe]l", text)


def _cut(text: str) -> Iterator[TaggedSymbol]:
    expects_roman = bool(_ROMAN_CUE.search(text))
    for match in _PIECE.finditer(text):
        piece, start = match[0], match.start()
        symbol = TaggedSymbol(piece, {}, text[start - 1 : start].isspace())
        if match.lastgroup == "word":
            _read_word(symbol, expects_roman and not _PREPOSITION.match(text, start))
        elif match.lastgroup == "gap" or (piece == "*" and _STAR_IS_GAP.search(text)):
            symbol.senses = {"GAP": BLANK} | ({"DOTS": "DOTS"} if piece[0] in ".…" else {})
        elif match.lastgroup == "sign":
            is_shape = unicodedata.category(piece) == "So" and piece not in SIGNS
            symbol.senses = {"GAP": piece} if is_shape else {SIGNS.get(piece, "WARY"): piece}
        elif sum(map(str.isdecimal, piece)) > MAX_DIGITS:
            symbol.become("WARY")
        elif match.lastgroup == "fraction":
            symbol.senses = {"FRACTION": tuple(map(int, piece.split("/")))}
        else:
            symbol.senses = {"NUMBER": read_decimal(_GROUPING.sub("", piece))}
        yield symbol


def _read_word(symbol: TaggedSymbol, expects_roman: bool) -> None:
    word = symbol.text
    if word.isupper() and (expects_roman or len(word) > 2) and (roman := read_roman(word)):
        symbol.senses = {"NUMBER": roman, "SPELLED": (word, roman), "LATIN": word}
        return
    symbol.senses = senses_of(word.replace(" ", ""))
    if word in PLACE_LETTERS:
        symbol.senses = {**symbol.senses, "PLACE": PLACE_LETTERS[word]}
    if len(word) == 1 and word.isalpha():
        symbol.senses = {**symbol.senses, "LETTER": word}
    symbol.is_skippable = not HARMLESS.isdisjoint(symbol.senses)


def _with_number_words_joined(symbols: list[TaggedSymbol]) -> Iterator[TaggedSymbol]:
    """Makes one symbol of `dvě stě třicet`."""
    index = 0
    while index < len(symbols):
        symbol, length = symbols[index], 1
        if symbol.is_word and symbol.means("NUMBER") and not symbol.means("LATIN"):
            length, value = join_number_words([later.text for later in symbols[index:]])
            words = " ".join(later.text for later in symbols[index : index + length])
            senses = {"NUMBER": value} if length > 1 else symbol.senses
            symbol = TaggedSymbol(words, {**senses, "SPELLED": (words, senses["NUMBER"])})
        yield symbol
        index += length


def _with_negatives(symbols: list[TaggedSymbol]) -> list[TaggedSymbol]:
    """A minus belongs to the number that it touches, unless it subtracts it from something."""
    joined = [EDGE]
    for symbol in symbols:
        has_minus = not symbol.is_spaced and joined[-1].means("MINUS")
        is_subtracted = (
            has_minus and joined[-2].means(*OPERAND_ENDS) and not joined[-2].means("AND")
        )
        if symbol.number is not None and has_minus and not is_subtracted:
            joined[-1] = TaggedSymbol(f"-{symbol.text}", {"NUMBER": -symbol.number})
        else:
            joined.append(symbol)
    return joined[1:]
