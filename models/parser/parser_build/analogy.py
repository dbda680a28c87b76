"""Tags a form by analogy: with the tags of treebank words that inflect the same way."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from parser_build.trees import Token

# A UPOS and, for nouns, the gender feature.
WordClass = tuple[str, str]
_Change = tuple[str | int, ...]

_ENOUGH_EXAMPLES = 40


def word_class(token: Token) -> WordClass:
    genders = [pair for pair in token.feats.split("|") if pair.startswith("Gender=")]
    return token.upos, genders[0] if genders and token.upos in ("NOUN", "PROPN") else ""


def _shared_length(first: str, second: str) -> int:
    differing = (i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differing, min(len(first), len(second)))


def _changes(form: str, lemma: str) -> tuple[list[_Change], list[_Change]]:
    """How the form differs from its lemma: exactly, then by last letters alone; narrowest first."""
    form, lemma = form.lower(), lemma.lower()
    prefix = max(
        (prefix for prefix in ("", "ne", "nej") if form.startswith(prefix)),
        key=lambda prefix: _shared_length(form[len(prefix) :], lemma),
    )
    shared = _shared_length(form[len(prefix) :], lemma)
    added, removed = form[len(prefix) + shared :], lemma[shared:]
    return (
        [(prefix, added, removed, lemma[max(0, shared - n) : shared], n) for n in (2, 1, 0)],
        [(prefix, form[-n:], lemma[-1:]) for n in (3, 2, 1)],
    )


class Analogy:
    def __init__(self, examples: Iterable[Token]) -> None:
        self._feats: dict[_Change, dict[WordClass, Counter[str]]] = {}
        for token in examples:
            exact, loose = _changes(token.form, token.lemma)
            for change in exact + loose:
                by_class = self._feats.setdefault(change, defaultdict(Counter))
                by_class[word_class(token)][token.feats] += 1
        self._totals = {
            change: {kind: feats.total() for kind, feats in by_class.items()}
            for change, by_class in self._feats.items()
        }

    def classes(self, lemma: str, forms: Iterable[str]) -> set[WordClass]:
        """The classes for which most of the lemma's forms vote."""
        votes: dict[WordClass, float] = defaultdict(float)
        for form in sorted(forms):
            exact, loose = _changes(form, lemma)
            for change in [change for change in exact + loose if change in self._totals][:2]:
                counts = {
                    kind: count
                    for kind, count in self._totals[change].items()
                    if (kind[0] == "PROPN") == lemma[0].isupper()
                }
                weight = (1 if change in exact else 0.3) / (sum(counts.values()) + 1)
                for kind, count in counts.items():
                    votes[kind] += count * weight
        return {kind for kind, vote in votes.items() if vote >= 0.7 * max(votes.values())}

    def feats(self, form: str, lemma: str, kind: WordClass) -> list[str]:
        exact, loose = _changes(form, lemma)
        found: Counter[str] = Counter()
        for change in exact[1:] + loose:
            if found.total() >= _ENOUGH_EXAMPLES or (found and change in loose):
                break
            found.update(self._feats.get(change, {}).get(kind, {}))
        ranked = found.most_common(10)
        return [feats for feats, count in ranked if count >= 0.03 * ranked[0][1]]
