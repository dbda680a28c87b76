"""The few properties of paragraphs and runs that change what is read, with their inheritance."""

from dataclasses import dataclass, replace

from slovka_producer.readers.packing import XmlElement, attributes, is_on, local_name

_BODY_TEXT = "9"  # the outline level of what is no heading
_MAX_ANCESTORS = 20


@dataclass(frozen=True, slots=True)
class WordStyle:
    is_heading: bool = False
    list_id: str = ""
    level: int = 0
    is_struck: bool = False
    is_hidden: bool = False
    position: str = ""  # superscript or subscript


def value_of(element: XmlElement | None) -> str:
    return attributes(element).get("val", "")


class StyleSheet:
    def __init__(self, styles: XmlElement) -> None:
        self._styles = {
            attributes(s).get("styleId", ""): s for s in styles.iterchildren("{*}style")
        }
        self._resolved: dict[tuple[str, WordStyle], WordStyle] = {}

    def of_paragraph(self, paragraph: XmlElement) -> WordStyle:
        own = paragraph.find("{*}pPr")
        return WordStyle() if own is None else self._styled(WordStyle(), own, "{*}pStyle")

    def of_run(self, run: XmlElement, paragraph: WordStyle) -> WordStyle:
        own = run.find("{*}rPr")
        return paragraph if own is None else self._styled(paragraph, own, "{*}rStyle")

    def _styled(self, base: WordStyle, own: XmlElement, reference: str) -> WordStyle:
        key = value_of(own.find(reference)), base
        if key not in self._resolved:
            self._resolved[key] = self._inherited(*key)
        return _with(self._resolved[key], own)

    def _inherited(self, name: str, base: WordStyle, depth: int = 0) -> WordStyle:
        style = self._styles.get(name)
        if style is None or depth > _MAX_ANCESTORS:
            return base
        base = self._inherited(value_of(style.find("{*}basedOn")), base, depth + 1)
        if value_of(style.find("{*}name")).lower().startswith(("heading", "title", "subtitle")):
            base = replace(base, is_heading=True)
        for properties in style.iterchildren("{*}pPr", "{*}rPr"):
            base = _with(base, properties)
        return base


def _with(style: WordStyle, properties: XmlElement) -> WordStyle:
    for one in properties:
        match local_name(one):
            case "outlineLvl":
                style = replace(style, is_heading=value_of(one) != _BODY_TEXT)
            case "numPr":
                list_id = value_of(one.find("{*}numId")) or style.list_id
                style = replace(
                    style, list_id=list_id, level=int(value_of(one.find("{*}ilvl")) or 0)
                )
            case "strike":
                style = replace(style, is_struck=is_on(one))
            case "dstrike" if is_on(one):
                style = replace(style, is_struck=True)
            case "vanish":
                style = replace(style, is_hidden=is_on(one))
            case "vertAlign":
                style = replace(style, position=value_of(one))
    return style
