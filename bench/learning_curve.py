"""Trains one small network on growing shares of the corpus, and scores each on its test problems.

python -m bench.learning_curve [SHARE...]
"""

import sys

from bench.accuracy import read
from bench.banks import CORPUS
from slovka_core.answers.expressions import evaluate
from slovka_models.parser import load_parser
from slovka_models.solvers.base import Example
from slovka_models.solvers.ranker import RankerSolver
from slovka_models.solvers.ranker.curriculum import Curriculum
from slovka_models.solvers.ranker.network_training import train_network
from slovka_models.solvers.ranker.training import state_of
from slovka_models.stories import set_aside
from slovka_models.training import make_examples
from slovka_models.training_rows import TrainingRow

_EPOCHS = 8


def examples_in(folder: str) -> list[Example]:
    exercises = (e for path in sorted((CORPUS / folder).glob("*.csv")) for e in read(path))
    return make_examples([TrainingRow(e.text, e.expression_text) for e in exercises], load_parser())


def accuracy(ranker: RankerSolver, test: list[Example]) -> float:
    answers = (p.expression for p in ranker.solve([example.document for example in test]))
    right = sum(
        answer is not None and evaluate(answer) == evaluate(example.expression)
        for answer, example in zip(answers, test, strict=True)
    )
    return right / len(test)


def main(shares: list[float]) -> None:
    corpus, test = examples_in("train"), examples_in("test")
    for share in shares:
        stories = set_aside([example.story for example in corpus], share, seed=0)
        chosen = [example for example in corpus if example.story in stories]
        curriculum = Curriculum.of(chosen, copies=1, seed=0)
        weights = train_network(curriculum.epochs(_EPOCHS, 0), curriculum.feature_counts(), 0)
        ranker = RankerSolver.load(state_of(curriculum, [weights]))
        print(f"{len(chosen):,} problems: {accuracy(ranker, test):.1%}", flush=True)


if __name__ == "__main__":
    main([float(share) for share in sys.argv[1:]] or [0.125, 0.25, 0.5, 1])
