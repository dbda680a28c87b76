"""Score a UDPipe model on the model-labelled word-problem sentences and, if named, a treebank."""

import argparse
from pathlib import Path

from parser_build.heldout import load_heldout
from parser_build.scoring import heldout_scores, treebank_scores, words_per_cpu_second
from parser_build.trees import read_conllu
from parser_build.udpipe import UdpipeModel


def report(model: UdpipeModel, treebank: Path | None, beam: int) -> None:
    heldout = load_heldout()
    sentences = [sentence.forms for sentence in heldout]
    parsed = [model.analyse(forms, beam=beam) for forms in sentences]
    for name, (right, total) in heldout_scores(heldout, parsed).items():
        print(f"{name}: {right} of {total}")
    print(f"words per CPU second: {words_per_cpu_second(model, sentences, beam):.0f}")
    if treebank:
        gold = read_conllu(treebank)
        parsed = [model.analyse((token.form for token in tree), beam=beam) for tree in gold]
        for name, percent in treebank_scores(gold, parsed).items():
            print(f"{treebank.stem} {name}: {percent:.1f}")


def main() -> None:
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("model", type=Path)
    cli.add_argument("--treebank", type=Path, help="a CoNLL-U file, such as fictree-test.conllu")
    cli.add_argument("--beam", type=int, default=1, help="the parser's beam width (default 1)")
    args = cli.parse_args()
    try:
        report(UdpipeModel(args.model), args.treebank, args.beam)
    except (OSError, ValueError) as error:
        cli.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
