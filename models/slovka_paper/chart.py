"""An SVG chart of the errors on each of the commonest expression types."""

from collections.abc import Iterator, Sequence
from html import escape

from slovka_paper.experiment import Experiment

_SERIES = {"sSVM+PAT": "#a6a6a6", "pattern,svm": "#0072b2", "tree": "#e69f00"}
_TYPES = 10
_MARGIN = 16
_PANEL = 430
_LABEL = 140
_FULL_BAR = 240
_BAR = 11
_ROW = _BAR * len(_SERIES) + 9
_TOP = 86


def chart(experiments: Sequence[Experiment]) -> str:
    width, height = _PANEL * len(experiments) + _MARGIN, _TOP + _ROW * _TYPES + _MARGIN
    title = "Test problems without a right answer, % of each expression type"
    elements = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        'font-family="sans-serif" font-size="12" fill="#222" role="img">',
        f"<title>{title}</title>",
        _box(0, 0, width, height, "#fff"),
        _text(_MARGIN, 24, title, 'font-size="15" font-weight="bold"'),
    ]
    for place, (system, colour) in enumerate(_SERIES.items()):
        left = _MARGIN + place * 130
        name = system if system.islower() else f"literal {system}"
        elements += [_box(left, 36, _BAR, _BAR, colour), _text(left + 15, 46, name)]
    for place, experiment in enumerate(experiments):
        elements += _panel(experiment, _MARGIN + place * _PANEL)
    return "\n".join([*elements, "</svg>\n"])


def _panel(experiment: Experiment, left: int) -> Iterator[str]:
    yield _text(left, _TOP - 12, experiment.title, 'font-weight="bold"')
    axis = left + _LABEL
    for row, (name, problems) in enumerate(list(experiment.test.types.items())[:_TYPES]):
        top = _TOP + row * _ROW
        yield _text(axis - 8, top + 20, f"{name} ({problems})", 'text-anchor="end"')
        for place, (system, colour) in enumerate(_SERIES.items()):
            share = experiment.test.errors[system][name] / problems
            length, y = round(share * _FULL_BAR), top + place * _BAR
            yield _box(axis, y, max(length, 1), _BAR - 1, colour)
            yield _text(axis + length + 4, y + 9, f"{100 * share:.0f}", 'font-size="10"')


def _box(x: int, y: int, width: int, height: int, colour: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{colour}"/>'


def _text(x: int, y: int, content: str, style: str = "") -> str:
    return f'<text x="{x}" y="{y}" {style}>{escape(content)}</text>'
