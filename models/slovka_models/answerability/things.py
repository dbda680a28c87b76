"""A question about a thing, a colour or a measure that the story does not count."""

from slovka_core.czech.number_words import Kind
from slovka_core.knowledge.constants import parts_in
from slovka_models.answerability.naming import is_listed, is_told
from slovka_models.reading import Reading
from slovka_models.reading.amounts import Given
from slovka_models.reading.terms import MONEY, Term

_KIN = {"plant": "produce", "produce": "plant"}


def untold_thing(reading: Reading) -> int | None:
    """`Marek má 6 jablek a 7 hrušek. Kolik má Marek autíček?`"""
    terms, question, index = reading.text.terms, reading.question, reading.question.counted
    if index is None or terms[question.phrase.start].word != "kolik" or is_told(reading, index):
        return None
    asked, amounts = terms[index], reading.amounts
    counted = [amount.counted.noun for amount in amounts if amount.counted.noun]
    if not counted or not _is_a_thing(asked) or not all(map(_is_plain_count, amounts)):
        return None
    if any(_is_made_of(asked, term) or _is_made_of(term, asked) for term in counted):
        return None
    new = [terms[i] for i in question.span if i != index and not is_told(reading, i)]
    is_plainly_asked = not any(term.is_content or _tells_an_event(term) for term in new)
    is_grouped = _is_grouped(reading)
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


def untold_colour(reading: Reading) -> int | None:
    """`Má 12 červených a 8 modrých kostek. Kolik má zelených kostek?`"""
    terms, span = reading.text.terms, reading.question.span
    asked = [i for i in span if is_listed("colours", terms[i]) and not is_told(reading, i)]
    has_own_colour = (is_listed("colours", terms[one.numeral.end]) for one in reading.amounts)
    return asked[0] if asked and all(has_own_colour) else None


def untold_measure(reading: Reading) -> int | None:
    """`Na lodi je 26 ovcí a 10 koz. Kolik let je kapitánovi?`"""
    terms, question = reading.text.terms, reading.question
    if question.counted is None or not terms[question.counted].is_measure:
        return None
    if any(term.is_measure for term in terms[: question.span.start]):
        return None
    counted = [amount.counted.noun for amount in reading.amounts]
    is_of_things = all(noun and noun.noun_class for noun in counted)
    is_plain = is_of_things and all(amount.counted.is_stated for amount in reading.amounts)
    return question.counted if is_plain and not _is_grouped(reading) else None


def untold_goods(reading: Reading) -> int | None:
    """`Sešit stojí 15 Kč a tužka 8 Kč. Kolik stojí pravítko?`"""
    terms, question = reading.text.terms, reading.question
    nouns = [i for i in question.span if terms[i].is_noun and not terms[i].is_measure]
    if question.clause.verb.listed_as != "cost" or len(nouns) != 1 or is_told(reading, nouns[0]):
        return None
    asked = terms[nouns[0]]
    is_one_thing = (asked.noun_class or is_listed("things", asked)) and not asked.scope
    are_prices = all(amount.counted.unit == MONEY for amount in reading.amounts)
    return nouns[0] if is_one_thing and are_prices and not is_listed("broad", asked) else None


def _is_grouped(reading: Reading) -> bool:
    return any(clause.per for clause in reading.clauses) or any(
        amount.phrase.is_governed and not amount.phrase.comparison for amount in reading.amounts
    )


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
    if {asked.kind, counted.kind} == {"adult", "child"} and not asked.scope:
        return True
    if is_listed("things", counted):
        return not asked.scope or bool(asked.noun_class)
    is_broad = asked.scope or is_listed("broad", asked) or asked.noun_class == "person"
    return not (is_broad or counted.scope or is_listed("general", counted))
