"""Finds a question that asks about a thing or a person of which its story says nothing.

The story solvers would add up whatever there is, and agree with a key that did the same. Czech has
many ways to name a thing again, so every doubt counts for the story.
"""

from slovka_core.czech.number_words import Kind
from slovka_core.knowledge.constants import parts_in
from slovka_models.answerability.naming import SHARED_LETTERS, is_listed, may_name_the_same
from slovka_models.document import Document
from slovka_models.reading import Reading, read
from slovka_models.reading.amounts import Given
from slovka_models.reading.terms import Term

_KIN = {"plant": "produce", "produce": "plant"}


def untold_word(document: Document) -> str | None:
    """The question's word, as it is written there."""
    question = document.question
    if not question.start or any(one.end > question.start for one in document.quantities):
        return None
    if not _has_new_noun(document):
        return None
    reading = read(document)
    index = _untold_person(reading, document) or _untold_thing(reading)
    return document.words[index].form if index else None


def _has_new_noun(document: Document) -> bool:
    """Spares most stories a reading."""
    start = document.question.start
    told = {word.form[:SHARED_LETTERS].lower() for word in document.words[:start]}
    return any(
        word.upos in ("NOUN", "PROPN") and word.form[:SHARED_LETTERS].lower() not in told
        for word in document.words[start : document.question.stop]
    )


def _is_told(reading: Reading, index: int) -> bool:
    terms, keys, span = reading.text.terms, reading.text.keys, reading.question.span
    return keys[index] in keys[: span.start] or any(
        may_name_the_same(terms[index], term) for term in terms[: span.start]
    )


def _untold_person(reading: Reading, document: Document) -> int | None:
    """`Jana má 8 panenek. Eva má 5 panenek. Kolik panenek má Lucie?`"""
    terms, question = reading.text.terms, reading.question
    owners = [
        index
        for index in question.span[1:]
        if document.words[index].form.istitle() or _is_one_person(terms[index])
    ]
    if len(owners) != 1 or _is_told(reading, asked := owners[0]):
        return None
    if reading.text.preposition(asked) or terms[asked].is_dative or terms[asked].unit:
        return None
    if terms[asked - 1].is_noun and asked - 1 not in question.phrase.span:  # řeka Morava
        return None
    story = terms[: question.span.start]
    names = {reading.text.keys[i] for i, term in enumerate(story) if term.is_name}
    roles = {reading.text.keys[i] for i, term in enumerate(story) if _is_one_person(term)}
    subjects = {amount.clause.subject for amount in reading.amounts}
    if document.words[asked].form.istitle():  # it may be the name of `její sestra`
        return asked if subjects <= names and not roles else None
    is_new = question.clause.subject == reading.text.keys[asked] and len(subjects) > 1
    return asked if is_new and subjects <= names | roles else None


def _is_one_person(term: Term) -> bool:
    is_one = term.case == "Nom" and not term.is_plural
    return term.noun_class == "person" and is_one and not term.scope


def _untold_thing(reading: Reading) -> int | None:
    """`Marek má 6 jablek a 7 hrušek. Kolik má Marek autíček?`"""
    terms, question, index = reading.text.terms, reading.question, reading.question.counted
    if index is None or terms[question.phrase.start].word != "kolik" or _is_told(reading, index):
        return None
    asked, amounts = terms[index], reading.amounts
    counted = [amount.counted.noun for amount in amounts if amount.counted.noun]
    if not counted or not _is_a_thing(asked) or not all(map(_is_plain_count, amounts)):
        return None
    if any(_is_made_of(asked, term) or _is_made_of(term, asked) for term in counted):
        return None
    new = [terms[i] for i in question.span if i != index and not _is_told(reading, i)]
    is_plainly_asked = not any(term.is_content or _tells_an_event(term) for term in new)
    is_grouped = any(clause.per for clause in reading.clauses) or any(
        amount.phrase.is_governed and not amount.phrase.comparison for amount in amounts
    )
    if not (asked.noun_class or is_listed("things", asked)):
        # An unknown word may be the name of a whole kind, as `uzenin` is.
        is_apart = not (
            is_grouped or asked.scope or _tells_an_event(terms[question.clause.verb.index])
        )
        is_apart &= all(term.noun_class for term in counted) and not is_listed("broad", asked)
        return index if is_apart and is_plainly_asked else None
    if not is_plainly_asked and (is_grouped or not all(term.noun_class for term in counted)):
        return None
    return index if all(_is_of_another_kind(asked, term) for term in counted) else None


def _is_a_thing(term: Term) -> bool:
    """And not a measure, a portion or a name for anything at all."""
    is_vague = term.scope == "universal" or term.kind in ("container", "group", "coin")
    is_vague |= is_listed("implied", term) or is_listed("general", term)
    return term.may_be_counted and not (is_vague or term.is_measure or term.is_number)


def _is_plain_count(amount: Given) -> bool:
    is_named = amount.counted.is_stated or amount.counted.source == "inherited"
    return is_named and amount.number.kind is Kind.CARDINAL


def _is_made_of(whole: Term, part: Term) -> bool:
    return bool(parts_in(whole.spellings, part.spellings))


def _tells_an_event(term: Term) -> bool:
    return bool(term.verb) and term.sense not in ("be", "possess") and term.verb != "remain"


def _is_of_another_kind(asked: Term, counted: Term) -> bool:
    if counted.is_measure or counted.scope == "universal" or is_listed("implied", counted):
        return False
    if counted.noun_class not in ("", asked.noun_class, _KIN.get(asked.noun_class)):
        return True
    if is_listed("things", counted):
        return not asked.scope or bool(asked.noun_class)
    is_broad = asked.scope or is_listed("broad", asked) or asked.noun_class == "person"
    return not (is_broad or counted.scope or is_listed("general", counted))
