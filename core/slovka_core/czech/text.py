"""Turns a problem as typed, pasted or exported into plain Czech text."""

import hashlib
import html
import re
import unicodedata
from functools import lru_cache
from itertools import islice
from string import ascii_lowercase, ascii_uppercase
from typing import Literal

from slovka_core.czech.markup import BLOCK_END, RAISED, strip_markup
from slovka_core.limits import RECENT_TEXTS

_CZECH = "áčďéěíňóřšťúůýž"
_NEEDS_CLEANING = re.compile(rf"[^ -#%'-;=-\[\]-z|~{_CZECH}{_CZECH.upper()}]|  ")
_PILE = re.compile(r"([^\x00-\u02ff]{64})")
_ENDLESS_ENTITY = re.compile(r"&#[0-9]{10,};?")  # html.unescape raises on thousands of digits
_RAISED_FRACTION = re.compile(rf"(?<![{RAISED}])([{RAISED}]+)[/⁄]([₀-₉0-9]+)")
_RAISED_PART = re.compile(rf"(?<![0-9])([0-9]+)([{RAISED}]+)( ?Kč)?")
_ADJOINING_NUMBERS = re.compile(rf"(?<=[0-9])[^\S{BLOCK_END}]*+{BLOCK_END}\s*+(?=[0-9])")
_LINE_END = re.compile(rf"\s{{2,}}|[\t\n\r\v\f\u2028{BLOCK_END}]")
_SPELLING = str.maketrans(
    dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
    | {"½": " 1/2", "⅓": " 1/3", "⅔": " 2/3", "¼": " 1/4", "¾": " 3/4", "⁄": "/"}
    | {"−": "-", "‑": "-"}
    | dict(zip(f"０１２３４５６７８９{RAISED}₀₁₂₃₄₅₆₇₈₉", "0123456789" * 3, strict=True))
)
_CAPITAL = f"[A-Z{_CZECH.upper()}]"
_LABEL = re.compile(
    rf"""(?i:(?:slovn[íi]\ )?(?:[úu]loha|p[řr][íi]klad|[úu]kol|cvi[čc]en[íi]|př\.)
             \ ?(?:[čc]\.|[čc][íi]slo)?\ ?[0-9]+[a-z]?)(?:\ ?[:.)–-]|(?=\ {_CAPITAL}))
      | \(?(?:[0-9]{{1,4}}\.?|[a-z])\)
      | [0-9]{{1,4}}\.(?=\ ?(?![A-E]\b)[„"]?{_CAPITAL}|\ [0-9]+\b(?!\.))""",
    re.X,
)
_PART_LABEL = re.compile(r"\(?(?:[0-9]+\.?|[a-z])\)|1\.(?=.*\s2\.\s)", re.S)
_NOTE = re.compile(
    r"""\ ?[(\[](?:viz\b|(?:zdroj|[čc]as|[čc]asový\ limit|limit|obtížnost):
                  |(?:u[čc]ebnice|u[čc]\.|PS|pracovní\ sešit),?\ (?:strana|str|s)[.\ ]
                  |(?:str|s|cv)\.)
         [^()\[\]]{0,60}[)\]]
      # Within a sentence, points belong to the story: "Trefil střed (5 bodů) a okraj."
      | (?:^|(?<=[.?!:=_)])\ ?|\ (?=[(\[][^()]{1,20}$))
        [(\[](?:max\.\ ?|za\ |celkem\ )?[0-9]{1,2}(?:[,.–-][0-9])?\ ?(?:bod[yůu]?|b\.?)[)\]]""",
    re.X | re.I | re.M,
)
_BY_WHAT = re.compile(r"\b([Oo])č(?= (?!jde|šlo|běží|se jedná))")
_SENTENCE_START = re.compile(r"(?:^|(?<![0-9])[.?!] |[0-9][?!] )[^\W0-9]|(?<=[0-9]\.) ?[a-e]\b")
_AFTER_NUMBER = re.compile(r"\b(\w+ )?[0-9]+\. ([^\W0-9])")
_BEFORE_ORDINAL = {"v ", "ve ", "z ", "ze ", "do ", "na ", "od ", "k ", "ke ", "po ", None}
# UTF-8 read as a code page, Windows-1250 read as Latin-1, and ISO 8859-2 read as Windows-1250.
_MOJIBAKE = re.compile(
    r"[\ufffd\x00-\x08\x80-\x9f]|[ĂÃ][ˇ¡©\u00adłşº˝½³‰šĄŠ]|Ä[›ŤŹŚŒ]|[ĹÅ][™ˇ¡ľ¾Ż¯Ą¥˝½˜žŽ\u00a0]"
    r"|[øìù]\w{0,20}[áíýšžèøìùò]|[áíýšžèÈ]\w{0,20}[øìù]|\b(?:Kè|[Pp][øì]|[MmDd]ì|[Tt]øi)"
    r"|\b[a-z]\w{0,20}[ąľ]|[├┼][^\s─-╿]|─[ŤŹ]|[√≈][°©≠ô]"
)


def plain(text: str) -> str:
    """The text without markup, invisible characters or odd spacing."""
    if not _NEEDS_CLEANING.search(text):
        return text.strip()
    return " ".join(_ADJOINING_NUMBERS.sub("; ", _as_seen(text)).split())


def plain_lines(text: str) -> list[str]:
    """The plain text, cut at line breaks, paragraphs, cells, tabs and runs of spaces."""
    if not _NEEDS_CLEANING.search(text):
        return [text.strip()] if text.strip() else []
    return [" ".join(words) for line in _LINE_END.split(_as_seen(text)) if (words := line.split())]


@lru_cache(maxsize=RECENT_TEXTS)
def clean(text: str) -> str:
    """The problem as solvers read it: plain, without its label or notes, and not in capitals."""
    text = _without_label(_without_notes(plain(text)))
    return _modernised(_sentence_case(text) if text.isupper() else text)


def clean_lines(text: str) -> list[str]:
    """Clean text in its lines. A leading `a)` or `1)` stays, since it may label a part."""
    text = _without_notes("\n".join(plain_lines(text)))
    if not _PART_LABEL.match(text):
        text = _without_label(text)
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    if text.isupper():
        cased = iter(_sentence_case(" ".join(lines)).split(" "))
        lines = [" ".join(islice(cased, line.count(" ") + 1)) for line in lines]
    return list(map(_modernised, lines))


def _as_seen(text: str) -> str:
    text = html.unescape(strip_markup(_ENDLESS_ENTITY.sub("\ufffd", text)))
    text = _RAISED_PART.sub(_spell_raised, _RAISED_FRACTION.sub(r" \1/\2", text))
    return _normalised("NFC", text).translate(_SPELLING)


def _normalised(form: Literal["NFC", "NFD"], text: str) -> str:
    """In pieces, since sorting a pile of accents takes quadratic time."""
    return "".join(unicodedata.normalize(form, piece) for piece in _PILE.split(text))


def _spell_raised(match: re.Match[str]) -> str:
    """A price (12⁹⁰ Kč), a time (8⁴⁵) or a power (3²), and never one longer number."""
    whole, raised, crowns = match[1], match[2].translate(_SPELLING), match[3] or ""
    is_time = len(whole) <= 2 and int(whole) <= 24 and raised < "60"
    sign = "^" if len(raised) != 2 else "," if crowns else ":" if is_time else "^"
    return f"{whole}{sign}{raised}{crowns}"


def _without_notes(text: str) -> str:
    return _NOTE.sub("", text).strip() if "(" in text or "[" in text else text


def _modernised(text: str) -> str:
    """Older workbooks ask `Oč více?` for `O kolik více?`."""
    return _BY_WHAT.sub(r"\1 kolik", text) if "č " in text else text


def _without_label(text: str) -> str:
    label = _LABEL.match(text.replace("\n", " "))
    return _without_notes(text[label.end() :].lstrip()) if label else text


def _sentence_case(text: str) -> str:
    def capital_unless_ordinal(match: re.Match[str]) -> str:
        return match[0] if match[1] in _BEFORE_ORDINAL else match[0][:-1] + match[2].upper()

    text = _AFTER_NUMBER.sub(capital_unless_ordinal, text.lower())
    return re.sub(r"\bkč\b", "Kč", _SENTENCE_START.sub(lambda match: match[0].upper(), text))


@lru_cache(maxsize=50_000)
def fold(word: str) -> str:
    """Lower case without accents, for matching what people type."""
    if (bare := unaccented(word)).isascii():
        return bare
    letters = _normalised("NFD", word.lower())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def letter_table(letters: str, replacements: str) -> str:
    """For `str.translate`, which is several times as fast without gaps as with a dictionary."""
    all_before = "".join(map(chr, range(ord(max(letters)) + 1)))
    return all_before.translate(str.maketrans(letters, replacements))


_UNACCENTED = letter_table(
    _CZECH + _CZECH.upper() + ascii_uppercase, "acdeeinorstuuyz" * 2 + ascii_lowercase
)


def unaccented(text: str) -> str:
    """`fold` for a whole Czech text: quick, uncached, and of the same length."""
    return text.translate(_UNACCENTED)


def is_garbled(text: str) -> bool:
    return bool(_NEEDS_CLEANING.search(text) and _MOJIBAKE.search(text))


def digest(text: str) -> int:
    """A hash that fits a signed 64-bit column."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)
