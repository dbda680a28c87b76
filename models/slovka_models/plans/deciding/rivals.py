"""Finds the rivals of a story, and the words that are told of each."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from slovka_core.czech.number_words import Kind
from slovka_models.plans.deciding.names import WAYS, forms_of, key, keys_of
from slovka_models.plans.deciding.passage import Figure, Passage
from slovka_models.plans.deciding.terms import is_plain
from slovka_models.plans.deciding.words import TABLE, compiled, is_a, says


class Rival(NamedTuple):
    name: range
    span: list[int]  # the tokens of its clauses
    figures: list[Figure]


class Field(NamedTuple):
    rivals: list[Rival]
    shared: list[int]  # the tokens that are told of them all
    is_tangled: bool  # a clause with a figure speaks of two of them


def find_field(passage: Passage) -> Field | None:
    """Of the ways of naming that the question allows, the first that treats the rivals alike."""
    if offered := _offered(passage):
        return offered
    question = passage.asked
    is_superlative = says(question, "question.superlative") or says(question, "question.second")
    ways = next(n["ways"] for n in TABLE["naming"] if compiled(n["asks"]).search(question))
    likeliest, *others = (_field(passage, WAYS[way]) for way in ways)
    fields = [field for field in (likeliest, *others) if field]
    asked = [field for field in fields if len(named_in(passage, field, passage.question)) > 1]
    if asked and says(question, "question.either"):
        return asked[0]
    fitting = [f for f in fields if len(f.rivals) == 2 or is_superlative or f is likeliest]
    even = (f for f in fitting if len({len(rival.figures) for rival in f.rivals}) == 1)
    return next(even, fitting[0] if fitting else None)


def named_in(passage: Passage, field: Field, span: Sequence[int]) -> list[Rival]:
    """The rivals that these tokens mention, in the order in which they do."""
    found: list[Rival] = []
    for at in span:
        exact = [r for r in field.rivals if passage.tokens[at] in forms_of(passage, r.name)]
        alike = [r for r in field.rivals if key(passage, at) in keys_of(passage, r.name)]
        match = exact if len(exact) == 1 and passage.tokens[at][0].isupper() else alike
        if len(match) == 1 and match[0] not in found:
            found += match
    return found


def _offered(passage: Passage) -> Field | None:
    """`Co je těžší: 3 kg, nebo 2 800 g?` names the rivals by their amounts."""
    clauses = [c for c in passage.clauses if c.start in passage.question and passage.within(c)]
    is_all_there = passage.within(passage.question) == passage.figures
    if len(clauses) < 2 or not is_all_there or "nebo" not in passage.asked.split():
        return None
    names = [
        range(passage.within(c)[0].start, c.stop - (not passage.words[c[-1]][0].isalnum()))
        for c in clauses
    ]
    return Field([Rival(name, [*name], passage.within(name)) for name in names], [], False)


def _field(passage: Passage, way: Callable[[Passage, range], range | None]) -> Field | None:
    names: list[range] = []
    spans: list[list[int]] = []
    shared: list[int] = []
    current = shared
    for clause in passage.clauses:
        if clause.start in passage.question:
            continue
        name = way(passage, clause)
        if _is_joint(passage, name) if name else says(passage.flat(clause), "word.both"):
            current = shared
        elif name:
            known = [i for i, other in enumerate(names) if _is_same(passage, name, other)]
            if not known:
                names.append(name)
                spans.append([])
            current = spans[known[0] if known else -1]
        current += clause
    rivals = [Rival(n, span, passage.within(span)) for n, span in zip(names, spans, strict=True)]
    shared += [at for rival in rivals if not rival.figures for at in rival.span]
    rivals = [rival for rival in rivals if rival.figures]
    for rival in rivals[:1] + rivals[-1:]:
        others = [other for other in rivals if other is not rival]
        if _sets_the_scene(passage, rival, others):
            shared += rival.span
            rivals = others
    if len(rivals) < 2:
        return None
    # In `Z 24 bonbonů snědl Luděk třetinu`, the 24 are everyone's.
    name, span, figures = rivals[0]
    is_split = figures[0].start < name.start < figures[-1].start and name.start != figures[0].end
    if is_split and len(rivals[1].figures) < len(figures):
        shared += [at for at in span if at < name.start]
        rivals[0] = Rival(name, [at for at in span if at >= name.start], figures[1:])
    field = Field(rivals, shared, is_tangled=False)
    clauses = {passage.clause_of(figure.start) for figure in passage.figures}
    told = [clause for clause in clauses if clause.start not in (*passage.question, *shared)]
    return field._replace(is_tangled=any(len(named_in(passage, field, c)) > 1 for c in told))


def _sets_the_scene(passage: Passage, rival: Rival, others: list[Rival]) -> bool:
    """`Kniha má 120 stran.` has a sentence and a verb to itself, and the rivals share theirs."""
    sentence = passage.sentence_of(rival.name.start)
    if len(others) < 2 or any(other.name.start in sentence for other in others):
        return False
    if any(not is_plain(passage, f) and f.kind is not Kind.FRACTION for f in passage.figures):
        return False
    verbs = [passage.verbs(other.span) for other in others]
    is_unlike = bool(verbs[0]) and not any(passage.verbs(rival.span) & own for own in verbs)
    is_ranked = says(passage.asked, "question.superlative") and len(others) == 2
    return is_unlike and not is_ranked


def _is_joint(passage: Passage, name: range) -> bool:
    """`Petr a Pavel`, or `oba`."""
    is_pair = passage.word(name.stop) in ("a", "i") and name.stop in passage.clause_of(name.start)
    return is_pair or is_a(passage.word(name.start - 1), "word.all_rivals")


def _is_same(passage: Passage, name: range, other: range) -> bool:
    last = [passage.tokens[phrase[-1]] for phrase in (name, other)]
    endings = {word[-1] if word[-1] in "aeiouyě" else "" for word in last}
    if endings == {"", "a"} and all(word.istitle() for word in last):
        return False  # Petr and Petra
    keys, other_keys = keys_of(passage, name), keys_of(passage, other)
    return keys <= other_keys or other_keys <= keys
