"""A question about someone who is not in the story."""

from slovka_models.answerability.naming import is_told
from slovka_models.document import Document
from slovka_models.reading import Reading
from slovka_models.reading.terms import Term


def untold_person(reading: Reading, document: Document) -> int | None:
    """`Jana má 8 panenek. Eva má 5 panenek. Kolik panenek má Lucie?`"""
    terms, question = reading.text.terms, reading.question
    owners = [
        index
        for index in question.span[1:]
        if document.words[index].form.istitle() or _is_one_person(terms[index])
    ]
    if (asked := next((index for index in owners if not is_told(reading, index)), None)) is None:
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
    may_be_renamed = len(subjects) == 1 and not subjects <= roles
    is_new = question.clause.subject == reading.text.keys[asked] and not may_be_renamed
    # A shop assistant who gives change is new, but does something else than the others did.
    does_the_same = question.clause.has_verb and is_told(reading, question.clause.verb.index)
    return asked if is_new and does_the_same and subjects <= names | roles else None


def _is_one_person(term: Term) -> bool:
    is_one = term.case == "Nom" and not term.is_plural
    return term.noun_class == "person" and is_one and not term.scope
