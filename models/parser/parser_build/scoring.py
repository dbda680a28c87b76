"""Accuracy and speed of a model, always on gold tokens."""

import time
from collections import Counter

from parser_build.heldout import LabelledSentence
from parser_build.trees import Tree
from parser_build.udpipe import UdpipeModel


def treebank_scores(gold: list[Tree], parsed: list[Tree]) -> dict[str, float]:
    """Percentages; LAS ignores subtypes, as the CoNLL 2018 scorer does."""
    right: Counter[str] = Counter()
    for expected, actual in zip(gold, parsed, strict=True):
        for want, got in zip(expected, actual, strict=True):
            same_relation = want.deprel.split(":")[0] == got.deprel.split(":")[0]
            right["UPOS"] += want.upos == got.upos
            right["lemma"] += want.lemma == got.lemma
            right["UAS"] += want.head == got.head
            right["LAS"] += want.head == got.head and same_relation
    return {name: 100 * count / sum(map(len, gold)) for name, count in right.items()}


def heldout_scores(gold: list[LabelledSentence], parsed: list[Tree]) -> dict[str, tuple[int, int]]:
    """Pairs of (right, out of)."""
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for labels, tree in zip(gold, parsed, strict=True):
        subjects = {i for i, token in enumerate(tree, 1) if token.deprel.startswith("nsubj")}
        checks = {
            "subjects found": [i in subjects for i in labels.subjects],
            "subjects claimed rightly": [i in labels.subjects for i in subjects],
            "numeral heads": [tree[i - 1].head == head for i, head in labels.numeral_heads.items()],
            "lemmas": [tree[i - 1].lemma == lemma for i, lemma in labels.lemmas.items()],
        }
        for name, results in checks.items():
            right[name] += sum(results)
            total[name] += len(results)
    return {name: (right[name], total[name]) for name in total}


def words_per_cpu_second(model: UdpipeModel, sentences: list[list[str]], beam: int) -> float:
    """The best of several passes, since other work on the machine only ever slows one down."""
    times = []
    for _ in range(20):
        start = time.process_time()
        for forms in sentences:
            model.analyse(forms, beam=beam)
        times.append(time.process_time() - start)
    return sum(map(len, sentences)) / min(times)
