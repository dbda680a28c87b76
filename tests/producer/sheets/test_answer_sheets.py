import json

import openpyxl
import pytest

from slovka_core.errors import SlovkaError
from slovka_core.exercise import Exercise
from slovka_producer.readers import ReadOptions
from slovka_producer.sheets.answers import open_answers
from slovka_producer.sheets.columns import AnswerColumns
from slovka_producer.sheets.problem_ids import ProblemIds

BANK = {
    id_: Exercise(row, id_, f"Kolik je {row} a {row}?")
    for row, id_ in enumerate(["1", "2", "007", "A.1", "1.1", "1.10"], 2)
}
ALFA = [("Alfa", "1", "5"), ("Alfa", "2", "")]


def read(path, bank=None, **columns):
    ids = ProblemIds(bank or BANK.values())
    with open_answers(path, ReadOptions(), AnswerColumns(**columns), ids) as sheet:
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
        "ID,Start time,Completion time,Email,Name,Jméno,1,2\n1,8,9,anonymous,,Alfa,5,",
        "ID;Počáteční čas;Čas dokončení;E-mail;Jméno;Jméno2;1;2\n1;8;9;a@x.test;Rodič;Alfa;5;",
        "Timestamp,Jméno,Jméno [Score],1. Kolik?,1. Kolik? [Score],2\n8,Alfa,-- / 0,5,1 / 1,",
        "Last name,First name,Status,Response 1,Right answer 1,Response 2\n,Alfa,Finished,5,4,",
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


def test_an_id_with_a_point_finds_the_cell_shown_with_a_comma(sheet):
    assert read(sheet("žák;2.3\nAlfa;5\n"), [Exercise(2, "2,3", "Text")])[0] == [
        ("Alfa", "2,3", "5")
    ]


def pupils(path):
    return [pupil for pupil, _, _ in read(path)[0]]


def test_namesakes_stay_apart_where_the_sheet_tells_them_apart(sheet):
    rows = "žák;třída;úloha;odpověď\nAlfa;3.A;1;5\nAlfa;3.B;1;6\nAlfa;3. a;2;7\n"
    rows += "Beta;3.A;1;5\nBeta;;2;5"
    assert pupils(sheet(rows)) == ["Alfa (3.A)", "Alfa (3.B)", "Alfa (3.A)", "Beta", "Beta"]
    rows = "Jméno;E-mail;1\nAlfa;a@x.test;5\nAlfa;b@x.test;6\n"
    assert pupils(sheet(rows)) == ["Alfa (a@x.test)", "Alfa (b@x.test)"]


def test_an_invisible_character_or_a_capital_does_not_split_a_pupil(sheet):
    rows = "žák;1\nŽofie Nová;5\nZ\u030cofie\u00a0 Nová\u200b;6\nžofie nová;7\n"
    assert pupils(sheet(rows)) == ["Žofie Nová"] * 3


def test_moodles_random_questions_are_found_by_their_text(sheet):
    rows = [
        "Příjmení;Křestní jméno;Úloha 1;Odpověď 1",
        ";Alfa;Kolik je 3 a 3?;6",
        ';Beta;"Kolik je 4 a 4?\n: 8\n; 9";8',
        ";Gama;Spočítej, kolik je 2 a 2.;4",
        ";Delta;Kolik je 90 a 90?;180",
    ]
    assert [id_ for _, id_, _ in read(sheet("\n".join(rows)))[0]] == ["2", "007", "1", "Odpověď 1"]


def test_moodles_responses_go_by_position_where_the_bank_has_other_ids(sheet):
    bank = [Exercise(2, "sčítání", "Text"), Exercise(3, "1", "Jiný")]
    answers, [note] = read(sheet("Surname,First name,Response 1,Response 2\n,Alfa,5,6\n"), bank)
    assert answers == [("Alfa", "sčítání", "5"), ("Alfa", "1", "6")]
    assert "question text" in note


SHEETS = [Exercise(2, "1", f"Kolik je {n} a {n}?", sheet=f"{n}. třída") for n in (2, 3)]


@pytest.mark.parametrize(
    "text",
    [
        "žák;3. třída/1\nAlfa;5\n",
        "žák;Kolik je 3 a 3?\nAlfa;5\n",
        "žák;list;úloha;odpověď\nAlfa;3. Třída;1;5\n",
    ],
)
def test_an_id_that_restarts_on_each_sheet_is_settled_by_the_sheet_or_the_text(sheet, text):
    assert read(sheet(text), SHEETS)[0] == [("Alfa", "3. třída/1", "5")]


def test_an_id_that_two_sheets_have_is_never_guessed(sheet):
    with pytest.raises(SlovkaError, match=r"'2\. třída', '3\. třída'.*--bank-sheet"):
        read(sheet("žák;1\nAlfa;5\n"), SHEETS)
