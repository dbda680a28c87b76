import json

import openpyxl
import pytest

from slovka_core.errors import SlovkaError
from slovka_core.exercise import Exercise
from slovka_producer.readers import ReadOptions
from slovka_producer.sheets.answers import open_answers
from slovka_producer.sheets.columns import AnswerColumns

BANK = {
    id_: Exercise(row, id_, f"Kolik je {row} a {row}?")
    for row, id_ in enumerate(["1", "2", "007", "A.1", "1.1", "1.10"], 2)
}
ALFA = [("Alfa", "1", "5"), ("Alfa", "2", "")]


def read(path, **columns):
    with open_answers(path, ReadOptions(), AnswerColumns(**columns), BANK) as sheet:
        answers = [(answer.pupil, answer.id, answer.written) for answer in sheet.answers]
        return answers, [str(note) for note in sheet.notes]


@pytest.fixture
def sheet(tmp_path):
    def write(text, name="answers.csv", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding)
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    "text",
    [
        "pupil,id,answer\nAlfa,1,5\nAlfa,2,\n",
        "ODPOVĚĎ;Úloha;Žák\n5;1;Alfa\n;2;Alfa\n",
        "Jméno\tČíslo úlohy\tVýsledek\n Alfa \t1.0\t5\nAlfa\t2,0\t\n",
        "Písemka 3. B\n\nzak;id;úloha;odpoved\nAlfa;1;text;5\nAlfa;2;text;\n",
        "žák;1;2\nAlfa;5;\n",
        "žák;1;2\nAlfa;5\n",
        ";1;2\nAlfa;5;\n",
        "Číslo;Žák;1;2;Výsledek\n1;Alfa;5;;50 %\n",
        "Třída;2\nžák;Úloha 1;Příklad č. 2\nAlfa;5;\n",
        "Časová značka,E-mailová adresa,Skóre,Jméno,1. Kolik?,2) Kolik?\n8,a@x.test,1,Alfa,5,",
        "ID,Start time,Email,Name,1,Points - 1,2,2 [Feedback]\n9,8:00,anonymous,Alfa,5,1,,\n",
        "Timestamp;Name;Kolik je 2 a 2?;9. Kolik je 3 a 3?\n8:00;Alfa;5;\n",
    ],
)
def test_long_and_wide_sheets_give_the_same_answers(sheet, text):
    assert read(sheet(text))[0] == ALFA


def test_json_and_windows_encodings_are_read(sheet):
    records = [
        {"pupil": "Alfa", "id": 1.0, "answer": 5},
        {"pupil": "Alfa", "id": 2, "answer": None},
    ]
    assert read(sheet(json.dumps(records), "a.json"))[0] == ALFA
    assert read(sheet("\n".join(map(json.dumps, records)), "a.jsonl"))[0] == ALFA
    assert read(sheet("Žák;Úloha;Odpověď\nAlfa;1;5\nAlfa;2;", encoding="cp1250"))[0] == ALFA


def test_a_workbook_with_a_cover_sheet_and_numeric_headers_is_read(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Písemka", "září"])
    answers = book.create_sheet()
    answers.append(["Žák", 1.0, 2.0])
    answers.append(["Alfa", 5.0, None])
    book.save(tmp_path / "answers.xlsx")
    assert read(tmp_path / "answers.xlsx")[0] == ALFA


def test_ids_are_matched_loosely_but_never_confused(sheet):
    answers, _ = read(sheet("žák;7;a.1;1.1;1.10;1.2;1;1\nAlfa;a;b;c;d;e;f;g\n"))
    assert [id_ for _, id_, _ in answers] == ["007", "A.1", "1.1", "1.10", "1.2", "1", "1"]


def test_skipped_columns_are_named_and_unknown_ones_kept(sheet):
    answers, notes = read(sheet("Timestamp;pupil;1;bonus\n8:00;Alfa;5;6\n"))
    assert answers == [("Alfa", "1", "5"), ("Alfa", "bonus", "6")]
    assert notes == ["Columns that hold no answers were skipped: 'Timestamp'."]


def test_a_pupil_is_a_first_name_with_a_surname_or_an_address_or_a_row(sheet):
    assert read(sheet("Příjmení;Jméno;1\nVzorová;Alfa;5\n"))[0][0][0] == "Alfa Vzorová"
    assert read(sheet("E-mail;1\na@x.invalid;5\n"))[0][0][0] == "a@x.invalid"
    answers, [note] = read(sheet("žák;1\n;5\n;6\n"))
    assert [pupil for pupil, _, _ in answers] == ["row 2", "row 3"]
    assert "name no pupil" in note


def test_options_name_columns_that_are_not_recognised(sheet):
    path = sheet("kdo;co;kolik\nAlfa;1;5\nAlfa;2;\n")
    assert read(path, pupil="kdo", id="B", answer="3")[0] == ALFA


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        ("Alfa;1;2\nBeta;1;2\n", "--pupil-column"),
        ("žák;student;1\nAlfa;Alfa;5\n", "'žák', 'student' could each be the pupil"),
        ("žák;odpověď\nAlfa;5\n", "--id-column"),
        ("žák;x;y\nAlfa;1;2\n", "Check --bank"),
    ],
)
def test_an_unclear_sheet_is_refused_with_the_cure_and_without_a_name(sheet, text, cure):
    with pytest.raises(SlovkaError, match=cure) as refusal:
        read(sheet(text))
    assert "Alfa" not in str(refusal.value)
