"""Guesses forms that simplemma's word list lacks, from the patterns of those it has."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from parser_build.analogy import WordClass
from parser_build.datafile import read_groups

Forms = dict[str, set[str]]
Classes = dict[str, set[WordClass]]

VERB = ("VERB", "")
_TAIL_LENGTHS = (3, 2)


def completed_forms(forms: Forms, classes: Classes) -> Forms:
    """Fills a short paradigm from full ones of the same class whose lemmas end alike."""
    full: dict[tuple[WordClass, str], Counter[frozenset[str]]] = defaultdict(Counter)
    for lemma, kinds in classes.items():
        for kind in kinds:
            for tail, endings in _tails(lemma, forms[lemma]):
                if len(endings) >= (12 if kind == VERB else 6):
                    full[_common(kind), tail][endings] += 1
    guessed: Forms = defaultdict(set)
    for lemma, kinds in classes.items():
        for kind in kinds:
            for tail, endings in _tails(lemma, forms[lemma]):
                if agreed := _agreed_endings(endings, full[_common(kind), tail]):
                    guessed[lemma] |= {lemma.removesuffix(tail) + ending for ending in agreed}
                    break
    return guessed


def _common(kind: WordClass) -> WordClass:
    return kind[0].replace("PROPN", "NOUN"), kind[1]


def _tails(lemma: str, forms: set[str]) -> Iterator[tuple[str, frozenset[str]]]:
    for length in _TAIL_LENGTHS:
        if stem := lemma[:-length]:
            yield lemma[-length:], frozenset(f[len(stem) :] for f in forms if f.startswith(stem))


def _agreed_endings(known: frozenset[str], paradigms: Counter[frozenset[str]]) -> set[str]:
    votes: Counter[str] = Counter()
    voters = 0
    for paradigm, count in paradigms.items():
        if len(known - paradigm) <= len(known) // 5:
            votes.update(dict.fromkeys(paradigm, count))
            voters += count
    return {ending for ending, vote in votes.items() if voters >= 3 and 2 * vote >= voters}


def prefixed_verbs(forms: Forms, classes: Classes) -> Forms:
    """Gives every prefix to the roots that are already known with several."""
    prefixes = next(rows for (name,), rows in read_groups("conjugation.txt") if name == "prefixes")
    roots = defaultdict(list)
    for lemma in (lemma for lemma, kinds in classes.items() if VERB in kinds):
        for prefix in ("", *prefixes):
            if lemma.startswith(prefix) and len(lemma) - len(prefix) > 2:
                roots[lemma[len(prefix) :]].append(prefix)
    taken = {form.lower() for paradigm in forms.values() for form in paradigm}
    guessed: Forms = defaultdict(set)
    for root, seen in roots.items():
        if len(seen) < (2 if root in classes else 3):
            continue
        bare = {
            form[len(prefix) :]
            for prefix in seen
            for form in forms[prefix + root]
            # Transgressives are archaic, and collide with nouns.
            if form.startswith(prefix + root[0]) and not form.endswith(("íc", "íce", "vši", "vše"))
        }
        for prefix in prefixes:
            if VERB in classes.get(prefix + root, {VERB}):
                guessed[prefix + root] |= {prefix + form for form in bare if len(form) > 2} - taken
    return guessed
