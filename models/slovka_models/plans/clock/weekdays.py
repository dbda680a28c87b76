"""Which day of the week: from the one day that is told, so many days on or back."""

import re

from slovka_core.answers.kinds import Name
from slovka_core.answers.working import Working
from slovka_models.plans.clock.mentions import CUES
from slovka_models.plans.clock.timeline import Finding
from slovka_models.plans.transcript import Transcript

_DAYS = {
    "monday": "pondělí",
    "tuesday": "úterý",
    "wednesday": "středa",
    "thursday": "čtvrtek",
    "friday": "pátek",
    "saturday": "sobota",
    "sunday": "neděle",
}
_NAMES = list(_DAYS.values())
_NAMED_SHIFTS = {"predevcirem": -2, "vcera": -1, "zitra": 1, "pozitri": 2}
_SHIFT = re.compile(
    rf"""\b(?P<named>{"|".join(_NAMED_SHIFTS)})\b
      | \b(?P<way>za|pred|po|o)\ (?:(?P<weeks>\d+\ |)tyd\w+(?:\ a\ )?)?
        (?:(?P<days>\d+\ |)(?:den|dn\w+))?(?<!\ )(?P<back>\ driv\w*)?(?!\S)
      | \b(?P<distance>\d+\ d\w+\ )?(?P<side>po|pred)
        \ (?=pondel|uter|stred|ctvrtk|patk|sobot|nedel)""",
    re.X,
)


def weekday_in(words: str) -> int | None:
    """Monday is 0."""
    return next((number for number, cue in enumerate(_DAYS) if CUES[cue].search(words)), None)


def find_weekday(transcript: Transcript) -> Finding | None:
    text = transcript.text
    asking = CUES["asks_weekday"].search(text)
    told = [match for cue in _DAYS for match in CUES[cue].finditer(text)]
    if not asking or len(told) != 1 or re.search(r"\d", _SHIFT.sub("", text)):
        return None
    day = weekday_in(told[0][0]) or 0
    shifts = [
        -_days(shift) if _dates_the_told_day(shift, told[0], asking) else _days(shift)
        for shift in _SHIFT.finditer(text)
    ]
    if not shifts:
        return None
    days = sum(shifts)
    answer = _NAMES[(day + days) % 7]
    count = f"{abs(days)} {'den' if abs(days) == 1 else 'dny' if 1 < abs(days) < 5 else 'dní'}"
    step = f"{_NAMES[day]} {'-' if days < 0 else '+'} {count} = {answer}"
    return Finding(Working(Name(answer), [step]))


def _days(shift: re.Match[str]) -> int:
    if shift["named"]:
        return _NAMED_SHIFTS[shift["named"]]
    if shift["side"]:
        days = int((shift["distance"] or "1").split()[0])
    else:
        weeks, days = (0 if n is None else int(n or 1) for n in shift.group("weeks", "days"))
        days += 7 * weeks
    return -days if "pred" in shift.group("way", "side") or shift["back"] else days


def _dates_the_told_day(shift: re.Match[str], day: re.Match[str], asking: re.Match[str]) -> bool:
    """`Včera byl pátek` says where Friday lies from today, not where the answer lies."""
    start, end = min(shift.end(), day.end()), max(shift.start(), day.start())
    is_apart = re.search(r"[|,]| a ", shift.string[start:end])
    return not (shift["side"] or is_apart or start <= asking.start() <= end)
