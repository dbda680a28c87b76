"""Stories with a hidden unknown."""

import csv
import random
from pathlib import Path

import pytest

from slovka_core.parts.splitting import split_exercise
from slovka_models.plans.unknowns import plan_unknowns
from tests.support.grading import graded

BANK = Path(__file__).parents[3] / "models/corpus/forms/build/unknowns.csv"
ROWS = list(csv.DictReader(BANK.read_text("utf-8").splitlines()))


def worked(text):
    plan = plan_unknowns(split_exercise(text)[0])
    return plan and plan.conclude([])


def test_nearly_all_of_the_bank_is_planned_and_every_plan_is_right():
    planned = [row for row in ROWS if worked(row["text"])]
    assert len(planned) >= 0.97 * len(ROWS)
    assert [row for row in planned if graded(row["text"], row["key"]).verdict != "agrees"] == []


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        (
            "Ota a Vít mají dohromady 48 Kč. Ota má o 6 Kč více než Vít. Kolik korun má Ota?",
            ["48 - 6 = 42", "42 : 2 = 21", "21 + 6 = 27 Kč"],
        ),
        (
            "Ota má třikrát víc aut než Vít. Dohromady jich mají 48. Kolik aut má Ota?",
            ["1 + 3 = 4", "48 : 4 = 12", "12 · 3 = 36"],
        ),
        (
            "Na dvoře jsou husy a kozy. Mají 10 hlav a 26 nohou. Kolik je koz?",
            ["10 · 2 = 20", "26 - 20 = 6", "4 - 2 = 2", "6 : 2 = 3"],
        ),
        (
            "Ota snědl třetinu švestek a pak ještě 4. Zbylo mu jich 10. Kolik jich měl původně?",
            ["10 + 4 = 14", "14 : 2 = 7", "7 · 3 = 21"],
        ),
    ],
)
def test_the_steps_are_a_pupils(text, steps):
    assert worked(text).steps == steps


@pytest.mark.parametrize(
    "text",
    [
        "Ota má celkem 48 aut. Vít má o 6 aut více než Ota. Kolik aut má Vít?",
        "Prodali 52 novin, což bylo o 14 více než včera. Kolik jich prodali včera?",
        "Táta váží 90 kg. Je totiž o 28 kg těžší než máma. Kolik váží máma?",
        "Ota a Vít mají dohromady 47 aut. Ota má o 6 aut více než Vít. Kolik aut má Vít?",
        "Ota a Vít mají dohromady 48 aut. Ota má o 6 více než Vít a 2 ztratil. Kolik má Ota?",
        "Ota a Vít mají dohromady 3 m lana. Ota má o 20 cm více než Vít. Kolik má Vít?",
        "Ota a Vít mají dohromady 48 aut. Ota má 0krát více než Vít. Kolik aut má Vít?",
        "Na dvoře je 5 hus a 3 kozy. Kolik mají dohromady nohou?",
        "Ota utratil 3/0 peněz a zbylo mu 20 Kč. Kolik měl původně?",
    ],
)
def test_a_plain_or_senseless_story_is_declined(text):
    assert worked(text) is None


def test_three_shares_are_found_whatever_their_sizes():
    chance = random.Random(1)
    for _ in range(100):
        least, factor, fewer = chance.randint(4, 90), chance.randint(2, 9), chance.randint(2, 7)
        shares = {"Ota": least, "Vít": least * factor, "Eva": least * factor - fewer}
        name = chance.choice(list(shares))
        text = (
            f"Ota, Vít a Eva mají dohromady {sum(shares.values())} bodů. Vít má {factor}krát "
            f"více než Ota a Eva o {fewer} méně než Vít. Kolik bodů má {name}?"
        )
        assert worked(text).answer.value == shares[name], text


def test_no_shuffle_of_words_and_numbers_raises():
    chance = random.Random(2)
    for row in ROWS * 5:
        words = row["text"].split()
        for _ in range(chance.randint(1, 3)):
            other = chance.choice([*words, "0", "1", "1krát", "1/1", "0,5", "", "?"])
            words[chance.randrange(len(words))] = other
        worked(" ".join(words))
