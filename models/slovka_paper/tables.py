"""An experiment as Markdown tables, with the published figures beside ours."""

from collections.abc import Iterable, Sequence

from slovka_models.solvers.classic.classifying import NO_MATCH
from slovka_models.solvers.tree.stages import Stage
from slovka_paper.experiment import RIGHT, WRONG, Experiment, Scores

_NONE = "–"
# The paper's system, its published accuracy (train / test), and the solvers that stand for it.
_SYSTEMS = [
    ("sMAX", "58.0 / 51.0", "max"),
    ("sSVM", "87.6 / 61.1", "svm"),
    ("sMAX+PAT", _NONE, "pattern,max"),
    ("sSVM+PAT", f"{_NONE} / 74.9", "pattern,svm"),
    ("Trees", "76 / 67.1", "tree"),
]
_PUBLISHED_PATTERNS = (107, 8, 135)  # right, wrong, no result
_PUBLISHED_STAGES = {
    Stage.PARSE: "7 / 9",
    Stage.PREPROCESS: "3 / 5",
    Stage.STRUCTURE: "5 / 9",
    Stage.EVALUATE: "3 / 1",
}


def tables(experiment: Experiment) -> str:
    summary = (
        f"{experiment.train.problems:,} training and {experiment.test.problems:,} test problems, "
        f"of {len(experiment.train.types | experiment.test.types)} types. "
        f"The literal methods chose t = {experiment.threshold} and α = {experiment.weights}."
    )
    parts = [_accuracy(experiment), _patterns(experiment), _stages(experiment)]
    return "\n\n".join([f"### {experiment.title}", summary, *parts])


def _accuracy(experiment: Experiment) -> str:
    def ours(system: str) -> str:
        if system not in experiment.test.outcomes:
            return _NONE
        sides = (experiment.train, experiment.test)
        return " / ".join(_percent(side.outcomes[system][RIGHT], side.problems) for side in sides)

    return _table(
        ["Accuracy, %, train / test", "Published", "Literal", "Slovka"],
        (
            [f"{system} (`{solvers}`)", published, ours(system), ours(solvers)]
            for system, published, solvers in _SYSTEMS
        ),
    )


def _patterns(experiment: Experiment) -> str:
    def counts(side: Scores, system: str) -> list[int]:
        return [side.outcomes[system][outcome] for outcome in (RIGHT, WRONG, NO_MATCH)]

    def row(name: str, right: int, wrong: int, silent: int) -> list[str]:
        fired = right + wrong
        shares = [_percent(fired, fired + silent), _percent(right, fired)]
        return [name, f"{right:,}", f"{wrong:,}", f"{silent:,}", *shares]

    return _table(
        ["Patterns", "Right", "Wrong", "No result", "Fire, %", "Right of those, %"],
        [
            row("Published, test", *_PUBLISHED_PATTERNS),
            row("Literal, train", *counts(experiment.train, "PAT")),
            row("Literal, test", *counts(experiment.test, "PAT")),
            row("Slovka, train", *counts(experiment.train, "pattern")),
            row("Slovka, test", *counts(experiment.test, "pattern")),
        ],
    )


def _stages(experiment: Experiment) -> str:
    def ours(outcome: str) -> str:
        sides = (experiment.train, experiment.test)
        return " / ".join(f"{side.outcomes['tree'][outcome]:,}" for side in sides)

    rows = [[f"`{stage}`", found, ours(stage)] for stage, found in _PUBLISHED_STAGES.items()]
    header = ["Tree errors by stage, train / test", "Published", "Slovka"]
    return _table(header, [*rows, ["A wrong answer", _NONE, ours(WRONG)]])


def _percent(part: int, whole: int) -> str:
    return f"{100 * part / whole:.1f}" if whole else _NONE


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    rule = ["---"] + ["---:"] * (len(header) - 1)
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))
