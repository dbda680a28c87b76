"""The model-labelled word-problem sentences, and the shapes that keep them out of training."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from parser_build.datafile import read_lines
from parser_build.grammar import Grammar
from parser_build.lexicon import Lexeme
from parser_build.trees import Tree

_LABEL = re.compile(r"(\*?)([^>=]+)(?:>([^=]+))?(?:=(.+))?")
_OPEN = {"NOUN", "PROPN", "ADJ", "VERB", "ADV", "NUM"}


@dataclass(frozen=True)
class LabelledSentence:
    """Positions count from 1, as heads do."""

    forms: list[str]
    subjects: set[int]
    numeral_heads: dict[int, int]
    lemmas: dict[int, str]


def load_heldout() -> list[LabelledSentence]:
    return [read_labelled(line) for line in read_lines("heldout.txt")]


def read_labelled(line: str) -> LabelledSentence:
    rows = dict(enumerate((_LABEL.findall(word)[0] for word in line.split()), 1))
    forms = [form for _, form, _, _ in rows.values()]
    return LabelledSentence(
        forms,
        subjects={i for i, (star, _, _, _) in rows.items() if star},
        numeral_heads={i: _nearest(forms, head, i) for i, (_, _, head, _) in rows.items() if head},
        lemmas={i: lemma for i, (_, _, _, lemma) in rows.items() if lemma},
    )


def _nearest(forms: list[str], form: str, origin: int) -> int:
    return min((abs(i - origin), i) for i, other in enumerate(forms, 1) if other == form)[1]


def shape(forms: Iterable[str], function_words: set[str]) -> tuple[str, ...]:
    """A sentence's template: its function words, with a slot for each other word."""
    return tuple(form.lower() if form.lower() in function_words else "_" for form in forms)


def unseen_trees(lexicon: list[Lexeme], seed: int) -> Iterator[Tree]:
    """Endless template trees, none of which has the shape of a held-out sentence."""
    function_words = {word.token.form for word in lexicon if word.token.upos not in _OPEN}
    banned = {shape(sentence.forms, function_words) for sentence in load_heldout()}
    grammar = Grammar(lexicon, seed)
    while True:
        tree = grammar.tree()
        if shape((token.form for token in tree), function_words) not in banned:
            yield tree
