"""A puzzle or a Slovak text is answered without confidence."""

import csv
from pathlib import Path

import pytest

from tests.support.grading import graded

FORMS = Path(__file__).parents[2] / "models/corpus/forms/build"


def accused(name):
    rows = csv.DictReader((FORMS / name).read_text("utf-8").splitlines())
    verdicts = ((row["text"], graded(row["text"], row["key"]).verdict) for row in rows)
    return [text for text, verdict in verdicts if verdict in ("key_suspect", "invalid")]


def test_no_slovak_story_has_its_right_key_accused():
    assert accused("slovak.csv") == []


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Farmář měl 17 ovcí. Všechny kromě 9 utekly. Kolik ovcí mu zůstalo?", "9"),
        ("Kládu rozřezali na 6 dílů. Jeden řez trvá 2 minuty. Jak dlouho řezali?", "10"),
        ("V bedně jsou 3 krabice po 2 menších. Kolik jich je? (A) 5 (B) 6 (C) 7 (D) 9 (E) 12", "D"),
    ],
)
def test_a_puzzle_accuses_no_key(text, key):
    outcome = graded(text, key)
    assert outcome.verdict in ("agrees", "disagrees")
    assert outcome.confidence <= 0.4


def test_a_foreign_name_does_not_make_a_story_foreign():
    assert graded("Pan Müller měl 15 ovcí a 6 prodal. Kolik mu jich zbylo?", "21").suspicion > 0.5


def test_czech_that_is_garbled_into_slovak_letters_is_still_invalid():
    assert graded("Kaľdý má 5 růľí. Kolik růľí mají 3 lidé?", "15").category == "broken_encoding"
