"""What makes an answer unreadable, whatever was asked."""

import re

from slovka_core.czech.text import plain_lines
from slovka_core.errors import UnreadableError
from slovka_core.limits import MAX_DIGITS, MAX_KEY_LENGTH
from slovka_core.messages import message
from slovka_core.parts.asked import Asked

# Each of these holds digits, and would otherwise pass for one of its numbers.
_SPREADSHEET_ERROR = re.compile(r"#[^\W0-9]|Err:|Chyba: ?[0-9]{3}$")
_MONTH = (  # as Excel shortens one in a CSV
    "(?:led|úno|bře|dub|kvě|čvn|čvc|srp|zář|říj|lis|pro"
    "|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
)
_DATE = re.compile(
    r"(?:0?[1-9]|[12][0-9]|3[01])\. ?(?:(?:0?[1-9]|1[0-2])\.(?: ?[0-9]{2,4})?|[IVX]+\.?)$"
    r"|[IVX]+\.[0-9]{2}$|[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{1,2}/[0-9]{1,2}/[0-9]{2}"
    rf"|[0-9]{{1,2}}[-.]{_MONTH}$|{_MONTH}[-.][0-9]{{2}}$"
)
_ASKS_DATE = re.compile(r"\b(?:datum|kolikateho|kdy|kter\w+ (?:den|dne))\b")
_MISTYPED = re.compile(
    r"[0-9][OoI]+(?![^\W0-9]| ?=)|\b[lI][0-9]|[0-9],[0-9]{3}\.[0-9]|[0-9]/0+(?![0-9,])"
)
_LONG_NUMBER = re.compile(
    rf"[0-9](?:[,.]?[0-9]){{{MAX_DIGITS}}}|(?: [0-9]{{3}}){{6}}|[0-9][eE]\+?(?:1[89]|[2-9][0-9])"
)
_LIST = re.compile(r"[0-9],[0-9]{1,6},[0-9]")
_LOOSE_SPACES = re.compile(r"(?<![0-9\s]) {2,}+|(?<! ) {2,}+(?![0-9])")


class UnclearError(UnreadableError):
    """A teacher might read it, so it is no certain fault."""


def unreadable(code: str, **values: int) -> UnreadableError:
    return UnreadableError(message(f"answer.{code}", **values))


def unclear(code: str) -> UnclearError:
    return UnclearError(message(f"answer.{code}"))


def legible(written: str, asked: Asked) -> str:
    """The answer in plain text, with its line breaks. Raises for a certain fault."""
    if len(written) > MAX_KEY_LENGTH:
        raise unreadable("too_long", limit=MAX_KEY_LENGTH)
    text = "\n".join(plain_lines(_LOOSE_SPACES.sub(" ", written)))
    if _SPREADSHEET_ERROR.match(text):
        raise unreadable("spreadsheet_error")
    if _DATE.match(text):
        is_wanted = _ASKS_DATE.search(asked.phrasing.question)
        raise unclear("date") if is_wanted else unreadable("date")
    if _MISTYPED.search(text):
        raise unreadable("mistyped")
    if any(not _LIST.search(number[0]) for number in _LONG_NUMBER.finditer(text)):
        raise unreadable("long_number", limit=MAX_DIGITS)
    return text
