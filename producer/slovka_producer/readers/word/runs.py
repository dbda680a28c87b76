"""A paragraph's text: without what is struck out, deleted or hidden, and with its equations."""

from collections.abc import Iterator

from slovka_core.exercise import PICTURE
from slovka_producer.readers.cells import run_text
from slovka_producer.readers.packing import XmlElement, attributes, local_name
from slovka_producer.readers.word.styles import StyleSheet, WordStyle, value_of

_GONE = ("del", "moveFrom", "pPr", "sdtPr")
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_DRAWINGS = ("drawing", "pict", "object", "AlternateContent")
# The Symbol font's signs, by the end of their code. Any other symbol is taken for a box.
_SYMBOLS = {"2B": "+", "2D": "-", "3C": "<", "3D": "=", "3E": ">", "B4": "×", "B8": "÷"}
_SYMBOLS |= {"B7": "·", "D7": "·", "B0": "°", "A3": "≤", "B3": "≥", "3A": ":"}


def paragraph_text(paragraph: XmlElement, style: WordStyle, styles: StyleSheet) -> tuple[str, bool]:
    """The text, and whether any of it was struck out."""
    pieces = list(_pieces(paragraph, style, styles))
    return "".join(filter(None, pieces)).strip(), None in pieces


def _pieces(parent: XmlElement, style: WordStyle, styles: StyleSheet) -> Iterator[str | None]:
    """None stands for a run that is struck out."""
    for child in parent:
        name = local_name(child)
        if name == "oMath":
            yield _equation(child)
        elif name == "r":
            own = styles.of_run(child, style)
            if not own.is_hidden:
                yield None if own.is_struck else "".join(_run(child, own, styles))
        elif name not in _GONE:  # a link, a field, a tracked insertion
            yield from _pieces(child, style, styles)


def _run(run: XmlElement, style: WordStyle, styles: StyleSheet) -> Iterator[str]:
    for child in run:
        name = local_name(child)
        if name == "t":
            yield run_text(child.text or "", style.position)
        elif name == "sym":
            facts = attributes(child)
            code = facts.get("char", "")[-2:].upper() if facts.get("font") == "Symbol" else ""
            yield _SYMBOLS.get(code, "□")
        elif name in _DRAWINGS:
            yield _drawing(child, styles)
        else:
            yield _SIGNS.get(name, "")


def _drawing(drawing: XmlElement, styles: StyleSheet) -> str:
    """A lone text box is read, and a rule is nothing. Word stores each twice, for old readers."""
    first = drawing[0] if local_name(drawing) == "AlternateContent" and len(drawing) else drawing
    boxes = list(first.iter("{*}txbxContent"))
    if len(boxes) == 1 and next(first.iter("{*}blip", "{*}imagedata", "{*}wgp"), None) is None:
        lines = (paragraph_text(p, WordStyle(), styles)[0] for p in boxes[0].iter("{*}p"))
        return f" {' '.join(lines).strip() or '□'} "
    return "" if any("hr" in attributes(shape) for shape in first) else f" {PICTURE} "


def _equation(element: XmlElement | None) -> str:
    """Office Math, on one line."""
    if element is None:
        return ""

    def inner(name: str) -> str:
        return _equation(element.find(f"{{*}}{name}")).strip()

    match local_name(element):
        case "t":
            return element.text or ""
        case "f":  # the space keeps the whole part of a mixed number apart
            return f" {_operand(inner('num'))}/{_operand(inner('den'))}"
        case "sSup":
            return inner("e") + run_text(inner("sup"), "superscript")
        case "sSub":
            return inner("e") + run_text(inner("sub"), "subscript")
        case "rad":
            return f"{run_text(inner('deg'), 'superscript')}√{_operand(inner('e'))}"
        case "d":
            opening, closing = (element.find(f"{{*}}dPr/{{*}}{end}Chr") for end in ("beg", "end"))
            inside = "; ".join(map(_equation, element.iterchildren("{*}e")))
            return (
                ("(" if opening is None else value_of(opening))
                + inside
                + (")" if closing is None else value_of(closing))
            )
        case "eqArr" | "m" | "mr":
            return "\n".join(filter(None, map(_equation, element)))
        case name if name in _GONE:
            return ""
    return "".join(map(_equation, element))


def _operand(text: str) -> str:
    return (text or "□") if len(text) < 2 or text.replace(",", "").isalnum() else f"({text})"
