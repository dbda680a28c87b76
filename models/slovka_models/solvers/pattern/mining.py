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
    split,
)
from slovka_models.solvers.problem_types import Family, Flags, feasibility

_PAIRS = 1500  # sampled for each type and part, because there are quadratically many
_BODIES = 400
_QUESTIONS = 120
_MIN_PRECISION = 0.9
_DOUBT = 1.0  # misses added to every pattern's record, so that little support is not enough
_MIN_GAIN = 3  # examples that a pattern must add to those which better ones match
_SHORTLIST = 3000


class Pattern(NamedTuple):
    """Matches if both sequences are subsequences of their parts. One of them may be empty."""

    body: Sequence[str]
    question: Sequence[str]
    label: int
    precision: float


def mine(family: Family, seed: int) -> list[Pattern]:
    """The most precise first."""
    parts = [split(document) for document in family.documents]
    alphabet = Alphabet(sequence for pair in parts for sequence in pair)
    bodies = [alphabet.spell(pair.body) for pair in parts]
    questions = [alphabet.spell(pair.question) for pair in parts]
    feasible = feasibility(family.types, family.documents)
    random = Random(seed)
    patterns = []
    for label in range(len(family.types)):
        # A pattern stays silent where its type is infeasible, so it cannot be wrong there.
        rows = np.flatnonzero(feasible[:, label])
        is_own = family.labels[rows] == label
        own = rows[is_own]
        body_ideas = _candidates([bodies[row] for row in own], _BODIES, random)
        question_ideas = _candidates([questions[row] for row in own], _QUESTIONS, random)
        in_body = contains([bodies[row] for row in rows], body_ideas)
        in_question = contains([questions[row] for row in rows], question_ideas)
        for b, q, precision in _select(in_body, in_question, is_own):
            body, question = alphabet.read(body_ideas[b]), alphabet.read(question_ideas[q])
            patterns.append(Pattern(body, question, label, round(precision, 3)))
    return sorted(patterns, key=lambda pattern: -pattern.precision)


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
    common = [found for found, _ in counts.most_common(limit) + letters.most_common(limit // 2)]
    return sorted({"", *common}, key=lambda found: (len(found), found))


def _select(in_body: Flags, in_question: Flags, is_own: Flags) -> Iterator[tuple[int, int, float]]:
    """Few precise pairs of a body and a question candidate that match many of the type."""

    def matches(rows: Flags) -> "np.ndarray":
        return in_body[rows].T.astype(np.float32) @ in_question[rows].astype(np.float32)

    hits, misses = matches(is_own), matches(~is_own)
    precision = hits / (hits + misses + _DOUBT)
    bodies, questions = np.nonzero(precision >= _MIN_PRECISION)
    matched = (in_body[is_own][:, bodies] & in_question[is_own][:, questions]).T
    gains = matched.sum(axis=1)
    is_open = np.ones(matched.shape[1], bool)
    merit = precision[bodies, questions].astype(float)
    while len(gains) and gains.max() >= _MIN_GAIN:
        best = np.argmax(np.where(gains >= _MIN_GAIN, merit, 0))
        yield int(bodies[best]), int(questions[best]), float(merit[best])
        gains -= matched[:, is_open & matched[best]].sum(axis=1)
        is_open &= ~matched[best]
