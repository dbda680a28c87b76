"""What a report says and how it writes numbers, in one language. The phrases are in `texts/`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from slovka_core.messages import Language

_NO_BREAK_SPACE = "\u00a0"
_CZECH_DIGITS = str.maketrans({",": _NO_BREAK_SPACE, ".": ","})


class Wording:
    """The phrases of `texts/<report>.toml`, on top of those of `texts/common.toml`."""

    def __init__(self, language: Language, report: str) -> None:
        self.language = language
        self.report = report
        self._phrases = _load("common") | _load(report)

    def phrase(self, key: str, /, **values: object) -> str:
        """`key` is dotted, as in `verdict.agrees`. Whole numbers among `values` are grouped."""
        entry = self._phrases
        for part in key.split("."):
            entry = entry[part]
        written = {n: self.number(v) if isinstance(v, int) else v for n, v in values.items()}
        return str(entry[self.language]).format_map(written)

    def has(self, key: str) -> bool:
        entry = self._phrases
        for part in key.split("."):
            entry = entry.get(part, {})
        return self.language in entry

    def number(self, value: float, decimals: int = 0) -> str:
        written = f"{value:,.{decimals}f}"
        return written.translate(_CZECH_DIGITS) if self.language is Language.CS else written

    def percent(self, share: float, decimals: int = 0) -> str:
        """Rounding never turns "nearly all" into 100%, or "a few" into 0%."""
        step = 10**-decimals
        shown = min(max(100 * share, step), 100 - step) if 0 < share < 1 else 100 * share
        space = _NO_BREAK_SPACE if self.language is Language.CS else ""
        return f"{self.number(shown, decimals)}{space}%"


@cache
def _load(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "texts" / f"{name}.toml").read_text("utf-8"))
