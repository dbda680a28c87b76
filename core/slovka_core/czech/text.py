"""Turns a problem as typed, pasted or exported into plain Czech text."""

import hashlib
import html
import re
import unicodedata
from functools import lru_cache

_CZECH = "áčďéěíňóřšťúůýž"
_NEEDS_CLEANING = re.compile(rf"[^ -%'-;=-~{_CZECH}{_CZECH.upper()}]|  ")
# Each search stops at the next opener, or a run of unclosed ones would take quadratic time.
_HIDDEN_ELEMENT = re.compile(
    r"<(script|style)\b[^<>]*>(?:(?!<\1).)*?</\1>|<!--(?:(?!<!--).)*?-->", re.I | re.S
)
_ENDLESS_ENTITY = re.compile(r"&#[0-9]{10,};?")  # html.unescape raises on thousands of digits
_POWER = re.compile(r"(?<=[0-9])(?=[²³]|<sup>)")  # 3² must not become 32
_BLOCK_TAG = re.compile(r"</?(?:br|p|div|li|ul|ol|tr|td|th|table|h[1-6])\b[^<>]*>", re.I)
_TAG = re.compile(r"</?[a-z][a-z0-9:]*(?:\s[^<>]*)?/?>", re.I)
_SPELLING = str.maketrans(
    dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
    | {"½": " 1/2", "⅓": " 1/3", "⅔": " 2/3", "¼": " 1/4", "¾": " 3/4", "⁄": "/"}
    | {"²": "2", "³": "3", "−": "-", "‑": "-"}
    | dict(zip("０１２３４５６７８９", "0123456789", strict=True))
)
_CAPITAL = f"[A-Z{_CZECH.upper()}]"
_LABEL = re.compile(
    rf"""(?i:(?:slovn[íi]\ )?(?:[úu]loha|p[řr][íi]klad|[úu]kol|cvi[čc]en[íi]|př\.)
             \ ?(?:[čc]\.|[čc][íi]slo)?\ ?[0-9]+[a-z]?)(?:\ ?[:.)–-]|(?=\ {_CAPITAL}))
      | \(?(?:[0-9]{{1,4}}\.?|[a-z])\)
      | [0-9]{{1,4}}\.(?=\ ?(?![A-E]\b)[„"]?{_CAPITAL}|\ [0-9]+\b(?!\.))""",
    re.X,
)
_SENTENCE_START = re.compile(r"(?:^|(?<![0-9])[.?!] |[0-9][?!] )[^\W0-9]|(?<=[0-9]\.) ?[a-e]\b")
_AFTER_NUMBER = re.compile(r"\b(\w+ )?[0-9]+\. ([^\W0-9])")
_BEFORE_ORDINAL = {"v ", "ve ", "z ", "ze ", "do ", "na ", "od ", "k ", "ke ", "po ", None}
# UTF-8 read as a code page, Windows-1250 read as Latin-1, and ISO 8859-2 read as Windows-1250.
_MOJIBAKE = re.compile(
    r"[\ufffd\x00-\x08\x80-\x9f]|[ĂÃ][ˇ¡©\u00adłşº˝½³‰šĄŠ]|Ä[›ŤŹŚŒ]|[ĹÅ][™ˇ¡ľ¾Ż¯Ą¥˝½˜žŽ\u00a0]"
    r"|[øìù]\w{0,20}[áíýšžèøìùò]|[áíýšžèÈ]\w{0,20}[øìù]|\b(?:Kè|[Pp][øì]|[MmDd]ì|[Tt]øi)"
    r"|\b[a-z]\w{0,20}ą"
)


def plain(text: str) -> str:
    """The text without markup, invisible characters or odd spacing."""
    if not _NEEDS_CLEANING.search(text):
        return text.strip()
    text = _POWER.sub("^", _ENDLESS_ENTITY.sub("\ufffd", text))
    text = _TAG.sub("", _BLOCK_TAG.sub(" ", _HIDDEN_ELEMENT.sub(" ", text)))
    text = unicodedata.normalize("NFC", html.unescape(text)).translate(_SPELLING)
    return " ".join(text.split())


def clean(text: str) -> str:
    """The problem as solvers read it: plain, without its label, and not in capitals."""
    text = plain(text)
    if label := _LABEL.match(text):
        text = text[label.end() :].lstrip()
    return _sentence_case(text) if text.isupper() else text


def _sentence_case(text: str) -> str:
    def capital_unless_ordinal(match: re.Match[str]) -> str:
        return match[0] if match[1] in _BEFORE_ORDINAL else match[0][:-1] + match[2].upper()

    text = _AFTER_NUMBER.sub(capital_unless_ordinal, text.lower())
    return re.sub(r"\bkč\b", "Kč", _SENTENCE_START.sub(lambda match: match[0].upper(), text))


@lru_cache(maxsize=50_000)
def fold(word: str) -> str:
    """Lower case without accents, for matching what people type."""
    letters = unicodedata.normalize("NFD", word.lower())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def is_garbled(text: str) -> bool:
    return bool(_NEEDS_CLEANING.search(text) and _MOJIBAKE.search(text))


def digest(text: str) -> int:
    """A hash that fits a signed 64-bit column."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)
