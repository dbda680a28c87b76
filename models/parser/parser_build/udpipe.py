"""The calls into ufal.udpipe."""

from collections.abc import Iterable
from pathlib import Path

from ufal import udpipe

from parser_build.trees import Token, Tree, to_conllu


def train(trees: list[Tree], out: Path, *, tagger: str, parser: str) -> None:
    reader = udpipe.InputFormat.newConlluInputFormat()
    reader.setText(to_conllu(trees))
    sentences, sentence, error = udpipe.Sentences(), udpipe.Sentence(), udpipe.ProcessingError()
    while reader.nextSentence(sentence, error):
        sentences.append(sentence)
        sentence = udpipe.Sentence()
    if error.occurred():
        raise ValueError(f"UDPipe cannot read the trees: {error.message}")
    # No tokenizer: the product splits text itself.
    model = udpipe.Trainer.train(
        "morphodita_parsito", sentences, udpipe.Sentences(), "none", tagger, parser, error
    )
    if error.occurred():
        raise ValueError(f"UDPipe cannot train: {error.message}")
    out.write_bytes(model)


class UdpipeModel:
    def __init__(self, path: Path) -> None:
        self._model = udpipe.Model.load(str(path))
        if self._model is None:
            raise ValueError(f"{path} is not a UDPipe model")

    def analyse(self, forms: Iterable[str], *, beam: int | None = 1) -> Tree:
        """Tags the words and, unless beam is None, parses them."""
        sentence = udpipe.Sentence()
        for form in forms:
            sentence.addWord(form)
        self._model.tag(sentence, "")
        if beam is not None:
            self._model.parse(sentence, f"beam_search={beam}")
        return [
            Token(w.form, w.lemma, w.upostag, w.feats or "_", w.head, w.deprel)
            for w in list(sentence.words)[1:]
        ]
