"""Units of measure, and their sizes."""

import re
from functools import lru_cache
from typing import NamedTuple

from slovka_core.czech.text import fold


class Unit(NamedTuple):
    symbol: str
    dimension: str
    size: int  # in the smallest unit of its dimension


_ENDING = "(?:|u|y|e|em|ech|um)"
_FEMININE = "(?:|a|y|u|e|ou|ach|ami|am)"
_SPELLINGS = {
    Unit("mm", "length", 1): f"mm|milimetr{_ENDING}",
    Unit("cm", "length", 10): f"cm|centimetr{_ENDING}",
    Unit("dm", "length", 100): f"dm|decimetr{_ENDING}",
    Unit("m", "length", 1000): f"m|metr{_ENDING}",
    Unit("km", "length", 10**6): f"km|kilometr{_ENDING}",
    Unit("g", "mass", 1): f"g|gram{_ENDING}",
    Unit("dkg", "mass", 10): f"dkg|dag|dekagram{_ENDING}",
    Unit("kg", "mass", 1000): f"kg|kil[oa]?|kilogram{_ENDING}",
    Unit("t", "mass", 10**6): f"t|tun{_FEMININE}",
    Unit("ml", "volume", 1): f"ml|mililitr{_ENDING}",
    Unit("dl", "volume", 100): f"dl|decilitr{_ENDING}",
    Unit("l", "volume", 1000): f"l|litr{_ENDING}",
    Unit("hl", "volume", 10**5): f"hl|hektolitr{_ENDING}",
    Unit("s", "time", 1): f"s|(?:sekund|vterin){_FEMININE}",
    Unit("min", "time", 60): f"min|minut{_FEMININE}",
    Unit("h", "time", 3600): f"h|hod|hodin{_FEMININE}",
    Unit("den", "time", 86_400): "den|dn[yiue]|dnech|dnem",
    Unit("týden", "time", 604_800): "tyden|tydn[yiue]|tydnech|tydnem",
    Unit("měsíc", "calendar", 1): "mesic(?:|e|u|i|ich|em)",
    Unit("rok", "calendar", 12): "rok[uy]?|roce|rokem|let|letech|lety",
}
_PATTERNS = {unit: re.compile(spelling) for unit, spelling in _SPELLINGS.items()}


@lru_cache(maxsize=50_000)
def read_unit(word: str) -> Unit | None:
    folded = fold(word)
    return next((unit for unit, pattern in _PATTERNS.items() if pattern.fullmatch(folded)), None)
