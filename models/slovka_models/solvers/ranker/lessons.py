"""What the scorers learn from: a problem with the plan of its solution."""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from slovka_core.answers.expressions import Expression
from slovka_models.document import Document
from slovka_models.solvers.ranker.derivations import (
    MAX_STEPS,
    OPERATORS,
    Plan,
    derive,
    plan_of,
    usage_of,
)
from slovka_models.solvers.ranker.encoding import Encoded, Indices, Vocabulary, batches
from slovka_models.solvers.ranker.features import describe


class Lesson(NamedTuple):
    problem: Encoded
    plan: Plan | None  # None if the solution needs a number that is not on offer
    usage: list[int]  # of each operand; a side task that helps the network to learn


class Round(NamedTuple):
    """One step of each problem in a batch that is still unfinished."""

    right_ones: NDArray[np.bool_]  # [problems, left node, right node, operator]
    taken: Indices  # [3, problems]
    is_last: NDArray[np.bool_]


def make_lessons(
    solved: Iterable[tuple[Document, Expression]], vocabulary: Vocabulary
) -> list[Lesson]:
    lessons = []
    for document, expression in solved:
        if document.obstacle or not (description := describe(document)):
            continue
        problem = vocabulary.encode(description)
        plan = plan_of(expression, problem.values, problem.written)
        usage = [] if plan is None else usage_of(plan, len(problem.values))
        lessons.append(Lesson(problem, plan, usage))
    return lessons


def shuffled_batches(
    lessons: Sequence[Lesson], size: int, rng: random.Random
) -> list[list[Lesson]]:
    problems = [lesson.problem for lesson in lessons]
    lengths = [len(problem.words) * rng.uniform(1, 1.15) for problem in problems]
    shuffled = [[lessons[index] for index in batch] for batch in batches(problems, size, lengths)]
    rng.shuffle(shuffled)
    return shuffled


def rounds(batch: Sequence[Lesson], rng: random.Random) -> Iterator[Round]:
    """Works each solvable problem out in one of its right orders."""
    nodes = len(batch[0].problem.values)
    derivations = [derive(lesson.plan, nodes, rng) for lesson in batch if lesson.plan is not None]
    for step in range(min(max(map(len, derivations), default=0), MAX_STEPS)):
        unfinished = [choices for choices in derivations if len(choices) > step]
        right_ones = np.zeros((len(unfinished), nodes + step, nodes + step, len(OPERATORS)), bool)
        for marks, choices in zip(right_ones, unfinished, strict=True):
            for right_one in choices[step].right_ones:
                marks[right_one] = True
        yield Round(
            right_ones,
            np.array([choices[step].taken for choices in unfinished]).T,
            np.array([len(choices) == step + 1 for choices in unfinished]),
        )
