"""Phase 1: cuts the text into simple clauses and restores their dropped verbs and subjects."""

from collections.abc import Iterator
from dataclasses import dataclass

from slovka_models.document import Document
from slovka_models.solvers.tree.phrases import Phrase, read_phrases, read_preposition
from slovka_models.solvers.tree.stages import Declined, Stage
from slovka_models.solvers.tree.tokens import Part, Token, read_tokens
from slovka_models.solvers.tree.verbs import Verb, read_verb, recover_verbs

SPEAKER = "já"
SOMEONE = "on"
JOINING = frozenset({"pause", "and", "subordinator"})
_SAYS_AN_AMOUNT = frozenset({"other", "some", "equal"})
_DIRECTIONS = {"do": "into", "z": "from"}


@dataclass(frozen=True, slots=True)
class Clause:
    span: range
    phrases: list[Phrase]
    verb: Verb
    subject: str  # a key, `SPEAKER`, or empty
    has_subject: bool  # False where the subject was restored
    recipient: str  # a key, `SPEAKER`, `SOMEONE` for a pronoun, or empty
    cues: set[str]  # the classes of its cue words and markers, and `into` or `from`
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
    recover_verbs(document, tokens)
    phrases = read_phrases(document, tokens)
    spans = list(_clause_spans(document, tokens, {phrase.start for phrase in phrases}))
    verbs = [read_verb(document, tokens, span) for span in spans]
    if not any(verbs):
        raise Declined(Stage.PARSE, "no verb")
    clauses: list[Clause] = []
    for position, span in enumerate(spans):
        verb = verbs[position] or _restored_verb(document, span, verbs, position)
        own = [phrase for phrase in phrases if phrase.start in span]
        clauses.append(_clause(document, tokens, span, own, verb, clauses[-1] if clauses else None))
    unknown = next(phrase for phrase in phrases if phrase.quantity is None)
    return Text(tokens, clauses, next(c for c in clauses if unknown.start in c.span), unknown)


def _clause_spans(document: Document, tokens: list[Token], numbers: set[int]) -> Iterator[range]:
    """Cuts at commas and conjunctions, where both sides have a verb or an amount."""
    words = document.words
    says_something: dict[int, bool] = {}  # by the start of each piece
    piece, sentence = 0, -1
    for index, token in enumerate(tokens):
        joins = token.marker in JOINING and tokens[index - 1].marker not in JOINING
        if joins or words[index].sentence != sentence:
            piece, sentence = index, words[index].sentence
            says_something[piece] = False
        if index in numbers or token.part is Part.VERB or token.cue in _SAYS_AN_AMOUNT:
            says_something[piece] = True
    start, is_complete = 0, False
    for piece, is_clause in says_something.items():
        is_new_sentence = words[piece].sentence != words[start].sentence
        if is_new_sentence or (is_complete and is_clause and not _compares(tokens, start, piece)):
            yield range(start, piece)
            start, is_complete = piece, False
        is_complete |= is_clause
    yield range(start, len(tokens))


def _compares(tokens: list[Token], start: int, comma: int) -> bool:
    """`o 4 méně, než umyl strýc` is one clause."""
    is_than = comma + 1 < len(tokens) and tokens[comma + 1].marker == "than"
    return is_than and any(token.comparison for token in tokens[start:comma])


def _restored_verb(
    document: Document, span: range, verbs: list[Verb | None], position: int
) -> Verb:
    """The nearest verb before the clause in its sentence, else after it, else in the text."""
    before = next(filter(None, reversed(verbs[:position])), None)
    after = next(filter(None, verbs[position:]), None)
    for verb in (before, after):
        if verb and document.words[verb.index].sentence == document.words[span.start].sentence:
            return verb
    return before or Verb()


def _clause(
    document: Document,
    tokens: list[Token],
    span: range,
    phrases: list[Phrase],
    verb: Verb,
    previous: Clause | None,
) -> Clause:
    counted = {index for phrase in phrases for index in phrase.span}
    free: list[int] = []
    than: list[int] = []
    bare: list[int] = []  # the nouns that no preposition governs
    cues: set[str] = set()
    for index in span:
        token = tokens[index]
        if token.marker or token.cue:
            cues.update((token.marker, token.cue))
        if not token.key or index in counted:
            continue
        if "than" in cues or "as" in cues:
            than.append(index)
            continue
        free.append(index)
        if token.is_noun and (preposition := read_preposition(tokens, index)):
            cues.add(_DIRECTIONS.get(preposition, ""))
        elif token.is_noun and token.cue not in ("time", "money", "measure"):
            bare.append(index)
    recipient = _recipient(tokens, bare, cues)
    subject = _subject(document, tokens, span, bare, verb, cues)
    if verb.lemma == "být" and recipient != SOMEONE:
        subject = recipient or subject  # Petrovi je 9 let.
    if previous and verb.index not in span and not subject:
        recipient = recipient or previous.recipient
    restored = subject or (previous.subject if previous else "")
    return Clause(span, phrases, verb, restored, bool(subject), recipient, cues, free, than)


def _subject(
    document: Document,
    tokens: list[Token],
    span: range,
    nouns: list[int],
    verb: Verb,
    cues: set[str],
) -> str:
    """The tree's subject; where it has none, a noun in the nominative or a name."""
    words = document.words
    feats = words[verb.index].feats if verb.index in span else ""
    if "Mood=Imp" in feats:
        return ""
    if "speaker" in cues or "Person=1" in feats or "Person=2" in feats:
        return SPEAKER
    if "who" in cues and tokens[span.start].form == "," and tokens[span.start - 1].is_noun:
        return tokens[span.start - 1].key
    for index in nouns:
        if words[index].deprel.startswith("nsubj") and tokens[index].case != "Gen":
            return tokens[index].key
    for index in nouns:
        token = tokens[index]
        if token.case == "Nom" or (token.part is Part.NAME and token.case != "Dat"):
            return token.key
    return ""


def _recipient(tokens: list[Token], nouns: list[int], cues: set[str]) -> str:
    for index in nouns:
        if tokens[index].case == "Dat" or tokens[index].form.endswith("ovi"):
            return tokens[index].key
    return SPEAKER if "to_speaker" in cues else SOMEONE if "to_someone" in cues else ""
