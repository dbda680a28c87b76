"""Trains the linear ranker on the same problems twice: from expressions, and from keys alone.

python -m bench.keys_alone [PROBLEMS]
"""

import random
import sys
from dataclasses import replace

from bench.learning_curve import accuracy, examples_in
from bench.spoiling import spoil
from slovka_core.answers.expressions import evaluate
from slovka_models.labelling import expression_behind
from slovka_models.solvers.base import Recipe
from slovka_models.solvers.ranker import RankerSolver

_SPOILED_SHARE = 0.05


def main(problems: int) -> None:
    rng = random.Random(0)
    given, test = rng.sample(examples_in("train"), problems), examples_in("test")
    found = []
    for example in given:
        is_spoiled = rng.random() < _SPOILED_SHARE
        key = spoil(example.expression, rng) if is_spoiled else evaluate(example.expression)
        if (expression := expression_behind(example.document, key)) is not None:
            found.append(replace(example, expression=expression))
    for name, examples in (("expressions", given), (f"keys, {_SPOILED_SHARE:.0%} wrong", found)):
        ranker = RankerSolver.train(examples, Recipe(), lambda *_: None)
        print(f"From {name} ({len(examples):,} used): {accuracy(ranker, test):.1%}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 3000)
