"""`slovka solve`."""

from dataclasses import asdict
from typing import Annotated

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
    if solution.category and solution.answer_text is None:
        reason = solution.detail or _WHY_NOT[Category(solution.category)]
        out.print(literal(f"No answer ({solution.category}). {reason}"))
        return
    sections = {
        "Zápis": solution.facts,
        "Výpočet": solution.steps,
        "Odpověď": [solution.reply or ""],
    }
    for title, lines in sections.items():
        if lines:
            out.print(f"{title}:", style="bold")
            out.print(literal("\n".join(f"  {line}" for line in lines)))
    solvers = " and ".join(dict.fromkeys(filter(None, (p["solver"] for p in solution.parts))))
    out.print(f"\nSolved by {solvers}, with confidence {solution.confidence:.2f}.", style="dim")
