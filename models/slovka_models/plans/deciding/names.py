"""The phrases by which a clause may name a rival: a person, a thing, a place or a time."""

from collections import Counter
from collections.abc import Iterator

from slovka_models.plans.deciding.passage import Passage
from slovka_models.plans.deciding.words import is_a, stem

_ADJECTIVE_ENDINGS = ("á", "ý", "é", "í", "in", "ův", "ova", "ovo")


def key(passage: Passage, at: int) -> str:
    """A class letter and an ordinal in digits tell rivals apart too."""
    token = passage.tokens[at]
    is_letter = len(token) == 1 and token.isupper() and not passage.opens_sentence(at)
    if is_letter or token.isdecimal():
        return token
    return stem(passage.words[at]) if passage.is_content(at) else ""


def keys_of(passage: Passage, name: range) -> set[str]:
    return {key(passage, at) for at in name} - {""}


def forms_of(passage: Passage, name: range) -> set[str]:
    return {passage.tokens[at] for at in name if key(passage, at)}


def phrases(passage: Passage, span: range) -> Iterator[range]:
    """Runs of naming words, each with its preposition. A word of time stands apart."""
    inside = {at for f in passage.figures for at in range(f.start, f.end)}

    def names(at: int) -> bool:
        is_dot = passage.words[at] == "." and passage.word(at - 1).isdecimal()
        return at not in inside and (bool(key(passage, at)) or (is_dot and at - 1 not in inside))

    at = span.start
    while at < span.stop:
        end = at
        while end < span.stop and names(end):
            end += 1
            is_break = is_a(passage.words[end - 1], "word.time") or (
                is_a(passage.words[end - 1], "word.period") or is_a(passage.word(end), "word.time")
            )
            if is_break and not passage.tokens[end - 1].endswith(("í", "ý", "ou", "ém")):
                break
        if end > at:
            has_preposition = at > span.start and is_a(passage.word(at - 1), "word.preposition")
            yield range(at - has_preposition, end)
        at = max(end, at + 1)


def _lead(passage: Passage, clause: range) -> list[range]:
    """The phrases before the clause's last figure, less what its figures count."""
    figures = passage.within(clause)
    span = range(clause.start, figures[-1].start) if figures else clause
    ends = {figure.end for figure in figures}
    return [phrase for phrase in phrases(passage, span) if phrase.start not in ends]


def _is_time(passage: Passage, phrase: range) -> bool:
    words = [passage.words[at] for at in phrase]
    return any(is_a(word, "word.time") or is_a(word, "word.period") for word in words)


def _is_place(passage: Passage, phrase: range) -> bool:
    return is_a(passage.words[phrase.start], "word.preposition")


def _plain(passage: Passage, found: list[range]) -> list[range]:
    return [p for p in found if not _is_place(passage, p) and not _is_time(passage, p)]


def _person(passage: Passage, clause: range) -> range | None:
    for phrase in _plain(passage, _lead(passage, clause)):
        capitals = [at for at in phrase if passage.tokens[at][0].isupper()]
        if passage.word(phrase.start - 1) == "nez":
            continue
        if capitals == [phrase.start] and passage.tokens[phrase.start].endswith(_ADJECTIVE_ENDINGS):
            return phrase
        if capitals:
            return range(phrase.start, capitals[-1] + 1)
        if kin := [at for at in phrase if is_a(passage.words[at], "word.person")]:
            return range(phrase.start, kin[-1] + 1)
    return None


def _subject(passage: Passage, clause: range) -> range | None:
    """Without the object of a verb that is left out: `čtverec má stranu 6, obdélník strany 9`."""
    phrase = next(iter(_plain(passage, _lead(passage, clause))), None)
    objects = passage.stems(at + 1 for at in range(clause.start) if passage.is_verb(at))
    return phrase[:-1] if phrase and phrase[1:] and key(passage, phrase[-1]) in objects else phrase


def _goods(passage: Passage, clause: range) -> range | None:
    """`Jana koupila pero za 20 Kč`, `Jana má stuhu dlouhou 40 cm`."""
    links = {f.start - 1 for f in passage.within(clause) if f.unit}
    goods = (
        phrase
        for phrase in _plain(passage, list(phrases(passage, clause)))
        if phrase.stop in links and is_a(passage.words[phrase.stop], "word.after_goods")
    )
    return next(goods, None)


def _object(passage: Passage, clause: range) -> range | None:
    return next(reversed(_plain(passage, _lead(passage, clause))), None)


def _time(passage: Passage, clause: range) -> range | None:
    return next((p for p in phrases(passage, clause) if _is_time(passage, p)), None)


def _place(passage: Passage, clause: range) -> range | None:
    """Of several, the one whose preposition the other clauses use, and then the last."""

    def places(span: range) -> list[range]:
        found = _lead(passage, span) or list(phrases(passage, span))
        return [p for p in found if _is_place(passage, p) and not _is_time(passage, p)]

    others = (c for c in passage.clauses if c != clause and c.start not in passage.question)
    used = Counter(passage.words[place.start][0] for other in others for place in places(other))
    own = [place for place in places(clause) if passage.words[place.start] != "za"]
    return max(reversed(own), key=lambda place: used[passage.words[place.start][0]], default=None)


def _counted(passage: Passage, clause: range) -> range | None:
    figures = passage.within(clause)
    if not figures:
        return None
    return next(phrases(passage, range(figures[-1].end, clause.stop)), None)


def _first_counted(passage: Passage, clause: range) -> range | None:
    figures = passage.within(clause)
    return (passage.counted(figures[0]) or None) if figures else None


def _sort(passage: Passage, clause: range) -> range | None:
    """`12 koláčů s mákem`."""
    figures = passage.within(clause)
    after = list(phrases(passage, passage.rest_of_clause(figures[-1]))) if figures else []
    return after[1] if len(after) > 1 else None


WAYS = {
    "person": _person,
    "subject": _subject,
    "goods": _goods,
    "object": _object,
    "sort": _sort,
    "time": _time,
    "place": _place,
    "counted": _counted,
    "first_counted": _first_counted,
}


def write_name(passage: Passage, phrase: range) -> str:
    """As the story has it, but a word that only opens a sentence loses its capital."""
    name, first = passage.quote(phrase), phrase.start
    if is_a(passage.words[first], "word.single"):
        return "první"
    title, _, proper = name.partition(" ")
    if proper.istitle() and len(proper) > 1 and title.istitle() and passage.tokens.count(title) > 1:
        return proper  # Včelař Hora and Včelař Jelínek
    is_common = (
        _is_place(passage, phrase)
        or _is_time(passage, phrase)
        or passage.tokens[first].lower() in passage.tokens
    )
    return name[0].lower() + name[1:] if is_common else name
