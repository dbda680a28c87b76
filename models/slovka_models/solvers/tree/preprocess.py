"""Phase 1: cuts the text into simple clauses and restores their dropped verbs and subjects."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from slovka_models import lexicon
from slovka_models.document import Document
from slovka_models.solvers.tree.phrases import Phrase, read_phrases, read_preposition
from slovka_models.solvers.tree.stages import Declined, Stage
from slovka_models.solvers.tree.tokens import MONEY, Part, Token, read_tokens

SPEAKER = "já"
SOMEONE = "on"
_SAYS_AN_AMOUNT = frozenset({"other", "some", "equal"})
_DIRECTIONS = {"do": "into", "z": "from"}


@dataclass(frozen=True, slots=True)
class Verb:
    index: int = -1
    lemma: str = "být"
    action: str = "have"  # its class in verbs.toml; empty if unknown
    sense: str = ""  # its class in verb_senses.toml, or that of the modal verb before it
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


@dataclass(frozen=True, slots=True)
class Clause:
    span: range
    phrases: list[Phrase]
    verb: Verb
    subject: str  # a key, `SPEAKER`, or empty
    has_subject: bool  # False where the subject was restored
    recipient: str  # a key, `SPEAKER`, `SOMEONE` for a pronoun, or empty
    cues: frozenset[str]  # the classes of its cue words and markers
    free: list[int]  # the words that name something outside its phrases, up to `než`
    than: list[int]  # the words that name something after `než`

    @property
    def has_verb(self) -> bool:
        return self.verb.index in self.span

    def says(self, *cues: str) -> bool:
        return not self.cues.isdisjoint(cues)


@dataclass(frozen=True, slots=True)
class Text:
    tokens: list[Token]
    clauses: list[Clause]
    asking: Clause
    unknown: Phrase


def preprocess(document: Document) -> Text:
    if len(document.questions) != 1:
        raise Declined(Stage.PREPROCESS, "not exactly one question")
    tokens = read_tokens(document.words)
    _recover_verbs(document, tokens)
    phrases = read_phrases(document, tokens)
    spans = list(_clause_spans(document, tokens, {phrase.start for phrase in phrases}))
    verbs = [_verb(document, tokens, span) for span in spans]
    if not any(verbs):
        raise Declined(Stage.PARSE, "no verb")
    clauses: list[Clause] = []
    for position, span in enumerate(spans):
        verb = verbs[position] or _restored_verb(document, spans, verbs, position)
        own = [phrase for phrase in phrases if phrase.start in span]
        clauses.append(_clause(document, tokens, span, own, verb, clauses))
    unknown = next(phrase for phrase in phrases if phrase.quantity is None)
    return Text(tokens, clauses, next(c for c in clauses if unknown.start in c.span), unknown)


def _recover_verbs(document: Document, tokens: list[Token]) -> None:
    """Where the tagger found no verb between two pauses, takes a word that ends like one."""
    candidate, has_verb = None, False
    for index, token in enumerate(tokens):
        if token.part is Part.VERB:
            has_verb = True
        elif token.may_be_past_tense and token.part is not Part.NAME and not token.cue:
            follows_number = index and tokens[index - 1].form.isdigit() and token.case == "Gen"
            if not follows_number and not read_preposition(tokens, index):
                candidate = index
        elif token.form in ".,?!":
            if candidate is not None and not has_verb:
                lemma = document.words[candidate].form.lower().rpartition("l")[0] + "t"
                tokens[candidate] = tokens[candidate]._replace(part=Part.VERB, key="", lemma=lemma)
            candidate, has_verb = None, False


def _clause_spans(document: Document, tokens: list[Token], numbers: set[int]) -> Iterator[range]:
    """Cuts at commas and conjunctions, where both sides have a verb or a number."""
    words = document.words
    pieces: list[tuple[int, bool]] = []
    for index, token in enumerate(tokens):
        opens = not index or words[index].sentence != words[index - 1].sentence
        if opens or token.marker in ("pause", "and", "subordinator"):
            pieces.append((index, False))
        if token.part is Part.VERB or index in numbers or token.cue in _SAYS_AN_AMOUNT:
            pieces[-1] = (pieces[-1][0], True)
    start, is_complete = 0, False
    for index, says_something in pieces:
        is_new_sentence = words[index].sentence != words[start].sentence
        ends_comparison = (
            index + 1 < len(tokens)
            and tokens[index + 1].marker == "than"
            and any(token.comparison for token in tokens[start:index])
        )
        if is_new_sentence or (is_complete and says_something and not ends_comparison):
            yield range(start, index)
            start, is_complete = index, False
        is_complete |= says_something
    yield range(start, len(tokens))


def _verb(document: Document, tokens: list[Token], span: range) -> Verb | None:
    indices = []
    for index in span:
        if tokens[index].part is Part.VERB:
            indices.append(index)
        elif tokens[index].marker == "than" and indices:
            break
    if not indices:
        return None
    if span.start == document.question.start and tokens[span.start].part is Part.VERB:
        return Verb(span.start)  # `Urči počet` asks what there is
    lemmas = [tokens[index].lemma for index in indices]
    senses = [lexicon.verb_sense(lemma) for lemma in lemmas]
    full = [
        index
        for index, lemma, sense in zip(indices, lemmas, senses, strict=True)
        if lemma != "být" and sense not in ("goal", "able")
    ]
    main = (full or indices)[-1]
    lemma = tokens[main].lemma
    sense = next(filter(None, senses), "")
    words = [document.words[index] for index in indices]
    if any(word.feature("VerbForm") == "Inf" for word in words) and len(full) > 1:
        if (
            "mít" in lemmas and lemma != "mít" or words[0].feature("VerbForm") == "Inf"
        ):  # má přečíst
            sense = "goal"
        if any(lexicon.verb_class(lemma) == "remain" for lemma in lemmas):  # zbývá přečíst
            sense = "lack"
    is_negated = any(word.feature("Polarity") == "Neg" for word in words)
    tense = "Past" if tokens[indices[0]].may_be_past_tense else words[0].feature("Tense")
    return Verb(main, lemma, _action(lemma, tokens, span), sense, tense, is_negated)


def _action(lemma: str, tokens: list[Token], span: range) -> str:
    if lemma == "přijít" and any(tokens[index].form == "o" for index in span):
        return "lose"
    if lemma == "stát" and not any(token.key == MONEY for token in tokens):
        return "have"
    return lexicon.verb_class(lemma)


def _restored_verb(
    document: Document, spans: list[range], verbs: Sequence[Verb | None], position: int
) -> Verb:
    """The nearest verb before the clause in its sentence, else after it, else in the text."""
    sentence = document.words[spans[position].start].sentence
    before = [verb for verb in reversed(verbs[:position]) if verb]
    after = [verb for verb in verbs[position:] if verb]
    near = (v for v in before[:1] + after[:1] if document.words[v.index].sentence == sentence)
    return next(near, before[0] if before else Verb())


def _clause(
    document: Document,
    tokens: list[Token],
    span: range,
    phrases: list[Phrase],
    verb: Verb,
    earlier: list[Clause],
) -> Clause:
    counted = {index for phrase in phrases for index in phrase.span}
    free: list[int] = []
    than: list[int] = []
    cues = set()
    for index in span:
        token = tokens[index]
        cues.update((token.marker, token.cue))
        if token.key and index not in counted:
            if token.is_noun:
                cues.add(_DIRECTIONS.get(read_preposition(tokens, index), ""))
            (than if "than" in cues or "as" in cues else free).append(index)
    is_order = verb.index == span.start and document.words[verb.index].feature("Mood") == "Imp"
    subject = "" if is_order else _subject(document, tokens, span, free, verb, cues)
    recipient = _recipient(tokens, free, cues)
    previous = earlier[-1] if earlier else None
    if previous and verb.index not in span and not subject:
        recipient = recipient or previous.recipient
    return Clause(
        span=span,
        phrases=phrases,
        verb=verb,
        subject=subject or (previous.subject if previous else ""),
        has_subject=bool(subject),
        recipient=recipient,
        cues=frozenset(cues),
        free=free,
        than=than,
    )


def _subject(
    document: Document,
    tokens: list[Token],
    span: range,
    free: list[int],
    verb: Verb,
    cues: set[str],
) -> str:
    """The tree's subject; where it has none, a noun in the nominative or a name."""
    words = document.words
    is_personal = verb.index in span and words[verb.index].feature("Person") in ("1", "2")
    if is_personal or "speaker" in cues:
        return SPEAKER
    nouns = [
        index
        for index in free
        if tokens[index].is_noun
        and not read_preposition(tokens, index)
        and tokens[index].cue not in ("time", "money", "measure")
    ]
    for candidates in (
        [i for i in nouns if words[i].deprel.startswith("nsubj") and tokens[i].case != "Gen"],
        [i for i in nouns if tokens[i].case == "Nom"],
        [i for i in nouns if tokens[i].part is Part.NAME and tokens[i].case != "Dat"],
    ):
        if candidates:
            return tokens[candidates[0]].key
    return ""


def _recipient(tokens: list[Token], free: list[int], cues: set[str]) -> str:
    for index in free:
        token = tokens[index]
        is_dative = token.case == "Dat" or token.form.endswith("ovi")
        if token.is_noun and is_dative and not read_preposition(tokens, index):
            return token.key
    return SPEAKER if "to_speaker" in cues else SOMEONE if "to_someone" in cues else ""
