"""What the reading makes of a problem, whichever solver asks."""

import pytest

from slovka_models import reading
from slovka_models.explanation import explain
from slovka_models.parser import load_parser
from slovka_models.reading import read
from slovka_models.reading.clauses import SOMEONE, SPEAKER
from slovka_models.reading.terms import MONEY, stem
from slovka_models.reading.text import Text
from slovka_models.solvers.ranker.features import describe
from slovka_models.solvers.tree import TreeSolver


def parse(text):
    return load_parser().parse([text])[0]


def test_both_solvers_and_the_explanation_read_a_text_once(monkeypatch):
    read_texts = []
    monkeypatch.setattr(reading.Text, "of", lambda d, of=Text.of: read_texts.append(d) or of(d))
    document = parse("Eva má 6 hrušek. 2 snědla. Kolik jich má?")
    [prediction] = TreeSolver().solve([document])
    assert describe(document) and explain(document, prediction.expression).facts
    assert read_texts == [document]


@pytest.mark.parametrize(
    ("text", "units"),
    [
        ("Mám 3 červené hrušky a 4 jablka. Kolik mám ovoce?", [stem("hruska"), stem("jablko")]),
        ("Chlapců je 12. 5 jich odešlo. Kolik jich zbylo?", [stem("chlapec")] * 2),
        ("Stuha měří 2 m 30 cm a stojí 8 Kč. Kolik je to centimetrů?", ["m", "cm", MONEY]),
        ("Ve 3. B je 12 dívek. Kolik je tam dětí?", [stem("divka")]),
    ],
)
def test_each_amount_has_what_it_counts(text, units):
    assert [amount.counted.unit for amount in read(parse(text)).amounts] == units


def test_a_clause_takes_the_verb_and_the_subject_that_it_drops_from_the_last():
    bought, also, _ = read(parse("Olga koupila 3 sešity a 5 tužek. Kolik má věcí?")).clauses
    assert (also.verb, also.subject) == (bought.verb, stem("olga"))
    assert (also.verb.action, also.has_verb, also.has_subject) == ("buy", False, False)


@pytest.mark.parametrize(
    ("clause", "subject", "recipient", "action", "sense"),
    [
        ("Olga dala Petrovi 3 hrušky", stem("olga"), "petr", "give", ""),
        ("Dali jsme mu 3 hrušky", SPEAKER, SOMEONE, "give", ""),
        ("Petr přišel o 3 kuličky", "petr", "", "lose", "come"),
        ("Petr má přečíst 30 stran", "petr", "", "do", "goal"),
        ("Zbývá přečíst 30 stran", "", "", "do", "lack"),
    ],
)
def test_who_does_what_to_whom(clause, subject, recipient, action, sense):
    first = read(parse(f"{clause}. Kolik?")).clauses[0]
    found = first.subject, first.recipient, first.verb.action, first.verb.sense
    assert found == (subject, recipient, action, sense)


@pytest.mark.parametrize(
    ("question", "kind", "counted"),
    [
        ("O kolik hrušek má Olga více?", "difference", "hrušek"),
        ("Kolikrát více hrušek má Olga?", "ratio", "hrušek"),
        ("Kolik hrušek je v každé míse?", "each", "hrušek"),
        ("Kolik je ve třídě dívek?", "plain", "dívek"),
        ("Urči počet hrušek.", "plain", "hrušek"),
        ("Kolik jich zbylo?", "rest", None),
    ],
)
def test_what_is_asked(question, kind, counted):
    document = parse(f"Olga měla 10 hrušek. {question}")
    asked = read(document).question
    assert (asked.kind, asked.counted and document.words[asked.counted].form) == (kind, counted)


@pytest.mark.parametrize("forms", ["jablka jablek", "eliska elisce", "pavel pavlovi"])
def test_the_forms_of_a_word_share_a_stem(forms):
    assert len(set(map(stem, forms.split()))) == 1
