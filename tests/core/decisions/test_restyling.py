import pytest
from hypothesis import given
from hypothesis import strategies as st

from slovka_core.decisions.restyling import corrected_key, suggested_key
from slovka_core.errors import SlovkaError
from slovka_core.exercise import Exercise
from slovka_core.messages import Language
from tests.support.graded import outcome_of

PRICE = "Sešit stojí 4 Kč. Kolik korun stojí 3 sešity?"
APPLES = "Ota měl 9 jablek. 4 jablka snědl. Kolik jablek mu zbylo?"
ROPE = "Provaz měří 5 m. Ustřihneme 2 m. Kolik centimetrů zbude?"
TWO = "Ota má 12 kuliček a Eva 18. a) Kolik kuliček má Ota? b) Kolik kuliček mají dohromady?"
WHO = "Ota má 12 kuliček a Eva 18. Kdo má víc a o kolik?"
AREAS = "Pokoj má 12 m², hala 18 m². a) Kolik m² má pokoj? b) Kolik m² mají dohromady?"
CHOICE = "Kolik je 3 · 5? A) 12 B) 8 C) 15"


def exercise(text, key):
    return Exercise(2, "1", text, key)


@pytest.mark.parametrize(
    ("text", "old", "typed", "new"),
    [
        (PRICE, "24", "12", "12"),
        (PRICE, "24", "12 Kč", "12"),
        (PRICE, "24 Kč", "12", "12 Kč"),
        (PRICE, "24,- Kč", "12", "12,- Kč"),
        (PRICE, "1 200 Kč", "1300", "1 300 Kč"),
        (PRICE, "24.5", "12,5", "12.5"),
        (PRICE, "Za 3 sešity zaplatíme 24 Kč.", "12", "Za 3 sešity zaplatíme 12 Kč."),
        (PRICE, "24 Kč", "Stojí 12 Kč.", "Stojí 12 Kč."),
        (PRICE, "", "12", "12"),
        (PRICE, "#REF!", "12", "12"),
        (APPLES, "9 - 4 = 6", "5", "9 - 4 = 5"),
        (APPLES, "9 - 4 = 6. Zbylo mu 6 jablek.", "5", "9 - 4 = 5. Zbylo mu 5 jablek."),
        (APPLES, "9 + 4 = 13", "5", "5"),
        (APPLES, "-5", "5", "5"),
        (ROPE, "2 m", "300", "300 cm"),
        (ROPE, "2 m", "3 m", "3 m"),
        (ROPE, "300 m", "300 cm", "300 cm"),
        (TWO, "a) 12 b) 31", "b) 30", "a) 12 b) 30"),
        (TWO, "a) 12 b) 12", "b) 30", "a) 12 b) 30"),
        (TWO, "12 kuliček, 31 kuliček", "12; 30", "12 kuliček, 30 kuliček"),
        (TWO, "", "12; 30", "a) 12; b) 30"),
        (TWO, "Ota 12, dohromady 31", "Ota má 12, oba 30", "Ota má 12, oba 30"),
        (PRICE, "24 Kč (vrátí 26 Kč)", "12", "12 Kč"),
        ("Děl se zbytkem: 38 : 6 =", "6, zbytek 4", "6 (zb. 2)", "6, zbytek 2"),
        ("Doplň dvě další čísla: 700, 800, 900", "1 000, 1 200", "1000; 1100", "1 000, 1 100"),
        ("Film začal v 17.40. V kolik hodin skončil?", "V 18.35.", "19:35", "V 19.35."),
        ("Jak dlouho trvala cesta?", "3 h 35 min", "155 min", "2 h 35 min"),
        ("Je číslo 12 sudé?", "Ne, je liché.", "ano", "Ano"),
        (CHOICE, "Odpověď: A", "15", "Odpověď: C"),
        (AREAS, "a) 12 m² b) 31 m²", "b) 30", "a) 12 m² b) 30 m²"),
        (WHO, "Eva má víc o 5 kuliček.", "b) 6", "Eva má víc o 6 kuliček."),
        (CHOICE, "B", "15", "C"),
        (CHOICE, "b)", "C", "c)"),
        (CHOICE, "B) 8", "15", "C) 15"),
        (CHOICE, "8", "C", "15"),
    ],
)
def test_a_correction_keeps_the_keys_style(text, old, typed, new):
    assert corrected_key(exercise(text, old), typed) == new


def test_a_lone_answer_goes_to_the_part_that_differs():
    row = exercise(TWO, "a) 12 b) 31 kuliček")
    outcome = outcome_of(row, {TWO: ["12", "30"]})
    assert corrected_key(row, "29", outcome) == "a) 12 b) 29 kuliček"
    assert suggested_key(row, outcome) == "a) 12 b) 30 kuliček"


@pytest.mark.parametrize(("key", "answers"), [("5", ["5"]), ("6", [])])
def test_nothing_is_suggested_without_another_answer(key, answers):
    row = exercise(APPLES, key)
    assert suggested_key(row, outcome_of(row, {APPLES: answers})) is None


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        (APPLES, ""),
        (APPLES, "nevím"),
        (APPLES, "#REF!"),
        (APPLES, "9 - 4 = 7"),
        (APPLES, "5\x00"),
        (APPLES, "5" * 5000),
        (TWO, "30"),
        (CHOICE, "16"),
    ],
)
def test_a_key_that_cannot_be_read_is_refused_in_both_languages(text, typed):
    with pytest.raises(SlovkaError) as refused:
        corrected_key(exercise(text, "a) 12 b) 31" if text == TWO else "6"), typed)
    assert refused.value.say(Language.CS) != refused.value.say(Language.EN)


@given(
    st.sampled_from(["{}", "{} Kč", "Stojí {} Kč.", "{} korun", "Za 3 sešity dá {} Kč."]),
    st.integers(0, 99_999),
    st.integers(0, 99_999),
)
def test_only_the_number_changes(style, old, new):
    assert corrected_key(exercise(PRICE, style.format(old)), str(new)) == style.format(new)
