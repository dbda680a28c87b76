"""The options of every command that reads a file."""

import inspect
from collections.abc import Callable, Collection
from functools import wraps
from typing import Annotated, Any

import typer

from slovka_producer.readers.options import ReadOptions

_OPTIONS = {
    "format": ("NAME", "csv, tsv, xlsx, ods, docx, json, jsonl, text, moodle or gift."),
    "sheet": ("NAME", "Only this sheet, by name or position."),
    "encoding": ("NAME", "Such as utf-8 or windows-1250."),
    "delimiter": ("SIGN", "One sign, or semicolon, comma, tab or pipe."),
    "header_row": ("N", "The row with the column names; 0 if there is none."),
    "id_column": ("COLUMN", "The column of ids, by name, letter or position."),
    "text_column": ("COLUMN", "The column of problems; A+B joins two."),
    "key_column": ("COLUMN", "The column of right answers; none for no column."),
    "expression_column": ("COLUMN", "The column of expressions."),
    "tolerance_column": ("COLUMN", "The column of tolerances."),
}
_PANEL = "Reading the file (found out unless given)"


def with_table_options(command: Callable[..., None]) -> Callable[..., None]:
    """Like `with_read_options`, for a table that is not a bank."""
    return with_read_options(command, [name for name in _OPTIONS if not name.endswith("_column")])


def with_read_options(
    command: Callable[..., None], names: Collection[str] = _OPTIONS
) -> Callable[..., None]:
    """Shows Typer these options in place of the command's parameter `reading: ReadOptions`."""

    @wraps(command)
    def wrapper(**arguments: Any) -> None:
        reading = ReadOptions(**{name: arguments.pop(name) for name in names})
        command(reading=reading, **arguments)

    signature = inspect.signature(command, eval_str=True)
    parameters = [p for p in signature.parameters.values() if p.name != "reading"]
    parameters += map(_parameter, names)
    wrapper.__dict__["__signature__"] = signature.replace(parameters=parameters)
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return wrapper


def _parameter(name: str) -> inspect.Parameter:
    metavar, description = _OPTIONS[name]
    is_number = name == "header_row"
    option = typer.Option(
        f"--{name.replace('_', '-')}",
        metavar=metavar,
        help=description,
        min=0 if is_number else None,
        rich_help_panel=_PANEL,
        show_default=False,
    )
    annotation = Annotated[int | None, option] if is_number else Annotated[str | None, option]
    kind = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(name, kind, default=None, annotation=annotation)
