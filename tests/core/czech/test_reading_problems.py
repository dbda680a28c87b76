import unicodedata
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slovka_core.czech.number_words import Kind
from slovka_core.czech.numerals import read_numerals, written_in_digits
from slovka_core.czech.questions import find_questions
from slovka_core.czech.text import clean, fold, is_garbled, plain
from slovka_core.czech.tokens import tokenize
from slovka_core.knowledge.units import read_unit
from slovka_core.numbers import write_number

PROBLEM = "Žofie má 4 červené míče a pět modrých. Kolik míčů má?"
ONES = ["", *"jedna dva tři čtyři pět šest sedm osm devět".split()]
TEENS = (
    "deset jedenáct dvanáct třináct čtrnáct patnáct šestnáct sedmnáct osmnáct devatenáct".split()
)
TENS = ["", "", *"dvacet třicet čtyřicet padesát šedesát sedmdesát osmdesát devadesát".split()]
HUNDREDS = ["", "sto", "dvě stě", "tři sta", "čtyři sta", *(f"{word} set" for word in ONES[5:])]
FRAGMENTS = [*"0123456789 ,.:/-x×?_(<>&#;²½", "půl", " a ", "sto", " m ", "třetiny", "oba", "A"]


def operands(text):
    return [quantity.value for quantity in read_numerals(text) if quantity.is_operand]


def sentences(text):
    return tokenize(clean(text))


def in_words(number):
    hundreds, rest = divmod(number, 100)
    tail = [TEENS[rest - 10]] if 10 <= rest < 20 else [TENS[rest // 10], ONES[rest % 10]]
    return " ".join(filter(None, [HUNDREDS[hundreds], *tail]))


@pytest.mark.parametrize(
    ("written", "values"),
    [
        ("1 200", [1200]),
        ("1\u00a0200", [1200]),
        ("1\u202f200", [1200]),
        ("1.200 Kč", [1200]),
        ("1.200,50 Kč", [Fraction(2401, 2)]),
        ("12,50 Kč", [Fraction(25, 2)]),
        ("12.5 km", [Fraction(25, 2)]),
        ("0.125 l", [Fraction(1, 8)]),
        ("120,- Kč", [120]),
        ("120 Kč,-", [120]),
        ("30Kč", [30]),
        ("１２", [12]),
        ("3, 4 a 5 let", [3, 4, 5]),
        ("3,4,5", [3, 4, 5]),
        ("dvěma", [2]),
        ("pěti", [5]),
        ("20ti", [20]),
        ("dvacet pět", [25]),
        ("pětadvacet", [25]),
        ("dvě stě třicet", [230]),
        ("tucet", [12]),
        ("oba", [2]),
        ("polovina", [Fraction(1, 2)]),
        ("tři čtvrtiny", [Fraction(3, 4)]),
        ("3/4", [Fraction(3, 4)]),
        ("1½", [Fraction(3, 2)]),
        ("hodina a půl", [Fraction(3, 2)]),
        ("dvě pětikoruny", [2, 5]),
        ("dvoutisícovou bankovkou", [2000]),
        ("ve třech pětitisícovkách", [3, 5000]),
        ("tříbodový koš", [3]),
        ("má dvacku", [20]),
        ("třílitrová láhev", [3]),
        ("3 m 40 cm", [340]),
        ("8:15", [495]),
        ("5 m2", [5]),
        ("5 m²", [5]),
        ("-5 stupňů", [-5]),
        ("5-7 dní", [5, 7]),
    ],
)
def test_numbers_are_read_as_people_write_them(written, values):
    assert operands(f"Je tu {written} a nic víc.") == values


@pytest.mark.parametrize(
    "written", ["6krát", "6 krát", "6-krát", "6x", "6×", "šestkrát", "šestinásobek", "6krat"]
)
def test_every_spelling_of_times_is_a_factor(written):
    [quantity] = read_numerals(f"Má {written} více.")
    assert (quantity.value, quantity.kind) == (6, Kind.FACTOR)


@pytest.mark.parametrize("place", ["Ve 3. třídě", "Ve 2.B", "V 1. A", "V roce 2019"])
def test_a_class_or_a_year_ends_no_sentence_and_is_no_operand(place):
    text = f"{place} bylo 12 dívek a 9 chlapců. Kolik tam bylo dětí?"
    assert operands(text) == [12, 9]
    assert len(sentences(text)) == 2


@pytest.mark.parametrize("floor", ["v 8. patře", "v osmém patře"])
def test_an_ordinal_that_is_counted_with_is_an_operand(floor):
    assert operands(f"Ota bydlí {floor}. Eva bydlí o 2 patra níž. Kde bydlí?") == [8, 2]


@pytest.mark.parametrize("first", ["Plot měří 15 m.", "Myslím si číslo 15.", "Je jich 5!"])
def test_a_sentence_may_end_in_a_unit_or_a_number(first):
    assert len(sentences(f"{first} Přidám 3. Kolik to je?")) == 3


@pytest.mark.parametrize(
    "label", ["1) ", "12. ", "Úloha č. 3: ", "Úloha 3\n", "Př. 3 ", "a) ", "(4) ", "PŘÍKLAD 7. "]
)
def test_a_label_is_no_part_of_the_problem(label):
    assert clean(label + PROBLEM) == PROBLEM


@pytest.mark.parametrize("text", ["3. A má 24 žáků.", "5. května pršelo.", "12 dětí si hraje."])
def test_a_number_that_opens_the_story_is_no_label(text):
    assert clean(text) == text


@pytest.mark.parametrize(
    "question",
    [
        "Kolik jablek zbylo?",
        "Vypočítej, kolik jablek zbylo.",
        "Určete počet zbylých jablek.",
        "Zbylo ___ jablek.",
        "Zbylo ..... jablek.",
        "Kolik jablek zbylo.",
    ],
)
def test_each_way_of_asking_is_the_one_question(question):
    story = "Měli 9 jablek. Snědli 4. "
    [asked] = find_questions(sentences(story + question))
    assert asked.start >= sum(map(len, sentences(story)))


@pytest.mark.parametrize(
    ("order", "questions"),
    [("Spočítej všechny míče.", 2), ("Urči ty, které zbyly.", 2), ("Vypočítej to zpaměti.", 1)],
)
def test_an_order_after_a_question_asks_again_if_it_names_something(order, questions):
    assert len(find_questions(sentences(f"{PROBLEM} {order}"))) == questions


@pytest.mark.parametrize(
    "written",
    [
        unicodedata.normalize("NFD", PROBLEM),
        PROBLEM.replace("červené", "čer\u00adve\u00adné"),
        PROBLEM.replace("4", "<b>4</b>"),
        PROBLEM.replace(" ", "&nbsp;"),
        PROBLEM.replace(". ", ".<br>").replace("má 4", "má\t 4"),
        f"<style>p {{ margin: 0 }}</style><!-- 7 --><p>{PROBLEM}</p>\r\n",
        PROBLEM.upper(),
    ],
)
def test_markup_and_typing_habits_give_the_clean_text(written):
    assert clean(written) == PROBLEM


def test_text_without_accents_keeps_its_numbers_and_question():
    assert operands(fold(PROBLEM)) == [4, 5]
    assert len(find_questions(sentences("Zofie ma pet micu. Urcete pocet micu."))) == 1


@pytest.mark.parametrize("text", ["3 < 5 a 7 > 2", "Tom & Jerry"])
def test_signs_that_only_resemble_markup_stay(text):
    assert plain(text) == text


@pytest.mark.parametrize("power", ["3²", "3<sup>2</sup>"])
def test_a_power_does_not_become_a_longer_number(power):
    assert 32 not in operands(f"Kolik je {power}?")


def test_variables_count_the_numbers_in_digits_after_the_label():
    assert written_in_digits("1) Ve 3. A má pět dětí 1 200 Kč a 3/4 dortu.") == [3, 1200, 3, 4]


@pytest.mark.parametrize(
    ("saved", "read"),
    [
        ("utf-8", "cp1250"),
        ("utf-8", "cp1252"),
        ("utf-8", "iso-8859-2"),
        ("cp1250", "latin-1"),
        ("cp1250", "iso-8859-2"),
        ("iso-8859-2", "cp1250"),
        ("cp1250", "utf-8"),
    ],
)
def test_text_read_in_the_wrong_encoding_is_garbled(saved, read):
    assert is_garbled("Tři děti mají 5 hrušek.".encode(saved).decode(read, "replace"))


@pytest.mark.parametrize("text", [PROBLEM, "Søren má crème brûlée a tiramisù za 5 €.", "„5 × 3“"])
def test_foreign_words_and_typography_are_not_garbled(text):
    assert not is_garbled(text)


@pytest.mark.parametrize(
    ("word", "symbol"), [("metrů", "m"), ("kila", "kg"), ("HODINU", "h"), ("dní", "den")]
)
def test_a_unit_is_known_in_any_case(word, symbol):
    assert read_unit(word).symbol == symbol


@given(st.integers(0, 10**15), st.sampled_from(["", " ", "\u00a0", "\u202f", "."]))
def test_any_whole_number_is_read_however_it_is_grouped(number, separator):
    assert operands(f"Stojí {number:,} Kč.".replace(",", separator)) == [number]


@given(st.integers(1, 10**8), st.sampled_from(",."))
def test_any_price_is_read_exactly(hundredths, point):
    value = Fraction(hundredths, 100)
    assert operands(f"Stojí {write_number(value, point)} Kč.") == [value]


@given(st.integers(1, 999), st.sampled_from([str, fold, str.upper]))
def test_any_number_below_a_thousand_is_read_from_its_words(number, typed):
    assert operands(typed(f"Mají {in_words(number)} knih.")) == [number]


@given(st.text() | st.lists(st.sampled_from(FRAGMENTS), max_size=40).map("".join))
def test_any_text_gives_quantities_in_order_and_no_error(text):
    tokens = sum(map(len, sentences(text)))
    find_questions(sentences(text))
    written_in_digits(text)
    ends = [end for quantity in read_numerals(text) for end in (quantity.start, quantity.end)]
    assert ends == sorted(ends)
    assert all(end <= tokens for end in ends)


@pytest.mark.parametrize("piece", ["<!--", "<script>", "<a ", "A", "á", "1", "1.", "111 ", "_"])
def test_long_repetitions_are_cleaned_in_one_pass(piece):
    """At this length, a pattern that went back over its input would not finish."""
    assert clean(piece * 100_000 + " 7?").endswith("7?")
    assert not is_garbled("×" + piece * 100_000)


def test_an_endless_entity_is_a_garbled_character():
    assert clean(f"Má &#{'1' * 5000}; míčů.") == "Má \ufffd míčů."
