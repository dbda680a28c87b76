"""Turns HTML, MathML and LaTeX into the text that a reader sees."""

import re
from dataclasses import dataclass, field
from functools import cache

from pylatexenc.latex2text import (
    LatexNodes2Text,
    MacroTextSpec,
    SpecialsTextSpec,
    get_default_latex_context_db,
)
from pylatexenc.latexwalker import LatexMacroNode, LatexWalker
from pylatexenc.latexwalker import get_default_latex_context_db as get_default_walker_context
from pylatexenc.macrospec import LatexContextDb, MacroSpec

BLOCK_END = "\u2029"  # stands between two paragraphs or cells
RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"

# Each search stops at the next opener, or a run of unclosed ones would take quadratic time.
_CODE = re.compile(
    r"<(script|style)\b[^<>]*>(?:(?!<\1).)*?</\1>|<!--(?:(?!<!--).)*?-->", re.I | re.S
)
_TAG = re.compile(r"<(/?)([a-z][a-z0-9:]*)(\s[^<>]*)?/?>", re.I)
_BLOCKS = frozenset("br p div li ul ol tr td th table h1 h2 h3 h4 h5 h6 hr dt dd mtr mtd".split())
_VOID = frozenset("br hr img input col wbr mspace".split())
_UNSEEN = frozenset("del s strike annotation mphantom".split())
_UNSEEN_STYLE = re.compile(r"display ?: ?none|line-through", re.I)
_MAX_DEPTH = 50
_RAISE = str.maketrans("0123456789", RAISED)

_FORMULA = re.compile(
    r"""\\\((?P<inline>(?:(?!\\\().){1,500}?)\\\)
      | \\\[(?P<displayed>(?:(?!\\\[).){1,500}?)\\\]
      | \$\$(?P<doubled>[^$]{1,500})\$\$
      | (?<![0-9])\$(?P<dollars>(?![\s.,?])[^$]{1,500}(?<!\s)|[^$\\]{0,99}\\[^$]{1,400})\$(?![0-9])
      | (?P<bare>\\[dt]?frac(?:\ ?\{[^{}]{1,50}\}){2}|\\(?:cdot|times|div|doteq|approx)\b|\{,\})""",
    re.X | re.S,
)
_FRACTIONS = ("frac", "dfrac", "tfrac")
_SYMBOLS = {"%": "%", "square": "□", "Box": "□", "lt": "<", "gt": ">", "doteq": "≐", "circ": "°"}
_SYMBOLS |= dict.fromkeys(("!", "left", "right", "displaystyle", "large", "Large"), "")
_TYPEFACES = "text textrm textbf textit mathrm mathbf mathit mbox underline boxed".split()
_EXPONENT = re.compile(r"\^\(?([0-9]+|°)\)?")


def strip_markup(text: str) -> str:
    """Entities stay, so that `&lt;b&gt;` is not taken for a tag."""
    if "<" in text:
        text = _strip_tags(_CODE.sub(" ", text))
    return _FORMULA.sub(_read_formula, text) if any(sign in text for sign in "\\${") else text


@dataclass(slots=True)
class _Element:
    name: str
    is_seen: bool = True
    children: list[str] = field(default_factory=list)


def _strip_tags(text: str) -> str:
    opened = [_Element("")]

    def close(depth: int) -> None:
        while len(opened) > depth:
            element = opened.pop()
            opened[-1].children.append(_shown(element))

    end = 0
    for tag in _TAG.finditer(text):
        opened[-1].children.append(text[end : tag.start()])
        end = tag.end()
        name = tag[2].lower().rpartition(":")[2]
        if tag[1]:
            names = [element.name for element in opened]
            if name in names[1:]:
                close(len(names) - 1 - names[::-1].index(name))
        elif name not in _VOID and not tag[0].endswith("/>") and len(opened) < _MAX_DEPTH:
            is_unseen = name in _UNSEEN or _UNSEEN_STYLE.search(tag[3] or "")
            opened.append(_Element(name, not is_unseen))
        if name in _BLOCKS:
            opened[-1].children.append(BLOCK_END)
    close(1)
    return "".join(opened[0].children) + text[end:]


def _shown(element: _Element) -> str:
    if not element.is_seen:
        return ""
    inside = "".join(element.children)
    match element.name, [child.strip() for child in element.children if child.strip()]:
        case "sup", _:
            return _raised(inside)
        case "mfrac", [numerator, denominator]:
            return _fraction(numerator, denominator)
        case "msup", [base, exponent]:
            return base + _raised(exponent)
        case "msqrt", _:
            return f"√{_bracketed(inside)}"
        case "mfenced", _:
            return f"({inside})"
        case "mo", [sign]:
            return sign if sign in "(),." else f" {sign} "
        case "math" | "mrow" | "semantics" | "mstyle", _:
            return "".join(child for child in element.children if not child.isspace())
    return inside


def _raised(text: str) -> str:
    return text.strip().translate(_RAISE) if text.strip().isdecimal() else text


def _fraction(numerator: str, denominator: str) -> str:
    """The space keeps the whole part of a mixed number apart."""
    return f" {_bracketed(numerator)}/{_bracketed(denominator)}"


def _bracketed(text: str) -> str:
    return text.strip() if text.strip().isalnum() else f"({text.strip()})"


def _read_formula(match: re.Match[str]) -> str:
    formula = match[match.lastgroup or 0]
    if formula.count("{") + formula.count("\\") > _MAX_DEPTH:
        return match[0]  # the parser recurses
    parsing, wording = _latex()
    # People forget that these two mean a comment and a table's column.
    nodes = LatexWalker(re.sub(r"(?<!\\)[%&]", r"\\\g<0>", formula), parsing).get_latex_nodes()[0]
    return _EXPONENT.sub(lambda power: _raised(power[1]), wording.nodelist_to_text(nodes))


@cache
def _latex() -> tuple[object, LatexNodes2Text]:
    def fraction(node: LatexMacroNode, l2tobj: LatexNodes2Text) -> str:
        sides = node.nodeargd.argnlist if node.nodeargd else []
        return _fraction(*map(l2tobj.node_to_text, sides)) if len(sides) == 2 else ""

    parsing = get_default_walker_context()
    parsing.add_context_category("school", [MacroSpec(n, "{{") for n in _FRACTIONS], prepend=True)
    # Only symbols are taken from the library: its templates raise when an argument is missing.
    defaults = get_default_latex_context_db()
    macros = [
        macro
        for macro in defaults.iter_macro_specs()
        if isinstance(macro.simplify_repl, str) and "%" not in macro.simplify_repl
    ]
    macros += [MacroTextSpec(name, discard=False) for name in _TYPEFACES]
    macros += [MacroTextSpec(name, fraction) for name in _FRACTIONS]
    macros += [MacroTextSpec(name, symbol, discard=True) for name, symbol in _SYMBOLS.items()]
    wording = LatexContextDb()
    wording.add_context_category("school", macros, specials=[SpecialsTextSpec("~", " ")])
    wording.set_unknown_macro_spec(MacroTextSpec("", lambda node: node.latex_verbatim()))
    return parsing, LatexNodes2Text(wording, strict_latex_spaces="based-on-source")
