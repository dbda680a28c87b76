"""A clause's verb, and what it does to an amount."""

import msgspec

from slovka_models import lexicon
from slovka_models.reading.terms import MONEY, UNLISTED, Term
from slovka_models.reading.text import Text


class Verb(msgspec.Struct, frozen=True, eq=False, gc=False):
    """By default the unspoken `is` of a text that has named no verb yet."""

    index: int = -1
    term: Term | None = None
    key: str = ""
    action: str = "have"  # its class in verbs.toml, as its clause uses it; empty if unknown
    sense: str = "be"  # its class in verb_senses.toml, or that of the modal verb beside it
    is_past: bool = False
    is_negated: bool = False
    is_modal: bool = False

    @property
    def listed_as(self) -> str:
        """Its class in verbs.toml, whatever its clause; `-` if there is no verb."""
        return self.term.verb if self.term else "-"

    @property
    def hinted_action(self) -> str:
        """What its prefix suggests, for a verb that is not listed."""
        return lexicon.verb_class_by_prefix(self.term.lemma) if self.term else ""

    @property
    def is_state(self) -> bool:
        return self.action in ("have", "measure", "fit", "cost", "remain")

    @property
    def is_loss(self) -> bool:
        return self.action in ("leave", "lose", "give", "pay")

    @property
    def tells_what_is_left(self) -> bool:
        return self.action == "remain" or self.sense == "lack"


def read_verb(text: Text, span: range) -> Verb | None:
    """The last of a clause's verbs says what is done; those before it, when and whether."""
    indices = [index for index in span if text.terms[index].verb]
    if not indices:
        return None
    verbs = [text.terms[index] for index in indices]
    return Verb(
        index=indices[-1],
        term=verbs[-1],
        key=text.keys[indices[-1]],
        action=_action(text, span, verbs),
        sense=_sense(verbs),
        is_past=verbs[0].is_past,
        is_negated=any(verb.is_negated for verb in verbs),
        is_modal=len(verbs) > 1 or verbs[0].verb == "need",
    )


def _action(text: Text, span: range, verbs: list[Term]) -> str:
    main = next((verb for verb in verbs if verb.verb in ("leave", "arrive")), verbs[-1])
    if main.sense == "come" and text.find("by", span.start, span.stop) < span.stop:  # přišel o 5
        return "lose"
    is_standing = main.sense == "stand" and MONEY not in text.keys
    is_order = main.is_imperative and len(verbs) == 1 and not text.numbers.intersection(span)
    if is_standing or is_order or main.sense == "observe":  # `Urči počet` asks what there is
        return "have"
    return main.verb.removeprefix(UNLISTED)


def _sense(verbs: list[Term]) -> str:
    *before, main = verbs
    if not before:
        return main.sense
    if main.is_infinitive:
        if any(verb.sense == "possess" for verb in before):  # má přečíst
            return "goal"
        if any(verb.verb == "remain" for verb in before):  # zbývá přečíst
            return "lack"
    return next((v.sense for v in before if v.sense in ("goal", "able", "lack")), main.sense)
