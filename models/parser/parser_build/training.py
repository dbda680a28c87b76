"""The recipe: which trees, which options, in which order."""

import random
from dataclasses import replace
from itertools import islice
from pathlib import Path

from parser_build import dictionary, udpipe
from parser_build.datafile import DATA, read_groups
from parser_build.heldout import unseen_trees
from parser_build.lexicon import load_lexicon
from parser_build.trees import Tree, read_conllu

# Named one by one, so that a non-commercial treebank in the same folder is never picked up.
TREEBANKS = (
    "cac-dev",
    "cac-test",
    "cltt-dev",
    "cltt-test",
    "cltt-train",
    "poetry-test",
    "pud-test",
)
TEMPLATE_TREES = 4000
SEED = 0
TAGGER = "models=1;iterations=4;guesser_suffix_rules=6;guesser_prefixes_max=1;order=2"
PARSER = (
    "use_gold_tags=1;iterations=6;transition_oracle=static;structured_interval=8;"
    "hidden_layer=72;embedding_form=24;embedding_deprel=12"
)
# Longer sentences are mostly legal text: slow to learn from, and nothing like a word problem.
LONGEST_PARSED = 35


def read_treebanks(folder: Path) -> list[Tree]:
    paths = [folder / f"{name}.conllu" for name in TREEBANKS]
    if missing := [path.name for path in paths if not path.is_file()]:
        raise ValueError(f"{folder} lacks {', '.join(missing)}")
    lemmas = dict(pair.split("=") for _, pairs in read_groups("corrections.txt") for pair in pairs)
    return [
        [replace(token, lemma=lemmas.get(token.form.lower(), token.lemma)) for token in tree]
        for path in paths
        for tree in read_conllu(path)
    ]


def build(folder: Path, out: Path, scratch: Path) -> None:
    treebank = read_treebanks(folder)
    lexicon = load_lexicon()
    trees = treebank + list(islice(unseen_trees(lexicon, SEED), TEMPLATE_TREES))
    random.Random(SEED).shuffle(trees)

    forms = scratch / "dictionary.tsv"
    listed = [word.token for word in lexicon]
    with forms.open("w", encoding="utf-8") as file:
        file.writelines(dictionary.entries(treebank, listed, dictionary.simplemma_lemmas()))
    options = f"{TAGGER};templates=file:{DATA / 'tagger-features.txt'};dictionary_file={forms}"

    tagger = scratch / "tagger.udpipe"
    udpipe.train(trees, tagger, tagger=options, parser="none")
    retagged = _jackknife(trees, options, scratch / "fold.udpipe")
    udpipe.train(retagged, out, tagger=f"from_model=file:{tagger}", parser=PARSER)


def _jackknife(trees: list[Tree], options: str, path: Path) -> list[Tree]:
    """Retags each tree with a tagger that has not seen it, so the parser learns real mistakes."""
    short = [tree for tree in trees if len(tree) <= LONGEST_PARSED]
    long = [tree for tree in trees if len(tree) > LONGEST_PARSED]
    retagged = []
    for fold in (0, 1):
        udpipe.train(short[1 - fold :: 2] + long, path, tagger=options, parser="none")
        model = udpipe.UdpipeModel(path)
        for tree in short[fold::2]:
            guessed = model.analyse((token.form for token in tree), beam=None)
            pairs = zip(tree, guessed, strict=True)
            retagged.append([replace(gold, upos=t.upos, feats=t.feats) for gold, t in pairs])
    return retagged
