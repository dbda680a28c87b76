"""Cuts a key's text into one stretch for each part: by labels, by pauses, or number by number."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, permutations

from slovka_core.answers.kinds import Choice, Division, Listing, Name, Sign, Spelling, Truth
from slovka_core.answers.names import stems_of
from slovka_core.answers.reading.clauses import (
    AnswerClause,
    Mention,
    Pause,
    clauses_of,
    mentions_of,
)
from slovka_core.answers.reading.results import (
    amount_of,
    results_among,
    speaks_of_remainder,
    spread,
)
from slovka_core.answers.reading.words import WORDS
from slovka_core.parts.asked import Asked

_VERBAL = (Name, Truth, Sign, Spelling, Choice)
_MOODLE_LABEL = re.compile(r"(?:^|(?<=; ))(?:part|část) ([0-9]+):")
_LABEL = re.compile(
    r"(?<![^\s,;.])(?:\(?([a-zA-Z]|[0-9]{1,2})\.?\)|([a-hA-H]):|([0-9]{1,2})\.(?=\s))"
)
_TIGHT_PAIR = re.compile(r"([0-9]+),([1-9][0-9]*)")
_SIGNS = re.compile(r"[-–+·×*:<>=.](?:[,; \n]+(?:a )?[-–+·×*:<>=.])+")
_SYMBOLS = {"o": "obvod", "S": "obsah"}
_SYMBOL = re.compile(r"\b([oS]) ?=")
_MAX_REORDERED = 4


def cut(text: str, asked: Sequence[Asked]) -> list[str] | None:
    """A stretch is empty where nothing is said of its part. None if the parts cannot be told."""
    if labelled := _by_labels(_MOODLE_LABEL.sub(r"\1)", text), asked):
        return labelled
    if len(asked) == 1:
        return [text]
    if _SIGNS.fullmatch(text):
        signs = re.findall(r"[^,; \na]", text)
        return signs if len(signs) == len(asked) else None
    if (pair := _TIGHT_PAIR.fullmatch(text)) and len(asked) == 2:
        has_decimals = any(
            re.search("[0-9],[0-9]", f"{one.phrasing.text} {one.known}") for one in asked
        )
        return None if has_decimals else list(pair.groups())
    clauses = clauses_of(text, replace(asked[-1], kind=None, known=None))
    if not clauses:
        return None
    stretches = _by_pauses(text, clauses, asked) or _by_numbers(text, clauses, asked)
    return _in_order_asked(stretches, asked) if stretches else None


def _by_labels(text: str, asked: Sequence[Asked]) -> list[str] | None:
    first = _LABEL.match(text)
    if not first or (asked[0].kind is Choice and not asked[0].phrasing.part.label):
        return None
    labels = [first]
    for label in _LABEL.finditer(text, first.end()):
        is_alike = re.sub(r"\w+", "", label[0]) == re.sub(r"\w+", "", first[0])
        is_alike &= label[0].isupper() == first[0].isupper()
        is_alike &= label[0].islower() == first[0].islower()
        is_next = _place(label) == _place(labels[-1]) + 1
        is_new = not first[3] and _place(label) not in map(_place, labels)
        is_closing = text.count("(", labels[-1].end(), label.start()) > text.count(
            ")", labels[-1].end(), label.start()
        )
        if is_alike and not is_closing and (is_next or is_new):
            labels.append(label)
    if first[3] and (len(labels) == 1 or _place(first) != 0):
        return None  # an ordinal: "3. B"
    ends = [label.start() for label in labels[1:]] + [len(text)]
    stretches = {
        _place(label): text[label.end() : end].strip(" \n,;")
        for label, end in zip(labels, ends, strict=True)
    }
    if len(asked) == 1:
        return ["; ".join(filter(None, stretches.values()))]
    groups = [list(group) for _, group in groupby(asked, lambda one: one.phrasing.part.label)]
    if len(stretches) == len(asked) or len(groups) == 1:
        groups = [[one] for one in asked]
        if len(stretches) != len(asked) and not asked[0].phrasing.part.label:
            return None
    if max(stretches) >= len(groups):
        return None
    pieces: list[str] = []
    for place, group in enumerate(groups):
        stretch = stretches.get(place, "")
        inner = cut(stretch, group) if stretch and group[1:] else [stretch] * len(group)
        if inner is None:
            return None
        pieces += inner
    return pieces


def _place(label: re.Match[str]) -> int:
    name = (label[1] or label[2] or label[3]).lower()
    return int(name) - 1 if name.isdecimal() else ord(name) - ord("a")


def _by_pauses(
    text: str, clauses: Sequence[AnswerClause], asked: Sequence[Asked]
) -> list[str] | None:
    """At the longest pause that gives each part something of its kind."""
    if not any(one.kind in _VERBAL or one.kind is None for one in asked):
        clauses = [clause for clause in clauses if clause.mentions or _says_none(clause)]
    for pause in sorted({clause.pause for clause in clauses[1:]}, reverse=True):
        groups = list(_grouped(clauses, pause))
        if len(groups) == len(asked) and all(map(_fits, groups, asked)):
            return [text[group[0].start : group[-1].end] for group in groups]
    return None


def _grouped(clauses: Sequence[AnswerClause], pause: Pause) -> Iterator[Sequence[AnswerClause]]:
    starts = [index for index, clause in enumerate(clauses) if not index or clause.pause >= pause]
    return (clauses[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))


def _says_none(clause: AnswerClause) -> bool:
    return not WORDS["zero"].isdisjoint(clause.words)


def _fits(group: Sequence[AnswerClause], asked: Asked) -> bool:
    mentions = mentions_of(group)
    if asked.kind is Name and sum(bool(c.words and c.mentions) for c in group) > 1:
        return False  # "děda 33, babička 38" is working, and the winner comes later
    if asked.kind in (Name, Truth):
        return any(clause.words for clause in group) or all(not m.relations for m in mentions)
    if asked.kind in _VERBAL or asked.kind in (None, Listing, Division):
        return True
    # "23 : 4 = 5 (zb. 3); 5 dětí" is working and a result, not two results.
    if any(mention.remainder for mention in mentions):
        return False
    return len(results_among(mentions, [asked], 1)) == 1 or any(map(_says_none, group))


def _by_numbers(
    text: str, clauses: Sequence[AnswerClause], asked: Sequence[Asked]
) -> list[str] | None:
    """A name or a yes takes the words, and the other parts share the numbers in order."""
    numeric = [one for one in asked if one.kind not in (Name, Truth)]
    if len(asked) - len(numeric) > 1 or any(one.kind in _VERBAL for one in numeric):
        return None
    mentions = mentions_of(clauses)
    if len(numeric) < len(asked):
        mentions = [mention for mention in mentions if not mention.terms[0].text.endswith(".")]
        differences = [mention for mention in mentions if mention.before[-1:] == ["o"]]
        is_difference = all(one.phrasing.says("difference") for one in numeric)
        mentions = differences if differences and is_difference else mentions
    counts = [one.count or (2 if one.kind is Division else 1) for one in numeric]
    numbers = _numbers(text, mentions, numeric, sum(counts))
    has_words = any({*clause.words} - WORDS["fillers"] for clause in clauses)
    if len(numbers) != sum(counts) and (numbers or not has_words or len(numeric) == len(asked)):
        return None
    if len(numeric) < len(asked) and len(numbers) == 1 and _may_be_remark(mentions, numeric[0]):
        return None
    shares = iter(
        ["; ".join(numbers[sum(counts[:at]) :][:count]) for at, count in enumerate(counts)]
    )
    earlier = next((at for at, one in enumerate(asked) if one.kind in (Name, Truth)), 0)
    words = (
        text[clauses[min(earlier, len(clauses) - 1)].start :] if has_words or "." in text else ""
    )
    return [words if one.kind in (Name, Truth) else next(shares) for one in asked]


def _may_be_remark(mentions: list[Mention], asked: Asked) -> bool:
    """`Petr (14)` gives what Petr has, not by how much he leads."""
    return all(
        mention.is_lone
        and mention.before[-1:] != ["o"]
        and (mention.is_aside or amount_of(mention).value in asked.phrasing.numbers)
        and bool(mention.before)
        for mention in mentions
    )


def _numbers(text: str, mentions: list[Mention], asked: list[Asked], wanted: int) -> list[str]:
    results = results_among(mentions, asked, wanted)
    if len(results) == wanted and not any(result.remainder for result in results):
        return [_stretch(text, result) for result in results]
    for count in range(min(wanted, len(results)), 0, -1):
        fewer = results_among(mentions, asked, count)
        terms = [term for result in fewer for term in spread(result)]
        if len(terms) == wanted:
            return [text[term.start : term.end] for term in terms]
    if len(results) == 1 and all(len(side) == 1 for side in results[0].sides):  # 3 000 g = 3 kg
        return [text[side[0].start : side[0].end] for side in results[0].sides]
    if len(results) == 1 and len(results[0].amounts) == wanted:  # 20 Kč + 30 Kč = 50 Kč
        return [text[term.start : term.end] for term in results[0].terms if term.amount]
    return [_stretch(text, result) for result in results]


def _stretch(text: str, mention: Mention) -> str:
    written = text[mention.terms[0].start : mention.terms[-1].end]
    if mention.remainder:
        return f"{written} zb. {text[mention.remainder.start : mention.remainder.end]}"
    return f"o {written}" if mention.before[-1:] == ["o"] else written


def _in_order_asked(stretches: list[str], asked: Sequence[Asked]) -> list[str]:
    """`obsah 15 cm², obvod 16 cm` answers "Urči obvod a obsah" too."""
    if len(asked) > _MAX_REORDERED or not all(stretches) or any(o.kind in _VERBAL for o in asked):
        return stretches
    if not any(character.isalpha() for stretch in stretches for character in stretch):
        return stretches
    cues = [stems_of(one.phrasing.part.question) for one in asked]
    own_cues = [
        {cue for cue in own if not cue.isdecimal()}.difference(*cues[:index], *cues[index + 1 :])
        for index, own in enumerate(cues)
    ]
    fits = [
        [_points_to(stretch, *pair) for pair in zip(asked, own_cues, strict=True)]
        for stretch in stretches
    ]
    for order in permutations(range(len(asked))):
        moved = [(stretch, part) for part, stretch in enumerate(order) if stretch != part]
        if moved and all(fits[s][part] > max(fits[s][s], 0) for s, part in moved):
            return [stretches[index] for index in order]
    return stretches


def _points_to(stretch: str, asked: Asked, cues: set[str]) -> int:
    mentions = [mention for mention in mentions_of(clauses_of(stretch, asked)) if mention.result]
    units = {unit.dimension for mention in mentions if (unit := amount_of(mention).unit)}
    is_of_dimension = asked.unit is not None and asked.unit.dimension in units
    is_remainder = asked.phrasing.says("remainder") and any(map(speaks_of_remainder, mentions))
    named = stems_of(_SYMBOL.sub(lambda symbol: _SYMBOLS[symbol[1]], stretch))
    return is_of_dimension + is_remainder + len(named & cues)
