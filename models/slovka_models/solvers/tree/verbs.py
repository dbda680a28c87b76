"""Phase 1: each clause's verb, and what it does to an amount."""

from dataclasses import dataclass

from slovka_core.czech.tokens import GAP
from slovka_models import lexicon
from slovka_models.document import Document, Word
from slovka_models.solvers.tree.phrases import read_preposition
from slovka_models.solvers.tree.tokens import MONEY, Part, Token


@dataclass(frozen=True, slots=True)
class Verb:
    index: int = -1
    lemma: str = "být"
    action: str = "have"  # its class in verbs.toml; empty if unknown
    sense: str = ""  # its class in verb_senses.toml, or that of the modal verb beside it
    tense: str = ""
    is_negated: bool = False

    @property
    def is_state(self) -> bool:
        return self.action in ("have", "measure", "fit", "cost", "remain")

    @property
    def is_loss(self) -> bool:
        return self.action in ("leave", "lose", "give", "pay")

    @property
    def tells_what_is_left(self) -> bool:
        return self.action == "remain" or self.sense == "lack"


def recover_verbs(document: Document, tokens: list[Token]) -> None:
    """Where the tagger found no verb between two pauses, takes a word that ends like one."""
    start = 0
    for stop, token in enumerate(tokens):
        if token.part is Part.VERB:
            start = len(tokens)
        elif token.form in ".,?!":
            if index := next((i for i in range(stop - 1, start, -1) if _may_be_verb(tokens, i)), 0):
                lemma = document.words[index].form.lower().rpartition("l")[0] + "t"
                tokens[index] = tokens[index]._replace(part=Part.VERB, key="", lemma=lemma)
            start = stop


def _may_be_verb(tokens: list[Token], index: int) -> bool:
    token = tokens[index]
    if not token.may_be_past_tense or token.part is Part.NAME or token.cue:
        return False
    is_counted = tokens[index - 1].form.isdigit() and token.case == "Gen"
    is_priced = any(after.form == "za" for after in tokens[index + 1 : index + 2])
    return not (is_counted or is_priced or read_preposition(tokens, index))


def read_verb(document: Document, tokens: list[Token], span: range) -> Verb | None:
    indices: list[int] = []
    for index in span:
        if tokens[index].part is Part.VERB:
            indices.append(index)
        elif indices and tokens[index].marker == "than":
            break
    if not indices:
        return None
    if indices[0] == document.question.start and all(tokens[i].form != GAP for i in span):
        return Verb(span.start)  # `Urči počet` asks what there is
    words = [document.words[index] for index in indices]
    full = [index for index in indices if not _is_auxiliary(tokens[index].lemma)]
    moves = (i for i in full if lexicon.verb_class(tokens[i].lemma) in ("leave", "arrive"))
    main = next(moves, (full or indices)[-1])  # odešlo spát
    lemmas = [tokens[index].lemma for index in indices]
    sense = next(filter(None, map(lexicon.verb_sense, lemmas)), "")
    if len(full) > 1 and any(word.feature("VerbForm") == "Inf" for word in words):
        if "mít" in lemmas:  # má přečíst
            sense = "goal"
        elif "remain" in map(lexicon.verb_class, lemmas):  # zbývá přečíst
            sense = "lack"
    return Verb(
        index=main,
        lemma=tokens[main].lemma,
        action=_action(tokens[main].lemma, tokens, span),
        sense=sense,
        tense="Past" if tokens[indices[0]].may_be_past_tense else words[0].feature("Tense"),
        is_negated=any(map(_is_negated, words)),
    )


def _is_negated(word: Word) -> bool:
    is_missed = word.lemma.startswith("ne") and bool(lexicon.verb_class(word.lemma[2:]))
    return "Polarity=Neg" in word.feats or is_missed


def _is_auxiliary(lemma: str) -> bool:
    return lemma == "být" or lexicon.verb_sense(lemma) in ("goal", "able")


def _action(lemma: str, tokens: list[Token], span: range) -> str:
    if lemma == "přijít" and any(tokens[index].form == "o" for index in span):
        return "lose"
    is_standing = lemma == "stát" and not any(token.key == MONEY for token in tokens)
    if is_standing or lexicon.verb_sense(lemma) == "observe":
        return "have"
    return lexicon.verb_class(lemma)
