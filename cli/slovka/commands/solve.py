"""`slovka solve`."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Annotated, Any

import typer

from slovka.api import solving
from slovka.commands.options import ModelOption, SolversOption, split_names
from slovka.display.terminal import JsonFlag, literal, out, print_json
from slovka_core.grading.verdicts import Category

_WHY_NOT = {
    Category.NO_NUMBERS: "The text holds no number.",
    Category.NO_QUESTION: "The text asks nothing.",
    Category.NEEDS_PICTURE: "The text leans on a picture or a table.",
    Category.UNANSWERABLE: "The question asks about something that is not given.",
    Category.NOT_UNDERSTOOD: "No solver understands what is asked.",
    Category.NO_OPTION_FITS: "The answer found is none of the options.",
    Category.NO_SOLUTION: "Every solver declined.",
}


def solve(
    text: Annotated[str, typer.Argument(help="One word problem, in Czech.")],
    model: ModelOption = None,
    solvers: SolversOption = None,
    tree: Annotated[bool, typer.Option("--tree", help="Also show the parse.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Solve one problem, and write it up as a pupil would."""
    solution = solving.solve(text, model=model, solvers=split_names(solvers))
    if as_json:
        print_json({name: v for name, v in asdict(solution).items() if tree or name != "tree"})
        return
    if tree and solution.tree:
        out.print(literal(solution.tree + "\n"))
    is_lone = len(solution.parts) < 2
    if is_lone:
        _write_up(asdict(solution), solution.detail)
    for part in [] if is_lone else solution.parts:
        label = f"{part['label']}) " if part["label"] else ""
        out.print(literal(label + part["question"], "bold underline"))
        _write_up(part, solution.detail if part["category"] == solution.category else None)
        out.print()
    if solution.confidence is not None:
        solvers = " and ".join(dict.fromkeys(filter(None, (p["solver"] for p in solution.parts))))
        gap = "\n" if is_lone else ""
        out.print(
            f"{gap}Solved by {solvers}, with confidence {solution.confidence:.2f}.", style="dim"
        )


def _write_up(solved: Mapping[str, Any], detail: str | None) -> None:
    """Of a whole solution, or of one of its parts."""
    if solved["category"] and solved["answer_text"] is None:
        reason = detail or _WHY_NOT[Category(solved["category"])]
        out.print(literal(f"No answer ({solved['category']}). {reason}"))
        return
    sections = {"Zápis": solved["facts"], "Výpočet": solved["steps"], "Odpověď": [solved["reply"]]}
    for title, lines in sections.items():
        if lines:
            out.print(f"{title}:", style="bold")
            out.print(literal("\n".join(f"  {line}" for line in lines)))
