"""Faults and notes as a code and values, which are worded where they are shown.

The code `row.empty_text` is the entry `empty_text` of `row.toml`. Codes are stored with results,
so an entry that has been released stays, and takes the same values.
"""

import tomllib
from enum import StrEnum
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any

import msgspec

_CZECH_DIGITS = str.maketrans({",": "\u00a0"})


class Language(StrEnum):
    CS = "cs"
    EN = "en"


class Message(msgspec.Struct, frozen=True, omit_defaults=True):
    code: str
    values: "dict[str, str | int | Message]" = {}

    def say(self, language: Language) -> str:
        subject, _, name = self.code.partition(".")
        return _Speaker(language).format(phrases(subject)[name][language], **self.values)

    def __str__(self) -> str:
        return self.say(Language.EN)


def message(code: str, /, **values: str | int | Message) -> Message:
    return Message(code, values)


def verbatim(text: str) -> Message:
    """Text that is the same in every language."""
    return message("row.verbatim", text=text)


@cache
def phrases(subject: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((files(__name__) / f"{subject}.toml").read_text("utf-8"))


class _Speaker(Formatter):
    def __init__(self, language: Language) -> None:
        self._language = language

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Message):
            return value.say(self._language)
        written = format(value, format_spec)
        is_czech_number = isinstance(value, int) and self._language is Language.CS
        return written.translate(_CZECH_DIGITS) if is_czech_number else written
