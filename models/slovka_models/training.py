"""Trains the solvers and packs them into a bundle."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import asdict

from slovka_core.answers.expression_parser import parse_expression
from slovka_core.answers.expressions import Expression, evaluate, leaves
from slovka_core.errors import SlovkaError
from slovka_core.grading.predictions import reading_of
from slovka_models.bundle import Bundle, Manifest, Score
from slovka_models.combination import COMBINATION, RANKER, Combination, first_answer
from slovka_models.fingerprint import take_fingerprint
from slovka_models.parser import Parser
from slovka_models.solvers import solver_class
from slovka_models.solvers.base import Example, OnProgress, Recipe, Solver
from slovka_models.stories import group_stories, set_aside
from slovka_models.training_rows import TrainingRow

MIN_PROBLEMS = 50
_HELD_OUT_SHARE = 0.15
_MAX_HELD_OUT = 1200
_MOST_FOR_THE_PAPER = 14_000


def make_examples(rows: Sequence[TrainingRow], parser: Parser) -> list[Example]:
    texts = [row.text for row in rows]
    return [
        Example(row.text, document, parse_expression(row.expression, row.text), story)
        for row, document, story in zip(
            rows, parser.parse(texts), group_stories(texts), strict=True
        )
    ]


def train(
    sources: Mapping[str, Sequence[TrainingRow]],
    solvers: Sequence[str],
    recipe: Recipe,
    parser: Parser,
    progress: OnProgress,
) -> Bundle:
    """`sources` holds valid rows, by the name under which the bundle records them."""
    rows = [row for source in sources.values() for row in source]
    if len(rows) < MIN_PROBLEMS:
        raise SlovkaError(
            f"Only {len(rows)} problems can be learned from. Training needs {MIN_PROBLEMS}."
        )
    progress("parsing", 0, 1)
    examples = [example for example in make_examples(rows, parser) if not example.document.obstacle]
    share = min(_HELD_OUT_SHARE, _MAX_HELD_OUT / max(len(examples), 1))
    stories = set_aside([example.story for example in examples], share, recipe.seed)
    held_out = [example for example in examples if example.story in stories]
    fitting = [example for example in examples if example.story not in stories]
    documents = [example.document for example in held_out]
    trained = {name: _train(name, fitting, recipe, progress) for name in solvers}
    predictions = {name: solver.solve(documents) for name, solver in trained.items()}
    scores = {name: _score([p.expression for p in predictions[name]], held_out) for name in solvers}
    problems = [
        dict(zip(solvers, row, strict=True)) for row in zip(*predictions.values(), strict=True)
    ]
    states = {}
    decide = first_answer
    if RANKER in solvers:
        answers = [reading_of(evaluate(example.expression)) for example in held_out]
        combination = Combination.fit(problems, answers)
        states[COMBINATION], decide = combination.dump(), combination.decide
    scores["all"] = _score([d.expression if d else None for d in map(decide, problems)], held_out)
    for name, solver in trained.items():
        # Networks are too slow to train twice; this way the one that was calibrated is shipped.
        # Nor is a second training worth its time where little was held out.
        if not (name == RANKER and recipe.network) and share == _HELD_OUT_SHARE:
            solver = _train(name, examples, recipe, progress)
        states[name] = solver.dump()
    manifest = Manifest(
        solvers=list(solvers),
        parser=parser.hash,
        recipe=asdict(recipe),
        data={name: len(source) for name, source in sources.items()},
        scores=scores,
        fingerprint=take_fingerprint({name: states[name] for name in solvers}),
    )
    return Bundle.build(manifest, states, rows)


def _train(name: str, examples: Sequence[Example], recipe: Recipe, progress: OnProgress) -> Solver:
    """The paper's solvers read one question, and grow slower with every example."""
    if name != RANKER:
        examples = [example for example in examples if len(example.document.questions) == 1]
        if len(examples) > _MOST_FOR_THE_PAPER:
            examples = _plainest(examples, recipe.seed)[:_MOST_FOR_THE_PAPER]
    return solver_class(name).train(examples, recipe, progress)


def _plainest(examples: Sequence[Example], seed: int) -> list[Example]:
    """Those that use every number come first, as they do in schoolbooks."""

    def leaves_a_number_out(example: Example) -> bool:
        return not {n.value for n in example.document.numbers} <= {*leaves(example.expression)}

    return sorted(random.Random(seed).sample(examples, len(examples)), key=leaves_a_number_out)


def _score(answers: Sequence[Expression | None], examples: Sequence[Example]) -> Score:
    given = [
        evaluate(answer) == evaluate(example.expression)
        for answer, example in zip(answers, examples, strict=True)
        if answer is not None
    ]
    return Score(len(examples), len(given), sum(given))
