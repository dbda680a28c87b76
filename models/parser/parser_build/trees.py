"""Dependency trees, and CoNLL-U cut down to what the model predicts."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

# Every further feature multiplies the tag set, which slows the tagger.
FEATURES = {"Case", "Number", "Gender", "Degree", "Polarity", "VerbForm", "Tense", "Person", "Mood"}


@dataclass(frozen=True)
class Token:
    form: str
    lemma: str
    upos: str
    feats: str
    head: int = 0
    deprel: str = "root"


Tree = list[Token]


def read_conllu(path: Path) -> list[Tree]:
    trees = []
    for block in path.read_text(encoding="utf-8").split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines()]
        if tree := [_token(row) for row in rows if row[0].isdigit()]:
            trees.append(tree)
    return trees


def _token(row: list[str]) -> Token:
    _, form, lemma, upos, _, feats, head, deprel, *_ = row
    kept = "|".join(pair for pair in feats.split("|") if pair.split("=")[0] in FEATURES)
    # A few lemmas carry a gloss: km`kilometr.
    return Token(form, lemma.split("`")[0] or lemma, upos, kept or "_", int(head), deprel)


def to_conllu(trees: Iterable[Tree]) -> str:
    return "".join(
        "".join(
            f"{i}\t{t.form}\t{t.lemma}\t{t.upos}\t_\t{t.feats}\t{t.head}\t{t.deprel}\t_\t_\n"
            for i, t in enumerate(tree, 1)
        )
        + "\n"
        for tree in trees
    )
