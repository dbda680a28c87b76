"""Trains the solvers and packs them into a bundle."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from slovka_core.errors import SlovkaError
from slovka_core.expression_parser import parse_expression
from slovka_core.expressions import Expression, evaluate
from slovka_models.bundle import Bundle, Manifest, Score, TrainingRow
from slovka_models.combination import first_answer
from slovka_models.parser import Parser
from slovka_models.solvers import solver_class
from slovka_models.solvers.base import Example, OnProgress, Recipe
from slovka_models.stories import group_stories, set_aside

MIN_PROBLEMS = 50
_HELD_OUT_SHARE = 0.15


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
            f"Only {len(rows)} problems have a usable expression. Training needs {MIN_PROBLEMS}."
        )
    progress("parsing", 0, 1)
    examples = [example for example in make_examples(rows, parser) if not example.document.obstacle]
    stories = set_aside([example.story for example in examples], _HELD_OUT_SHARE, recipe.seed)
    held_out = [example for example in examples if example.story in stories]
    fitting = [example for example in examples if example.story not in stories]
    documents = [example.document for example in held_out]
    predictions = {
        name: solver_class(name).train(fitting, recipe, progress).solve(documents)
        for name in solvers
    }
    scores = {name: _score([p.expression for p in predictions[name]], held_out) for name in solvers}
    decisions = [
        first_answer(dict(zip(solvers, answers, strict=True)))
        for answers in zip(*predictions.values(), strict=True)
    ]
    scores["all"] = _score([d.expression if d else None for d in decisions], held_out)
    states = {name: solver_class(name).train(examples, recipe, progress).dump() for name in solvers}
    manifest = Manifest(
        solvers=list(solvers),
        parser=parser.hash,
        recipe=asdict(recipe),
        data={name: len(source) for name, source in sources.items()},
        scores=scores,
    )
    return Bundle.build(manifest, states, rows)


def _score(answers: Sequence[Expression | None], examples: Sequence[Example]) -> Score:
    given = [
        evaluate(answer) == evaluate(example.expression)
        for answer, example in zip(answers, examples, strict=True)
        if answer is not None
    ]
    return Score(len(examples), len(given), sum(given))
