"""How editors lay a table out, whatever its format."""

import json

import pytest

from slovka_core.exercise import PICTURE
from slovka_core.grading.validation import check

STORY = "Má 3 míče a 4 auta."


@pytest.mark.parametrize(
    "header", ["Zadání;Otázka", "Příběh;Otázka", "Úloha;Úkol", "text;question"]
)
def test_a_story_and_its_question_are_one_text(read, header):
    bank = read("b.csv", f"{header};Klíč\n{STORY};Kolik má hraček?;7\n")
    assert bank.pairs == [(f"{STORY}\nKolik má hraček?", "7")]


def test_pieces_are_joined_in_reading_order_and_may_be_named(read):
    assert read("b.csv", "Příklad;Pokyn\n345;Zaokrouhli\n").pairs[0][0] == "Zaokrouhli\n345"
    assert read("b.csv", "x;y;z\nB;A;1\n", text_column="y+x").pairs[0][0] == "A\nB"


def test_a_column_of_numbers_or_topics_is_no_piece_of_the_text(read):
    [exercise] = read("b.csv", f"Úloha;Kontext;Zadání\n1;hračky;{STORY}\n").exercises
    assert (exercise.id, exercise.text, exercise.extra) == ("1", STORY, {"Kontext": "hračky"})


def test_a_bare_question_takes_the_story_above_it_and_a_whole_one_does_not(read):
    bank = read("b.csv", f"Zadání;Otázka\n{STORY};Kolik?\n;O kolik?\n;Kolik je 2 + 2?\n")
    assert [text for text, _ in bank.pairs[1:]] == [f"{STORY}\nO kolik?", "Kolik je 2 + 2?"]
    assert "the one above them: 1 (row 3)" in bank.notes


def test_an_export_that_holds_the_whole_text_beside_its_pieces_repeats_nothing(read):
    whole = f"{STORY}\nKolik má? A) 7 B) 8"
    bank = read("b.csv", f'Zadání;Otázka;A;B;Klíč\n"{whole}";Kolik má?;7;8;A\n')
    assert bank.pairs == [(whole, "A")]


@pytest.mark.parametrize(
    ("row", "note"),
    [
        (";Celkem;;8", "totals"),
        ("CELKEM BODŮ:;;;8", "totals"),
        (";Počet úloh: 2;;", "totals"),
        (";;;8", "totals"),
        (";;(Kč);[body]", "units"),
        (";;Kč;ks", "units"),
        ("Sčítání do 20;;;", "Titles"),
    ],
)
def test_a_row_that_is_no_exercise_is_skipped_and_named(read, row, note):
    bank = read("b.csv", f"Číslo;Zadání;Klíč;Body\n{row}\n1;Celkem má 3 a 4. Kolik?;7;2\n2;;5;\n")
    assert bank.rows == [3, 4]
    assert f"{note} were skipped: 1 (row 2)" in bank.notes


@pytest.mark.parametrize(
    ("options", "written", "key"),
    [
        ("A;B;C", "b", "b"),
        ("Možnost a);Možnost b);Možnost c)", "2", "B"),
        ("Odpověď (1);Odpověď (2);Odpověď (3)", "2.", "B"),
        ("A;B;C", "70", "70"),
    ],
)
def test_options_are_added_to_the_text_and_a_numbered_key_becomes_a_letter(
    read, options, written, key
):
    bank = read("b.csv", f"Č.;Otázka;{options};Správná odpověď\n7;Kolik?;60;b) 70;80;{written}\n")
    assert (bank.exercises[0].id, bank.pairs) == ("7", [("Kolik? A) 60 B) 70 C) 80", key)])
    assert bank.origins[0].numbers_options == (key == "B")


def test_small_keys_are_values_where_the_other_keys_are(read):
    bank = read("b.csv", "Otázka;A;B;C;Klíč\nX?;2;3;4;2\nY?;7;8;9;9\nZ?;;;;1\n")
    assert [key for _, key in bank.pairs] == ["2", "9", "1"]


def test_a_picture_that_a_cell_refers_to_is_marked(read):
    content = "text;Obrázek\nA?;auta.PNG\nB?;ne\n<img src=x> C?;\n"
    assert [PICTURE in text for text, _ in read("b.csv", content).pairs] == [True, False, True]


@pytest.mark.parametrize(
    ("delimiter", "other_key", "keys", "note"),
    [
        (",", "1,234.5", ["1 200"], "English number formats"),
        (";", "1,234,567", ["1 200"], "English number formats"),
        (",", "12,5", ["1,200"], ""),
        (";", "12.5", ["1,200"], ""),
        (",", "12", ["1,200", "1 200"], "ambiguous"),
    ],
)
def test_a_comma_before_three_digits_is_settled_by_the_file(read, delimiter, other_key, keys, note):
    bank = read("b.csv", f'text#key\nA?#"1,200"\nB?#"{other_key}"\n'.replace("#", delimiter))
    assert [bank.exercises[0].key_text, *bank.exercises[0].other_keys] == keys
    assert note in bank.notes if note else not bank.notes


@pytest.mark.parametrize(
    ("text", "key", "keys"),
    [
        ("1200 g = __ kg", "1,200", ["1,200"]),
        ("1,2 km = __ m", "1,200", ["1 200"]),
        ("Kolik stojí?", "1,200 Kč", ["1 200 Kč"]),
        ("Kolik je 700 a 500?", "1,200", ["1 200", "1,200"]),
        ("Kolik je 900 : 800?", 1.125, ["1,125"]),
    ],
)
def test_or_else_by_the_exercise_unless_the_cell_holds_a_number(read, text, key, keys):
    [exercise] = read("b.json", json.dumps([{"text": text, "key": key}])).exercises
    assert [exercise.key_text, *exercise.other_keys] == keys


def test_an_english_files_texts_and_decimals_are_english_too(read):
    bank = read("b.csv", 'text,key\n"Má 2,400 Kč.","1,234.5"\nB?,1.125\n')
    assert bank.pairs == [("Má 2 400 Kč.", "1 234,5"), ("B?", "1,125")]


def test_the_origin_tells_how_to_write_the_file_again(read):
    [origin] = read("b.csv", "Sbírka\nZadání\tVýsledek\nA?\t1\n".encode("utf-8-sig")).origins
    assert (origin.encoding, origin.delimiter) == ("utf-8-sig", "\t")
    assert (origin.header_row, origin.key_column) == (2, 1)


@pytest.mark.parametrize("key", ["3.dub", "led.50", "12-May", "12.V", "03.04.2026"])
def test_a_key_that_excel_saved_as_a_date_is_named_as_one(read, key):
    [exercise] = read("b.csv", f"text;key\n{STORY} Kolik?;{key}\n").exercises
    assert "date" in str(check(exercise).fault.cause)
