"""Mines patterns: common subsequences that nearly always come with one type."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from slovka_models.solvers.classic.pattern.sequences import (
    Alphabet,
    contains,
    longest_common_subsequence,
)
from slovka_models.solvers.classic.problem_types import (
    Family,
    Flags,
    Floats,
    Formula,
    Indices,
    feasibility,
)
from slovka_models.solvers.classic.wording import read_wording

_MAX_EXAMPLES = 8000  # of a family, which bounds the memory
_PAIRS = 1500  # sampled for each type and part, because there are quadratically many
_BODIES = 400
_QUESTIONS = 100
_SHORTLIST = 1000  # compositions of a body and a question, for each type
_MIN_SUPPORT = 8
# The best of many candidates is partly lucky, and a long one more so. So every record begins
# with some misses, and the precision on new problems is well above this bound.
_DOUBT = 1.5
_DOUBT_PER_SYMBOL = 0.25
_MIN_PRECISION = 0.76


class Pattern(NamedTuple):
    """Matches if both sequences are subsequences of their parts. One of them may be empty."""

    body: Sequence[str]
    question: Sequence[str]
    formula: Formula


class _Shortlist(NamedTuple):
    patterns: list[Pattern]
    matches: Flags  # examples by patterns
    hits: Flags  # the matches that have the pattern's type
    doubts: Floats


def mine(family: Family, seed: int) -> list[Pattern]:
    """In the order in which to try them, so that an exception comes before its rule."""
    family = family.only(family.sample(_MAX_EXAMPLES, seed))
    problems = [read_wording(document)[1] for document in family.documents]
    alphabet = Alphabet(chain.from_iterable(problems))
    bodies = [alphabet.spell(parts.body) for parts in problems]
    questions = [alphabet.spell(parts.question) for parts in problems]
    feasible = feasibility(family.types, family.documents)
    random = Random(seed)
    shortlists = []
    for label, formula in enumerate(family.types):
        is_own = family.labels == label
        if is_own.sum() < _MIN_SUPPORT:
            continue
        body_ideas = _candidates(compress(bodies, is_own), _BODIES, random)
        question_ideas = _candidates(compress(questions, is_own), _QUESTIONS, random)
        # A pattern stays silent where its type is infeasible, so it cannot be wrong there.
        in_body = contains(bodies, body_ideas) & feasible[:, [label]]
        in_question = contains(questions, question_ideas)
        lengths = np.add.outer([*map(len, body_ideas)], [*map(len, question_ideas)])
        doubts = _DOUBT + _DOUBT_PER_SYMBOL * lengths
        b, q = _compose(in_body, in_question, is_own, doubts)
        patterns = [
            Pattern(alphabet.read(body_ideas[i]), alphabet.read(question_ideas[j]), formula)
            for i, j in zip(b, q, strict=True)
        ]
        matches = in_body[:, b] & in_question[:, q]
        shortlists.append(_Shortlist(patterns, matches, matches & is_own[:, None], doubts[b, q]))
    return list(_order(shortlists))


def _candidates(spellings: Iterable[str], limit: int, random: Random) -> list[str]:
    """The empty sequence and the commonest subsequences, the shortest first."""
    counts: Counter[str] = Counter()
    pool = sequences = list(dict.fromkeys(spellings))
    # What two problems share is still mostly chance; what four or eight share is not.
    for _ in range(3):
        pairs = min(_PAIRS, len(pool) ** 2)
        firsts, seconds = random.choices(pool, k=pairs), random.choices(pool, k=pairs)
        pool = list(map(longest_common_subsequence, firsts, seconds))
        counts.update(pool)
    letters = Counter(letter for sequence in sequences for letter in dict.fromkeys(sequence))
    common = [found for found, _ in counts.most_common(limit) + letters.most_common(limit // 4)]
    return sorted({"", *common}, key=lambda found: (len(found), found))


def _compose(
    in_body: Flags, in_question: Flags, is_own: Flags, doubts: Floats
) -> tuple[Indices, Indices]:
    """The most promising pairs of a body candidate and a question candidate."""
    hits, misses = (
        in_body[rows].T.astype(np.float32) @ in_question[rows].astype(np.float32)
        for rows in (is_own, ~is_own)
    )
    precision = _precision(hits, hits + misses, doubts).ravel()
    best = np.argsort(-precision, kind="stable")[:_SHORTLIST]
    # A middling one may become precise once earlier patterns have taken its exceptions.
    return np.divmod(best[precision[best] > _MIN_PRECISION / 2], hits.shape[1])


def _order(shortlists: list[_Shortlist]) -> Iterator[Pattern]:
    """Again and again, the pattern that is most precise on the examples not yet matched."""
    patterns = [pattern for shortlist in shortlists for pattern in shortlist.patterns]
    if not patterns:
        return
    matches = np.hstack([shortlist.matches for shortlist in shortlists])
    hits = np.hstack([shortlist.hits for shortlist in shortlists])
    doubts = np.hstack([shortlist.doubts for shortlist in shortlists])
    hit_counts, match_counts = hits.sum(axis=0), matches.sum(axis=0)
    is_open = np.ones(len(matches), bool)
    while (precision := _precision(hit_counts, match_counts, doubts)).max() >= _MIN_PRECISION:
        best = precision.argmax()
        yield patterns[best]
        closed = is_open & matches[:, best]
        hit_counts -= hits[closed].sum(axis=0)
        match_counts -= matches[closed].sum(axis=0)
        is_open &= ~closed


def _precision(hits: NDArray[Any], matches: NDArray[Any], doubts: Floats) -> Floats:
    return np.where(hits >= _MIN_SUPPORT, hits / (matches + doubts), 0)
