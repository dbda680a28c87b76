"""Draws word-problem trees from the rules in templates.txt."""

import random
import re
from collections import defaultdict
from dataclasses import dataclass, replace

from parser_build.datafile import read_groups
from parser_build.lexicon import Lexeme
from parser_build.tags import CASES, Tags, fits
from parser_build.trees import Token, Tree

_ITEM = re.compile(r"(~?)([^(:]+)(?:\((.+)\))?(?::(.+))?")
# A value is repeated to make it likelier.
_VARIABLES = {
    "c": CASES,
    "g": ("M", "M", "F", "F", "I", "I", "N"),
    "n": ("Sing", "Sing", "Sing", "Plur"),
    "t": ("Past", "Past", "Pres"),
}
_OPTIONAL_RATE = 0.35
_ATTEMPTS = 8
_ANY_NUMBER = "99"


class NoWordError(Exception):
    """No word has the tags that were drawn, such as a neuter first name."""


@dataclass(frozen=True)
class TemplateItem:
    optional: bool
    symbols: list[str]
    tags: list[str]
    deprel: str | None


@dataclass(eq=False)
class _Node:
    token: Token
    parent: "_Node | None" = None
    deprel: str | None = None


class Grammar:
    def __init__(self, lexicon: list[Lexeme], seed: int) -> None:
        self._random = random.Random(seed)
        self._words: dict[str, list[Lexeme]] = defaultdict(list)
        self._fitting: dict[tuple[str, Tags], list[Token]] = {}
        self.rules: dict[str, list[list[TemplateItem]]] = defaultdict(list)
        self._weights: dict[str, list[float]] = defaultdict(list)
        for word in lexicon:
            for symbol in (word.token.form, *(f"@{name}" for name in word.classes)):
                self._words[symbol].append(word)
        for (name, *weight), items in read_groups("templates.txt"):
            self.rules[name].append([_item(item) for item in items])
            self._weights[name].append(float(weight[0]) if weight else 1)

    def tree(self) -> Tree:
        while True:
            try:
                nodes = self._symbol("Sentence", Tags())
            except NoWordError:
                continue
            _close(nodes, "root")
            ids = {node: i for i, node in enumerate(nodes, 1)}
            tree = [
                replace(n.token, head=ids[n.parent] if n.parent else 0, deprel=n.deprel or "root")
                for n in nodes
            ]
            first = tree[0].form
            return [replace(tree[0], form=first[0].upper() + first[1:]), *tree[1:]]

    def line(self, items: list[TemplateItem], given: Tags) -> list[_Node]:
        """Expands one line of a rule, redrawing its free variables until words fit them."""
        used = {tag for item in items for tag in item.tags}
        free = any(name in used and given.isdisjoint(_VARIABLES[name]) for name in _VARIABLES)
        for _ in range(_ATTEMPTS if free else 1):
            values = {
                name: next((v for v in pool if v in given), None) or self._random.choice(pool)
                for name, pool in _VARIABLES.items()
            }
            try:
                return [node for item in items for node in self._phrase(item, values)]
            except NoWordError:
                continue
        raise NoWordError

    def _phrase(self, item: TemplateItem, values: dict[str, str]) -> list[_Node]:
        if item.optional and self._random.random() > _OPTIONAL_RATE:
            return []
        tags = Tags(values.get(tag, tag) for tag in item.tags)
        nodes = self._symbol(self._random.choice(item.symbols), tags)
        if item.deprel:
            _close(nodes, item.deprel)
        return nodes

    def _symbol(self, symbol: str, tags: Tags) -> list[_Node]:
        if symbol in self.rules:
            (items,) = self._random.choices(self.rules[symbol], self._weights[symbol])
            return self.line(items, tags)
        if symbol == _ANY_NUMBER:
            digits = self._digits()
            return [_Node(Token(digits, digits, "NUM", "_"))]
        if symbol not in self._words:
            raise ValueError(f"templates.txt: {symbol} is no rule, class or word")
        if (symbol, tags) not in self._fitting:
            self._fitting[symbol, tags] = [
                word.token for word in self._words[symbol] if fits(word.tags, tags)
            ]
        if not self._fitting[symbol, tags]:
            raise NoWordError
        return [_Node(self._random.choice(self._fitting[symbol, tags]))]

    def _digits(self) -> str:
        (limit,) = self._random.choices((20, 100, 1000, 10000), (8, 8, 3, 1))
        whole = self._random.randint(5, limit)
        return f"{whole},5" if self._random.random() < 0.02 else str(whole)


def _item(text: str) -> TemplateItem:
    match = _ITEM.fullmatch(text)
    if not match:
        raise ValueError(f"templates.txt: cannot read {text}")
    optional, symbols, tags, deprel = match.groups()
    return TemplateItem(bool(optional), symbols.split("|"), tags.split(",") if tags else [], deprel)


def _close(nodes: list[_Node], deprel: str) -> None:
    """Hangs a phrase's loose words on its head, the one word that has no relation yet."""
    heads = [node for node in nodes if node.deprel is None]
    if len(heads) != 1:
        phrase = " ".join(node.token.form for node in nodes)
        raise ValueError(f"templates.txt: {len(heads)} heads in '{phrase}'")
    for node in nodes:
        if node.parent is None and node is not heads[0]:
            node.parent = heads[0]
    heads[0].deprel = deprel
