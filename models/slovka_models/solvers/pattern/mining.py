"""Mines patterns: common subsequences that nearly always come with one type."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from slovka_models.solvers.pattern.sequences import (
    Alphabet,
    contains,
    longest_common_subsequence,
)
from slovka_models.solvers.problem_types import Family, Flags, Floats, Formula, Indices, feasibility
from slovka_models.solvers.wording import Wording

_PAIRS = 1500  # sampled for each type and part, because there are quadratically many
_BODIES = 400
_QUESTIONS = 100
_SHORTLIST = 1000  # compositions of a body and a question, for each type
_MIN_PRECISION = 0.7
_DOUBT = 1.5  # misses added to every pattern's record, so that little support is not enough
_PER = 0.25
_MIN_SUPPORT = 8


class Pattern(NamedTuple):
    """Matches if both sequences are subsequences of their parts. One of them may be empty."""

    body: Sequence[str]
    question: Sequence[str]
    formula: Formula


def mine(family: Family, seed: int) -> list[Pattern]:
    """In the order in which to try them, so that an exception comes before its rule."""
    parts = [Wording.of(document).sequences() for document in family.documents]
    alphabet = Alphabet(sequence for pair in parts for sequence in pair)
    bodies = [alphabet.spell(pair.body) for pair in parts]
    questions = [alphabet.spell(pair.question) for pair in parts]
    feasible = feasibility(family.types, family.documents)
    random = Random(seed)
    patterns, matches, costs, labels = [], [], [], []
    for label, formula in enumerate(family.types):
        is_own = family.labels == label
        own = np.flatnonzero(is_own)
        body_ideas = _candidates([bodies[row] for row in own], _BODIES, random)
        question_ideas = _candidates([questions[row] for row in own], _QUESTIONS, random)
        # A pattern stays silent where its type is infeasible, so it cannot be wrong there.
        in_body = contains(bodies, body_ideas) & feasible[:, [label]]
        in_question = contains(questions, question_ideas)
        doubts = _DOUBT + _PER * np.add.outer([*map(len, body_ideas)], [*map(len, question_ideas)])
        b, q = _shortlist(in_body, in_question, is_own, doubts)
        matches.append(in_body[:, b] & in_question[:, q])
        labels += [label] * len(b)
        costs.append(doubts[b, q])
        patterns += [
            Pattern(alphabet.read(body_ideas[i]), alphabet.read(question_ideas[j]), formula)
            for i, j in zip(b, q, strict=True)
        ]
    is_right = family.labels[:, None] == np.array(labels)
    return [patterns[index] for index in _order(np.hstack(matches), is_right, np.hstack(costs))]


def _candidates(sequences: list[str], limit: int, random: Random) -> list[str]:
    """The empty sequence and the commonest subsequences, the shortest first."""
    counts: Counter[str] = Counter()
    pool = list(dict.fromkeys(sequences))
    # What two problems share is still mostly chance; what four or eight share is not.
    for _ in range(3):
        pairs = min(_PAIRS, len(pool) ** 2)
        firsts, seconds = random.choices(pool, k=pairs), random.choices(pool, k=pairs)
        pool = list(map(longest_common_subsequence, firsts, seconds))
        counts.update(pool)
    letters = Counter(letter for sequence in sequences for letter in dict.fromkeys(sequence))
    common = [found for found, _ in counts.most_common(limit) + letters.most_common(limit // 4)]
    return sorted({"", *common}, key=lambda found: (len(found), found))


def _shortlist(
    in_body: Flags, in_question: Flags, is_own: Flags, doubts: Floats
) -> tuple[Indices, Indices]:
    """The most precise pairs of a body and a question candidate."""
    hits, misses = (
        in_body[rows].T.astype(np.float32) @ in_question[rows].astype(np.float32)
        for rows in (is_own, ~is_own)
    )
    precision = (hits / (hits + misses * _MW + doubts)).ravel()
    best = np.argsort(-precision, kind="stable")[:_SHORTLIST]
    return np.divmod(best[precision[best] > _MIN_PRECISION / 2], hits.shape[1])


_MW = 1


def _order(matches: Flags, is_right: Flags, doubts: Floats) -> Iterator[int]:
    """Again and again, the pattern that is most precise on the examples not yet matched."""
    hits = matches & is_right
    hit_counts, match_counts = hits.sum(axis=0), matches.sum(axis=0)
    is_open = np.ones(len(matches), bool)
    while len(doubts):
        precision = hit_counts / (match_counts + doubts) * (hit_counts >= _MIN_SUPPORT)
        best = int(precision.argmax())
        if precision[best] < _MIN_PRECISION:
            return
        yield best
        closed = is_open & matches[:, best]
        hit_counts -= hits[closed].sum(axis=0)
        match_counts -= matches[closed].sum(axis=0)
        is_open &= ~closed
