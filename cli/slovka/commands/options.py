"""Options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

from slovka_core.messages import Language

RunArgument = Annotated[int, typer.Argument(metavar="RUN", help="A number from `slovka runs`.")]
ModelOption = Annotated[
    str | None,
    typer.Option(metavar="REF", help="A model's name, hash or folder. Default: the active one."),
]
SolversOption = Annotated[
    str | None, typer.Option(metavar="A,B", help="Of exact, pattern, svm, max, tree and ranker.")
]
OutOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write the results: .xlsx, .csv or .jsonl.")
]
ReportOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Write an HTML report.")]
LangOption = Annotated[
    Language | None, typer.Option(help="Of the report and the table. Default: from the locale.")
]


def split_names(names: str | None) -> list[str] | None:
    return None if names is None else [name for name in map(str.strip, names.split(",")) if name]
