import json
import os
import re
from pathlib import Path

import openpyxl
import pytest
import typer
from msgspec.structs import replace
from typer.testing import CliRunner

from slovka.commands.mark import mark
from slovka_core.errors import SlovkaError
from slovka_core.exercise import Column, Exercise
from slovka_core.grading.results import Outcome
from slovka_core.grading.verdicts import Verdict
from slovka_core.settings import load_settings
from slovka_db.banks.versions import import_bank
from slovka_db.database import open_database
from slovka_db.models.bundles import store_model
from slovka_db.runs.chunks import finish_chunk, lease_one
from slovka_db.runs.lifecycle import RunSpec, create_run
from slovka_producer.readers import ReadOptions, open_bank
from slovka_reports.exports import marks as marks_export

EXAMPLES = Path(__file__).parents[2] / "examples"
SHEETS = Path(__file__).parents[1] / "fixtures/answer-sheets"
CLASS = EXAMPLES / "class.csv"

app = typer.Typer()
app.command()(mark)


def slovka_mark(*arguments, bank="bank"):
    arguments = [*map(str, arguments), "--bank", bank]
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def read_example(name):
    with open_bank(EXAMPLES / name, ReadOptions()) as bank:
        return bank.columns, [replace(exercise, sheet="") for exercise in bank.exercises]


@pytest.fixture(autouse=True)
def database(private_home, tmp_path):
    """Holds the example bank, and a run in which the solver answers 33 to everything."""
    with open_database(load_settings()) as database:
        source = str(tmp_path / "bank.xlsx")
        with open_bank(EXAMPLES / "bank.xlsx", ReadOptions()) as bank:
            version = import_bank(database, "bank", source, bank.columns, bank.exercises)
        store_model(database, "model", bytes)
        spec = RunSpec("model", "parser", "code", ["svm"], 0.5, use_cache=False)
        run = create_run(database, version, spec, version.total, queued=False)
        outcomes = [
            Outcome(Verdict.DISAGREES, answer_text="33", steps=["54 - 21 = 33"])
        ] * version.total
        finish_chunk(database, lease_one(database, run.id), outcomes, [None] * version.total)
        yield database


def test_the_example_csv_is_the_workbooks_first_sheet():
    (columns, exercises), workbook = read_example("bank.csv"), read_example("bank.xlsx")
    assert (columns, exercises) == (workbook[0], workbook[1][: len(exercises)])


def test_the_example_class_is_marked_in_one_command(tmp_path):
    result = slovka_mark(CLASS, "--out", tmp_path / "marks.xlsx", "--json")
    summary = json.loads(result.stdout)
    assert summary["marks"] == {"right": 81, "wrong": 35, "blank": 3, "unreadable": 1}
    assert [(d["id"], d["answer"], d["solver_agrees"]) for d in summary["disputed_keys"]] == [
        ("4", 33, True)
    ]
    assert "problem 4: 10 of 12 pupils answer 33, and so does the solver" in result.stderr
    book = openpyxl.load_workbook(tmp_path / "marks.xlsx")
    pupils, problems, answers = (list(sheet.values) for sheet in book)
    assert pupils[0][:5] == ("pupil", "score", "right", "wrong", "blank")
    assert pupils[6][:7] == ("Zeta Vymyšlená", 0.6, 6, 2, 1, 1, 0)
    ninth = dict(zip(problems[0], problems[9], strict=True))
    expected = {"id": 9, "key": 29, "score": 0.5, "commonest_wrong": 17, "wrong_steps": 5}
    assert expected.items() <= ninth.items()
    assert len(answers) == 1 + 120


def test_every_answer_is_written_in_input_order_and_oddities_are_reported(tmp_path):
    lines = ["Alfa;2;24", "Beta;99;1", "Alfa;2;dvanáct", "Beta;31;21", "Beta;21;73", "Gama;1;1;9"]
    (tmp_path / "long.csv").write_text("\n".join(["žák;úloha;odpověď", *lines]), "utf-8")
    result = slovka_mark(tmp_path / "long.csv", "--out", tmp_path / "marks.jsonl")
    records = [json.loads(line) for line in (tmp_path / "marks.jsonl").read_bytes().splitlines()]
    assert list(records[0]) == [
        "pupil",
        "id",
        "answer",
        "mark",
        "category",
        "row",
        "note",
        "parts",
        "credit",
        "counts",
    ]
    assert [record["counts"] for record in records[:3]] == [False, True, True]
    assert [tuple(record.values())[:7] for record in records] == [
        ("Alfa", "2", "24", "wrong", "wrong_operation", 2, None),
        ("Beta", "99", "1", "no_key", None, 3, "unknown_id"),
        ("Alfa", "2", "dvanáct", "right", None, 4, "repeated"),
        ("Beta", "31", "21", "no_key", None, 5, None),
        ("Beta", "21", "73", "right", None, 6, None),
        ("", "", "Gama | 1 | 1 | 9", "unreadable", None, 7, "row_unreadable"),
    ]
    for reported in (
        "Unknown.*'99'",
        "Repeated.*row 4",
        "key.*'31'",
        "faulty.*'21'",
        "split.*row 7",
    ):
        assert re.search(reported, result.stderr)
    assert not re.search("Alfa|Beta|Gama", result.output)


def test_names_reach_neither_the_database_nor_the_terminal(tmp_path):
    result = slovka_mark(CLASS, "--report", tmp_path / "class.html", "--out", tmp_path / "m.csv")
    stored = [path.read_bytes() for path in Path(os.environ["SLOVKA_HOME"]).iterdir()]
    assert all(b"Epsilon" in (tmp_path / name).read_bytes() for name in ("m.csv", "class.html"))
    for content in (*stored, result.output.encode()):
        assert b"Epsilon" not in content


def test_anonymous_files_name_no_pupil(tmp_path):
    files = tmp_path / "class.html", tmp_path / "m.csv"
    slovka_mark(CLASS, "--report", files[0], "--out", files[1], "--anonymous")
    for file in files:
        assert b"Epsilon" not in file.read_bytes()
        assert b"#12" in file.read_bytes()


def test_the_report_shows_every_wrong_answer_and_keeps_names_as_text(tmp_path):
    rows = [f"<i>Žák {number};{100 + number}" for number in range(9)]
    (tmp_path / "wide.csv").write_text("\n".join(["žák;1", *rows]), "utf-8")
    slovka_mark(tmp_path / "wide.csv", "--report", tmp_path / "class.html")
    page = (tmp_path / "class.html").read_text("utf-8")
    hardest, pupils = page.split('id="hardest"')[1].split('id="pupils"')
    assert all(f">{100 + number}<" in part for number in range(9) for part in (hardest, pupils))
    assert "<i>" not in page


def test_one_sheet_of_the_bank_can_be_chosen(database, tmp_path):
    exercises = [
        Exercise(2, "1", f"Kolik je {n} + 1?", str(n + 1), sheet=f"list {n}") for n in (2, 3)
    ]
    import_bank(database, "book", "book.xlsx", [Column("text", "text")], exercises)
    (tmp_path / "wide.csv").write_text("žák;1\nAlfa;4\n", "utf-8")
    result = slovka_mark(tmp_path / "wide.csv", "--bank-sheet", "list 3", "--json", bank="book")
    assert json.loads(result.stdout)["marks"] == {"right": 1}
    with pytest.raises(SlovkaError, match="It has: 'list 2', 'list 3'"):
        slovka_mark(tmp_path / "wide.csv", "--bank-sheet", "list 4", bank="book")


@pytest.mark.parametrize(
    ("name", "answers", "right"),
    [
        ("moodle-responses-en.csv", 10, 7),
        ("moodle-responses-cs.xlsx", 9, 7),
        ("google-forms.csv", 11, 8),
        ("ms-forms.xlsx", 10, 7),
        ("ms-forms-anonymous.xlsx", 10, 8),
    ],
)
def test_exports_are_marked_as_they_come(database, name, answers, right):
    with open_bank(SHEETS / f"{Path(name).stem}-bank.csv", ReadOptions()) as bank:
        import_bank(database, "quiz", "quiz.csv", bank.columns, bank.exercises)
    summary = json.loads(slovka_mark(SHEETS / name, "--json", bank="quiz").stdout)
    assert summary["marks"] == {"right": right, "wrong": answers - right, "blank": 12 - answers}
    assert summary["pupils"] == 4


@pytest.mark.parametrize(("lang", "word"), [("en", "Problem"), ("cs", "Úloha")])
def test_report_lists_the_hardest_problems_with_their_wrong_answers(tmp_path, lang, word):
    slovka_mark(CLASS, "--report", tmp_path / "class.html", "--lang", lang)
    disputes, hardest = (tmp_path / "class.html").read_text("utf-8").split('id="hardest"')
    assert "54 - 21 = 33" in disputes
    assert re.findall(f"<b>{word} ([0-9]+)", hardest)[:2] == ["10", "9"]
    assert re.findall('<th scope="row">(.*?)<', hardest)[:2] == ["64", "36"]


def test_a_huge_workbook_keeps_the_totals_and_says_where_the_answers_are(tmp_path, monkeypatch):
    monkeypatch.setattr(marks_export, "MAX_WORKBOOK_ANSWERS", 100)
    result = slovka_mark(CLASS, "--out", tmp_path / "marks.xlsx")
    assert openpyxl.load_workbook(tmp_path / "marks.xlsx").sheetnames == ["pupils", "problems"]
    assert ".jsonl" in result.stderr


def test_a_bank_without_ids_warns_that_problems_go_by_row(database):
    exercises = [Exercise(row, str(row), f"Text {row}", "19") for row in (2, 3)]
    import_bank(database, "rows", "rows.csv", [Column("text", "text")], exercises)
    assert "its first problem is 2, not 1" in slovka_mark(CLASS, bank="rows").stderr


@pytest.mark.parametrize("name", ["answers.csv", "bank.xlsx"])
def test_neither_the_answers_nor_the_bank_can_be_overwritten(tmp_path, name):
    for file in ("answers.csv", "bank.xlsx"):
        (tmp_path / file).write_text("pupil;1\nAlfa;19\n")
    with pytest.raises(SlovkaError, match=r"never overwritten|is the input file"):
        slovka_mark(tmp_path / "answers.csv", "--out", tmp_path / name)


def test_a_sheet_with_only_a_header_is_refused(tmp_path):
    (tmp_path / "empty.csv").write_text("pupil;id;answer\n")
    with pytest.raises(SlovkaError, match="holds no answers"):
        slovka_mark(tmp_path / "empty.csv")
