"""Generates practice problems from templates. They drill structure; the corpus supplies language.

A story in `stories/` has facts and several questions, each with its expression. Facts that a
question does not need are dropped or stay as distractors. In a template:

    [this|that|]     one of the alternatives, chosen afresh each time
    {box1.many}      a field of a row of a table in `phrases/`; `box1` and `box2` are different rows
    #                in a row, the number under which the row was drawn
    {a1} {x1} {m1}   a small number, a larger one and a multiple of twelve
    <{a1} * {a2}>    the result of a calculation
"""

import random
import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from slovka_core.answers.expression_parser import parse_rendered
from slovka_core.answers.expressions import Expression, evaluate, leaves, operations
from slovka_core.numbers import write_number

_CHOICE = re.compile(r"\[([^][]*)\]")
_SLOT = re.compile(r"\{([a-z_]+)([0-9])(?:\.(\w+))?\}")
_CALCULATION = re.compile(r"<([^<>]*)>")
_NUMBER = re.compile(r"[0-9]+")
_KEPT_DISTRACTORS = (0, 0, 1, 1, 1, 2)
_ATTEMPTS = 30


class _Story(NamedTuple):
    facts: list[str]
    asks: list[str]  # `question = expression`
    weight: int = 1
    any_order: bool = False


class _Cast:
    """The rows and numbers drawn for one problem."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._largest = rng.choice((20, 20, 50, 100, 100, 500, 3000))
        self._drawn: dict[tuple[str, str], dict[str, str]] = {}

    def expand(self, template: str) -> str:
        replaced = 1
        while replaced:
            template, replaced = _CHOICE.subn(self._choose, template)
            if not replaced:
                template, replaced = _SLOT.subn(self._fill, template)
        return _CALCULATION.sub(lambda m: write_number(evaluate(parse_rendered(m[1]))), template)

    def _choose(self, match: re.Match[str]) -> str:
        return self._rng.choice(match[1].split("|"))

    def _fill(self, match: re.Match[str]) -> str:
        table, number, field = match.groups()
        if (table, number) not in self._drawn:
            taken = [row for (name, _), row in self._drawn.items() if name == table]
            row = self._draw(table)
            for _ in range(_ATTEMPTS):
                row = self._draw(table) if row in taken and table not in _REPEATABLE else row
            self._drawn[table, number] = row
        row = self._drawn[table, number]
        return (row[field] if field else next(iter(row.values()))).replace("#", number)

    def _draw(self, table: str) -> dict[str, str]:
        if table in _tables():
            return self._rng.choice(_tables()[table])
        low, high, step = {"a": (2, 12, 1), "x": (2, self._largest, 1), "m": (12, 360, 12)}[table]
        return {"": str(self._rng.randrange(low, high + 1, step))}


_REPEATABLE = frozenset({"amount", "relation", "event", "flow", "purchase"})


def generate(count: int, rng: random.Random) -> Iterator[tuple[str, Expression]]:
    stories = _stories()
    for story in rng.choices(stories, [story.weight for story in stories], k=count):
        ask = rng.choice(story.asks)
        attempts = (_tell(story, ask, rng) for _ in range(_ATTEMPTS))
        if problem := next(filter(None, attempts), None):
            yield problem


def _tell(story: _Story, ask: str, rng: random.Random) -> tuple[str, Expression] | None:
    """None if the numbers that were drawn do not suit the story."""
    cast = _Cast(rng)
    try:
        question, calculation = cast.expand(ask).split(" = ")
        if "," in calculation or re.search(r"[0-9]/|-[0-9]", calculation):
            return None
        expression = parse_rendered(calculation)
        results = [evaluate(operation) for operation in operations(expression)]
        if any(result <= 0 or result.denominator != 1 for result in results):
            return None
        facts = [cast.expand(fact) for fact in story.facts]
    except ZeroDivisionError:
        return None
    needed = {str(leaf) for leaf in leaves(expression)}
    spare = [f for f in facts if (found := _NUMBER.findall(f)) and needed.isdisjoint(found)]
    dropped = rng.sample(spare, max(len(spare) - rng.choice(_KEPT_DISTRACTORS), 0))
    facts = [fact for fact in facts if fact.strip() and fact not in dropped]
    if story.any_order and rng.random() < 0.4:
        rng.shuffle(facts)
    text = _join(facts, question, rng)
    numbers = [number for number in _NUMBER.findall(text) if number != "1"]
    if len(set(numbers)) < len(numbers) or re.search(r"[0-9][,/][0-9]|-[0-9]|\b0\b", text):
        return None
    return text, expression


def _join(facts: list[str], question: str, rng: random.Random) -> str:
    if facts and rng.random() < 0.12:
        question += f", {rng.choice(('když', 'jestliže', 'pokud'))} {facts.pop()}"
    body = "".join(rng.choice((". ", ". ", ". ", ". ", ", ", " a ")) + fact for fact in facts)
    text = f"{body[2:]}. {question}?" if facts else f"{question}?"
    text = re.sub(r" (?=[,.?])", "", " ".join(text.split()))
    return re.sub(r"(?:^|\. )\w", lambda match: match[0].upper(), text)


def _read(folder: str) -> Iterator[dict[str, Any]]:
    for path in sorted(Path(__file__).with_name(folder).glob("*.toml")):
        yield tomllib.loads(path.read_text(encoding="utf-8"))


@cache
def _stories() -> list[_Story]:
    return [_Story(**story) for file in _read("stories") for story in file["story"]]


@cache
def _tables() -> dict[str, list[dict[str, str]]]:
    """A table is a list of words, a list of rows, or lines of cells under a line of field names."""
    tables = {}
    for name, table in (item for file in _read("phrases") for item in file.items()):
        if isinstance(table, list):
            tables[name] = table
        elif ";" in table:
            header, *lines = ([c.strip() for c in line.split(";")] for line in table.splitlines())
            tables[name] = [dict(zip(header, line, strict=True)) for line in lines]
        else:
            tables[name] = [{"": word.strip()} for word in table.split(",")]
    return tables
