"""Finds the times of day and the spans of time that a transcript mentions."""

import re
from dataclasses import dataclass

from slovka_core.numbers import Exact, read_decimal
from slovka_models.plans.transcript import NUMBER, SHARE, SHARES, load_cues

CUES = load_cues(__package__)
MINUTE, HOUR, HALF_DAY, DAY = 60, 3600, 12 * 3600, 24 * 3600

_MINUTES = r"(?:min|minut\w*)"
_O_CLOCK = r"(?:h|hod|hodin[ayu]?)"
_DAYPART = r"(?:rano|dopoledne|odpoledne|vecer|v noci)"
_INSTANT = re.compile(
    rf"""(?<!\S)(?:
        (?<!trva\ )(?<!trval\ )(?<!trvala\ )
          (?P<digital>\d\d?):(?P<past>\d\d)(?:\ :\ (?P<seconds>[0-5]\d))?(?:\ {_O_CLOCK})?
      | (?:za\ (?P<short>\d\d?)\ (?:{_MINUTES}\ )?)?
          (?P<share>{SHARE})\ (?:na\ |(?<=pul\ ))(?P<coming>\d\d?)\.?(?!\ hodiny)
          (?:\ a\ (?P<over>\d\d?)\ {_MINUTES})?
      | za\ (?P<before>\d\d?)\ {_MINUTES}\ (?P<full>\d\d?)(?!\ (?:s|sekund\w*)\b)(?:\ {_O_CLOCK})?
      | (?:(?<=\bpo\ )|(?<=\bpred\ ))(?P<ordinal>\d\d?)\.(?:\ hodin\w+|(?=\ (?:[|,]|{_DAYPART})))
      | (?P<landmark>poledne|pulnoc\w*)
      | (?P<hour>\d\d?)\.?(?P<named>\ {_O_CLOCK}(?:\ (?:a\ )?(?P<minute>[0-5]?\d)\ {_MINUTES})?)?
    )(?!\S)""",
    re.X,
)
_BEFORE_HOUR = re.compile(rf"{CUES['before_hour'].pattern}(?: (?:prave|presne|{_DAYPART}))? $")
_AFTER_BARE_HOUR = re.compile(rf" (?:[|,“]|a |do |{_DAYPART})")
_TO_THE_HOUR = re.compile(rf" {_DAYPART}")
_SPAN = re.compile(
    rf"""(?<!\S)(?=\S)
    (?:(?P<count>\d+)(?: \ ?krat\  | \ (?=\d+\ \w+ov)
        | \ (?!{_MINUTES}|{_O_CLOCK}\b)(?:[a-z]+\ ){{1,2}}(?:,\ kazd\w+\ (?:\w+\ )?|po\ )))?
    (?: (?:(?P<hours>{NUMBER})\ (?:a\ )??)??(?:(?P<share>{SHARE})\ ?)?
        (?P<hour_word>h|hod|hodin\w*)\b(?:\ a\ (?P<more>pul|ctvrt)\b)?\ ?)?
    (?: (?:(?<=\ )a\ (?=\d))?(?P<minutes>{NUMBER}\ |pul\ |(?=minut(?:u|ou)\b)){_MINUTES}\b\ ?)?
    (?: (?:(?<=\ )a\ (?=\d))?(?P<seconds>\d+)\ (?:s(?!\ [a-z]{{3}})|sekund\w*|vterin\w*)\b)?""",
    re.X,
)
_ONE_HOUR = re.compile(r"hodin(?:u|ou|ov\w+)|(?<=\bpo )hodine")
_NO_SPAN = re.compile(r"(?:\d\.|cel\w+|vyucovaci|kazdou|kterou|24) $")
_CLAUSE_END = re.compile(r" (?:[|,;]|a|ale)(?!\S)")


@dataclass(frozen=True, slots=True)
class TimePhrase:
    seconds: Exact
    start: int
    end: int
    before: str  # the words of its clause
    after: str
    is_on_dial: bool = False  # a time that may be twelve hours later
    is_digital: bool = False
    is_in_quarters: bool = False  # `půl osmé`
    count: int = 1  # `3 přestávky po 10 minutách`

    @property
    def clause(self) -> str:
        return f"{self.before} {self.after}".strip()

    @property
    def preposition(self) -> str:
        return self.before.rpartition(" ")[2]


def find_instants(text: str) -> list[TimePhrase]:
    found = [match for match in _INSTANT.finditer(text) if _is_instant(match)]
    instants = [_instant(match) for match in found]
    # `v poledne` may only set the scene.
    told = [one for one, match in zip(instants, found, strict=True) if not match["landmark"]]
    return told if len(told) > 1 else instants


def _is_instant(match: re.Match[str]) -> bool:
    text, start = match.string, match.start()
    if not match["hour"]:
        return int(match["coming"] or match["full"] or match["ordinal"] or 0) <= 24
    if int(match["hour"]) > 24 or ("." in match[0] and not match["named"]):
        return False
    if _BEFORE_HOUR.search(text, max(0, start - 50), start):
        return bool(match["named"] or _AFTER_BARE_HOUR.match(text, match.end()))
    is_quoted = start == 0 or text.endswith((": ", "„ "), 0, start)
    return is_quoted and bool(_TO_THE_HOUR.match(text, match.end()))


def _instant(match: re.Match[str]) -> TimePhrase:
    def number(*names: str) -> int:
        return sum(int(match[name] or 0) for name in names)

    hours: Exact = number("digital", "coming", "full", "ordinal", "hour")
    if match["share"]:
        hours += SHARES[match["share"]] - 1
    minutes = number("past", "over", "minute") - number("short", "before")
    seconds: Exact = int(hours * HOUR) + minutes * MINUTE + number("seconds")
    before, after = _clause_around(match)
    if match["landmark"]:
        seconds = HALF_DAY if match["landmark"] == "poledne" else 0
        return TimePhrase(seconds, *match.span(), before, after)
    is_early = 0 < seconds < 13 * HOUR
    nearby = " ".join([*before.split()[-4:], *after.split()[:2]])
    placed = place_in_day(seconds, nearby) if is_early else None
    is_on_dial = is_early and placed is None and not match["digital"]
    seconds = seconds if placed is None else placed
    return TimePhrase(
        seconds,
        *match.span(),
        before,
        after,
        is_on_dial,
        bool(match["digital"]),
        bool(match["share"]),
    )


def place_in_day(seconds: Exact, words: str) -> Exact | None:
    """The time on a dial as a time of day, if the words name one part of the day."""
    parts = [name for name in ("morning", "afternoon", "night") if CUES[name].search(words)]
    if len(parts) != 1:
        return None
    if parts == ["morning"]:
        return seconds
    on_dial = seconds % HALF_DAY
    is_late = parts == ["afternoon"] or on_dial > 7 * HOUR
    return on_dial + HALF_DAY * is_late


def find_spans(text: str, instants: list[TimePhrase]) -> list[TimePhrase]:
    spans = []
    for match in _SPAN.finditer(without(text, instants)):
        if seconds := _length(match):
            start, end = match.start(), match.start() + len(match[0].rstrip())
            before, after = _clause(text, start, end)
            spans.append(
                TimePhrase(seconds, start, end, before, after, count=int(match["count"] or 1))
            )
    return spans


def _length(match: re.Match[str]) -> Exact:
    hours = read_decimal(match["hours"] or "0") + SHARES.get(match["share"], 0)
    if match["hour_word"] and not (hours or match["hours"]):
        is_one = _ONE_HOUR.match(match.string, match.start("hour_word"))
        if not is_one or _NO_SPAN.search(match.string, max(0, match.start() - 12), match.start()):
            return 0
        hours = 1
    if hours == 24 and "ov" in match["hour_word"]:  # the 24-hour clock
        return 0
    minutes: Exact = 0
    if match["minutes"] is not None:
        written = match["minutes"].strip() or "1"
        minutes = SHARES.get(written) or read_decimal(written)
    hours += SHARES.get(match["more"], 0)
    return hours * HOUR + minutes * MINUTE + int(match["seconds"] or 0)


def without(text: str, mentions: list[TimePhrase]) -> str:
    """With every character in its place."""
    for mention in mentions:
        text = text[: mention.start] + "#" * (mention.end - mention.start) + text[mention.end :]
    return text


def _clause_around(match: re.Match[str]) -> tuple[str, str]:
    return _clause(match.string, *match.span())


def _clause(text: str, start: int, end: int) -> tuple[str, str]:
    before = _CLAUSE_END.split(text[:start])[-1]
    return before.strip(), _CLAUSE_END.split(text[end:], maxsplit=1)[0].strip()
