"""UDPipe: tags and parses sentences that Slovka has tokenised itself."""

import hashlib
import sys
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path

from ufal import udpipe

from slovka_core.czech.text import clean
from slovka_core.czech.tokens import tokenize
from slovka_core.errors import SlovkaError
from slovka_models.document import Document, Word

BUNDLED_PARSER = Path(__file__).parent / "data" / "cs.udpipe"
_SENTENCES_KEPT = 15_000  # about 15 MB
_CURE = "Point SLOVKA_UDPIPE_MODEL at a Czech UDPipe 1 model, or unset it to use the bundled one."


class Parser:
    def __init__(self, path: Path) -> None:
        self.hash = parser_hash(path)
        self._model = udpipe.Model.load(str(path))
        if self._model is None:
            raise SlovkaError(f"{path} is not a UDPipe model. {_CURE}")
        # Beam 1 is three times as fast as the default and two points of LAS worse.
        self._pipeline = udpipe.Pipeline(
            self._model, "horizontal", udpipe.Pipeline.DEFAULT, "beam_search=1", "conllu"
        )
        self._recent: dict[str, str] = {}
        self.conllu("Kolik ?")  # refuses a model without a tagger or parser now, not in a run

    def parse(self, texts: Sequence[str]) -> list[Document]:
        problems = [tokenize(clean(text)) for text in texts]
        parsed = self._blocks(" ".join(s) for sentences in problems for s in sentences)
        documents = []
        for sentences in problems:
            words: list[Word] = []
            for number, sentence in enumerate(sentences):
                offset = len(words) - 1
                lines = parsed[" ".join(sentence)].split("\n")[-len(sentence) :]  # less comments
                for form, line in zip(sentence, lines, strict=True):
                    analysis, head, deprel, _, _ = line.partition("\t")[2].rsplit("\t", 4)
                    parent = -1 if head == "0" else offset + int(head)
                    words.append(Word(*_read_analysis(form, analysis), parent, deprel, number))
            documents.append(Document.of(words))
        return documents

    def _blocks(self, sentences: Iterable[str]) -> dict[str, str]:
        """Each one's CoNLL-U. An exercise's parts repeat its story, and variants its question."""
        blocks = {sentence: self._recent.get(sentence, "") for sentence in sentences}
        new = [sentence for sentence, block in blocks.items() if not block]
        # One call for the whole batch: reading words through SWIG costs as much as parsing them.
        blocks.update(zip(new, self.conllu("\n".join(new)).split("\n\n")[:-1], strict=True))
        if len(self._recent) > _SENTENCES_KEPT:
            self._recent.clear()
        self._recent |= blocks
        return blocks

    def conllu(self, sentences: str) -> str:
        """UDPipe's own output for one sentence a line, with spaces between tokens."""
        error = udpipe.ProcessingError()
        output: str = self._pipeline.process(sentences, error)
        if error.occurred():
            raise SlovkaError(f"UDPipe failed: {error.message} {_CURE}")
        return output


@lru_cache(maxsize=50_000)
def _read_analysis(form: str, analysis: str) -> tuple[str, str, str, str]:
    """Equal words come to share their strings, which makes every later look-up of them quicker."""
    _, lemma, upos, _, feats = analysis.split("\t")
    return form, lemma.lower(), sys.intern(upos), sys.intern(feats)


@cache
def load_parser(path: Path | None = None) -> Parser:
    return Parser(path or BUNDLED_PARSER)


@cache
def parser_hash(path: Path | None = None) -> str:
    try:
        with (path or BUNDLED_PARSER).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise SlovkaError(f"Cannot read the parser {path}: {error.strerror}. {_CURE}") from error
