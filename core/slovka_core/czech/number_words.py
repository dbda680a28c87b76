"""Czech number words in all their cases, with and without accents."""

import re
from enum import StrEnum
from functools import lru_cache

from slovka_core.czech.text import fold


class Kind(StrEnum):
    CARDINAL = "cardinal"  # 12, dvanáct, tucet
    FACTOR = "factor"  # 6krát, šestinásobek
    FRACTION = "fraction"  # polovina, tři čtvrtiny, 3/4
    ORDINAL = "ordinal"  # 3., osmém
    GROUP = "group"  # dvojice
    PREFIX = "prefix"  # pětikoruna, třílitrová
    BOTH = "both"  # oba
    YEAR = "year"  # v roce 2019
    TIME = "time"  # 8:15
    MEASURE = "measure"  # 3 m 40 cm


_IRREGULAR = {
    0: "nula nulu nuly nule",
    1: "jeden jedna jedno jednu jednoho jedné jednom jednomu jedním jednou jedny",
    2: "dva dvě dvou dvěma dvoje dvoum",
    3: "tři tří třem třech třemi třema troje",
    4: "čtyři čtyř čtyřem čtyřech čtyřmi čtyřma čtvery",
    5: "patery",
    9: "devíti",
    10: "desíti",
    12: "tucet tuctu tucty tuctů",
    100: "sto sta stě stu stem set stech stům sty stovka stovku stovky stovkou stovek stovce",
    200: "dvěstě",
    300: "třista",
    400: "čtyřista",
    1000: "tisíc tisíce tisíci tisíců tisícem tisících",
    10**6: "milion milionu miliony milionů milión miliónu milióny miliónů",
}
_REGULAR = dict(
    zip(
        [*range(5, 20), *range(20, 100, 10)],
        """pět šest sedm osm devět deset jedenáct dvanáct třináct čtrnáct patnáct šestnáct sedmnáct
        osmnáct devatenáct dvacet třicet čtyřicet padesát šedesát sedmdesát osmdesát
        devadesát""".split(),
        strict=True,
    )
)
_UNITS_FIRST = {"jedna": 1, "jedena": 1, "dvaa": 2, "třia": 3, "čtyřia": 4} | {
    _REGULAR[unit] + "a": unit for unit in range(5, 10)
}
_ORDINAL_STEMS = {1: "prv", 2: "druh", 4: "čtvrt", 5: "pát", 9: "devát", 10: "desát"} | {
    20: "dvacát",
    30: "třicát",
    40: "čtyřicát",
}
_FRACTION_STEMS = {2: "polovin", 3: "třetin", 4: "čtvrtin", 9: "devítin", 100: "setin"}
_GROUP_STEMS = {2: "dvojic", 3: "trojic", 4: "čtveřic", 5: "pětic", 6: "šestic", 7: "sedmic"}
_BANKNOTE_STEMS = {20: "dvac", 200: "dvoustov", 500: "pětistov", 1000: "tisícov"} | {
    2000: "dvoutisícov",
    5000: "pětitisícov",
}
# As thrown on a die. A "jednička" is more often a school mark that is being counted.
_DIGIT_NAMES = {2: "dvoj", 3: "troj", 4: "čtyř", 5: "pět", 6: "šest"}
_PREFIXES = {"jedno": 1, "dvou": 2, "dvoj": 2, "tří": 3, "troj": 3, "čtyř": 4, "devíti": 9} | {
    "sto": 100,
    "dvouset": 200,
    "dvousto": 200,
    "pětiset": 500,
    "pětisto": 500,
    "tisíci": 1000,
    "dvoutisíci": 2000,
    "pětitisíci": 5000,
}
_AFTER_PREFIX = """korun litr kilo gram metr centimetr tun místn člen lůžk denn týdenn měsíčn let
    hodinov minutov patrov podlažn stránkov díln hlav noh sedadl pokojov procent eur násob
    bodov kolov sekundov vozov"""
# Without accents these are other words.
_AMBIGUOUS_UNACCENTED = {"pata", "paty", "patou", "druhy"}


def _spellings() -> dict[str, tuple[Kind, int]]:
    plain = {word: value for value, word in _REGULAR.items()}
    plain |= {
        unit_word + word: unit + tens
        for word, tens in plain.items()
        if tens >= 20
        for unit_word, unit in _UNITS_FIRST.items()
    }
    words: dict[str, tuple[Kind, int]] = {}

    def add(kind: Kind, value: int, stem: str, endings: str) -> None:
        words.update({stem + ending.strip("-"): (kind, value) for ending in endings.split()})

    for value, stem in (_REGULAR | _ORDINAL_STEMS).items():
        add(Kind.ORDINAL, value, stem, "ý á é ého ému ém ým ou")
    for value, stem in {1: "prvn", 3: "třet"}.items():
        add(Kind.ORDINAL, value, stem, "í ího ímu ím")
    for value, stem in ({v: word + "in" for v, word in _REGULAR.items()} | _FRACTION_STEMS).items():
        add(Kind.FRACTION, value, stem, "- a y u ě ou ám ami ách")
    add(Kind.FRACTION, 2, "", "půl půlka půlku půlky půlce napůl polovic poloviční")
    add(Kind.FRACTION, 4, "", "čtvrt čtvrtě")
    for value, stem in _GROUP_STEMS.items():
        add(Kind.GROUP, value, stem, "- e i í ích emi ím")
    for value, stem in _BANKNOTE_STEMS.items():
        add(Kind.PREFIX, value, stem, "ka ku ky kou ce ek kami kách kám á ou é ých ými")
    for value, stem in _DIGIT_NAMES.items():
        add(Kind.CARDINAL, value, stem, "ka ku kou")
    add(Kind.BOTH, 2, "", "oba obě obou oběma")
    for word, value in plain.items():
        add(Kind.CARDINAL, value, word, "- i")
    for value in range(5, 10):
        add(Kind.CARDINAL, value * 100, _REGULAR[value], "set")
    for value, forms in _IRREGULAR.items():
        add(Kind.CARDINAL, value, "", forms)
    irregular_factors = {"jeden": 1, "dva": 2, "tři": 3, "čtyři": 4, "sto": 100, "tisíc": 1000}
    for word, value in (plain | irregular_factors).items():
        add(Kind.FACTOR, value, word, "krát")
    unaccented = {fold(word): reading for word, reading in words.items()}
    return {w: r for w, r in unaccented.items() if w not in _AMBIGUOUS_UNACCENTED} | words


_WORDS = _spellings()
_PREFIX_VALUES = {fold(word): value for word, value in _PREFIXES.items()} | {
    fold(word): value
    for word, (kind, value) in _WORDS.items()
    if kind is Kind.CARDINAL and word.endswith("i") and 5 <= value < 100
}
_PREFIXED = re.compile(f"({'|'.join(_PREFIX_VALUES)})({'|'.join(fold(_AFTER_PREFIX).split())})")


@lru_cache(maxsize=50_000)
def read_word(word: str) -> tuple[Kind, int] | None:
    """The number that a word names. A fraction gives its denominator."""
    if word == "PET":
        return None
    if reading := _WORDS.get(word.lower()):
        return reading
    if match := _PREFIXED.match(fold(word)):
        return Kind.FACTOR if match[2] == "nasob" else Kind.PREFIX, _PREFIX_VALUES[match[1]]
    return None
