import csv
import json
import time
from pathlib import Path

import openpyxl
import pytest
import sqlalchemy as sa
from typer.testing import CliRunner

from slovka.api.reviewing import review_page, row_at
from slovka.cli import app
from slovka_core.errors import SlovkaError
from slovka_core.settings import load_settings
from slovka_db.database import open_database
from slovka_db.decisions.doubtful import Doubts, count_doubtful, page_doubtful
from slovka_db.decisions.records import stream_reviewed
from slovka_db.nightly.pruning import Retention, prune
from slovka_producer.edits import noting_edits
from slovka_producer.readers import ReadOptions, open_bank
from slovka_reports.exports.run import export_run
from tests.support.graded import grade_file

PRICE = "Sešit stojí 4 Kč. Kolik korun stojí 3 sešity?"
APPLES = "Ota měl 9 jablek. 4 jablka snědl. Kolik jablek mu zbylo?"
PEARS = "Eva má 6 hrušek. Iva má 7 hrušek. Kolik hrušek mají dohromady?"
TWO = "Ota má 12 kuliček a Eva 18. a) Kolik kuliček má Ota? b) Kolik kuliček mají dohromady?"
PICTURED = "[obrázek] Kolik je na obrázku koček?"
ANSWERS = {PRICE: ["12"], APPLES: ["5"], PEARS: ["13"], TWO: ["12", "30"]}
SHEETS = {
    "První": [(1, PRICE, "24 Kč"), (2, APPLES, 6)],
    "Druhý": [(1, PEARS, 13), (2, TWO, "a) 12 b) 31"), (3, "", 1)],
}


@pytest.fixture
def database():
    with open_database(load_settings()) as opened:
        yield opened


@pytest.fixture(params=["sqlite", "postgresql"])
def on_each_database(request, monkeypatch):
    if request.param == "postgresql":
        url = request.getfixturevalue("postgres_server").new_database()
        monkeypatch.setenv("SLOVKA_DATABASE_URL", url)


@pytest.fixture
def grade(database, tmp_path):
    def run(sheets=SHEETS, name="bank"):
        book = openpyxl.Workbook(write_only=True)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in [("Číslo", "Zadání", "Výsledek"), *rows]:
                sheet.append(row)
        book.save(tmp_path / "bank.xlsx")
        return grade_file(database, tmp_path / "bank.xlsx", ANSWERS, name)

    return run


def decide(*arguments, code=0):
    command = ["decide", "bank", *map(str, arguments), "--json"]
    result = CliRunner().invoke(app, command, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return json.loads(result.stdout)


def decided(database, run):
    rows = (row for row in stream_reviewed(database, run) if row.decision)
    return {row.exercise.text: row.decision.key or row.decision.ruling for row in rows}


def edit(path, changes):
    """`changes` maps a row and a column's name to what is typed there."""
    if path.suffix == ".csv":
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.reader(file, delimiter=";"))
        for (row, name), value in changes.items():
            rows[row - 1][rows[0].index(name)] = value
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file, delimiter=";").writerows(rows)
        return
    book = openpyxl.load_workbook(path)
    header = [cell.value for cell in book.active[1]]
    for (row, name), value in changes.items():
        book.active.cell(row, header.index(name) + 1).value = value
    book.save(path)


@pytest.fixture(params=["xlsx", "csv"])
def export(request, database, tmp_path):
    def write(run, name="results"):
        export_run(database, run, path := tmp_path / f"{name}.{request.param}")
        return path

    return write


def test_decisions_follow_the_text_and_key_through_versions(on_each_database, database, grade):
    grade()
    made = decide(1, "--sheet", "první", "--key", "12", "--note", "překlep")
    assert (made["corrected_key"], made["note"], made["row"]) == ("12 Kč", "překlep", 2)
    assert made["author"] and made["decided_at"]
    decide(2, "--sheet", "První", "--keep")
    decide(2, "--sheet", "Druhý", "--rewrite")

    moved = {"Vše": [(7, TWO + " ", "a) 12 b) 30"), (8, APPLES, 6), (9, PRICE, "24 Kč")]}
    run = grade(moved)
    prune(database, Retention(time.time() + 1, "builtin"), dry_run=False)
    assert decided(database, run) == {APPLES: "kept", PRICE: "12 Kč"}
    with database.read() as connection:
        view = connection.execute(sa.text("SELECT id, decision FROM results ORDER BY position"))
        assert view.all() == [("7", None), ("8", "kept"), ("9", "corrected")]

    assert decided(database, grade({"Vše": [(8, APPLES.replace("9", "10"), 6)]})) == {}
    assert decided(database, grade(moved, name="another")) == {}


def test_a_decision_is_replaced_and_taken_back(database, grade):
    run = grade({"A": [(1, TWO, "a) 12 b) 31")]})
    assert decide(1, "--accept")["corrected_key"] == "a) 12 b) 30"
    decide(1, "--key", "29")
    assert decided(database, run) == {TWO: "a) 12 b) 29"}
    assert decide(1, "--undo")["decision"] is None
    assert decided(database, run) == {}


def test_equal_texts_with_pictures_are_decided_apart(database, grade):
    run = grade({"A": [(1, PICTURED, 3), (2, PICTURED, 3)]})
    decide(2, "--key", "4")
    assert [bool(row.decision) for row in stream_reviewed(database, run)] == [False, True]
    with database.read() as connection:
        assert connection.scalar(sa.text("SELECT count(decision) FROM results")) == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((1, "--keep"), "Row 2 of sheet První; Row 2 of sheet Druhý. Choose one with --sheet"),
        ((3, "--keep", "--sheet", "První"), "It stands in: Row 4 of sheet Druhý"),
        ((99, "--keep"), "no problem with the id '99'"),
        ((3,), "one of --key"),
        ((3, "--keep", "--undo"), "one of --key"),
        ((1, "--sheet", "První", "--key", "24"), "is '24 Kč' already"),
        ((1, "--sheet", "První", "--key", "nevím"), "cannot be read"),
        ((1, "--sheet", "Druhý", "--accept"), "no other answer"),
    ],
)
def test_an_unclear_request_is_refused_and_stores_nothing(database, grade, arguments, cause):
    run = grade()
    with pytest.raises(SlovkaError, match=cause):
        decide(*arguments)
    assert decided(database, run) == {}


def test_doubtful_rows_are_paged_counted_and_told_from_old_ones(on_each_database, database, grade):
    first = grade()
    decide(2, "--sheet", "První", "--keep")
    pages = [page_doubtful(database, first, Doubts(), offset, 3) for offset in (0, 3)]
    assert [[row.exercise.text for row in page] for page in pages] == [[PRICE, APPLES, TWO], [""]]
    assert [row.is_kept for row in pages[0]] == [False, True, False]
    count = count_doubtful(database, first, Doubts())
    assert (count.total, count.undecided, count.standing) == (4, 3, 3)
    undecided = page_doubtful(database, first, Doubts(only_undecided=True), 1, 1)
    assert [row.exercise.text for row in undecided] == [TWO]

    second = grade({"A": [(1, APPLES, 6), (2, PEARS, 14), (3, PRICE, "25 Kč")]})
    page = review_page(database, second, Doubts(), 0, 10)
    assert [doubt[1:] for doubt in page.doubts] == [("5", False), ("13", True), ("12 Kč", True)]
    assert (page.previous_run, row_at(database, second, 1)) == (first.id, page.doubts[1].row)
    assert count_doubtful(database, second, Doubts(only_new=True)).total == 2


def test_decisions_are_taken_from_whichever_cell_was_typed_into(database, grade, export):
    run = grade()
    path = export(run)
    edit(path, {(2, "slovka_answer"): 16, (3, "decision"): "kept", (4, "Výsledek"): 14})
    edit(path, {(5, "decision"): "corrected", (6, "decision"): "Rewrite"})
    assert len(decide("--from", path)["taken"]) == 5
    expected = {PRICE: "16 Kč", APPLES: "kept", PEARS: "14", TWO: "a) 12 b) 30", "": "rewrite"}
    assert decided(database, run) == expected
    assert decide("--from", path) == {"taken": [], "refused": []}

    again = export(run, "again")
    decide(2, "--sheet", "První", "--key", "5")
    edit(again, {(2, "corrected_key"): "12", (6, "decision"): None})
    decide("--from", again)
    assert decided(database, run) == {PRICE: "12 Kč", APPLES: "5", PEARS: "14", TWO: "a) 12 b) 30"}


def test_rows_that_cannot_be_taken_are_named_and_stop_no_other(database, grade, export):
    path = export(grade())
    edit(path, {(2, "decision"): "kept", (2, "corrected_key"): "12", (3, "decision"): "asi"})
    edit(path, {(4, "decision"): "kept", (5, "decision"): "kept", (6, "decision_note"): "?"})
    run = grade(SHEETS | {"Druhý": [(5, TWO, "a) 12 b) 31"), (1, PEARS, 15), (3, "", 1)]})
    refused = decide("--from", path, code=1)["refused"]
    causes = ["yet corrects", "no decision", "no longer has", "a note"]
    assert [cause in line for cause, line in zip(causes, refused, strict=True)] == [True] * 4
    assert decided(database, run) == {TWO: "kept"}


def test_grading_an_export_warns_of_what_was_typed_into_our_columns(grade, export):
    def notes():
        with open_bank(path, ReadOptions()) as bank:
            list(noting_edits(bank.exercises, bank.columns, bank.notes))
        return [str(note) for note in bank.notes if "decide" in str(note)]

    path = export(grade())
    edit(path, {(2, "Výsledek"): 12})
    assert notes() == []
    edit(path, {(3, "slovka_answer"): 7})
    assert "own columns: 1 (the first: Row 3" in notes()[0]


def test_an_export_of_sheets_whose_ids_restart_grades_again(database, grade, export):
    path = export(grade())
    for name in ("second", "third"):
        run = grade_file(database, path, ANSWERS)
        categories = [row.outcome.category for row in stream_reviewed(database, run)]
        assert len(categories) == 5 and "duplicate_id" not in categories
        path = export(run, name)
    edit(path, {(3, "decision"): "kept"})
    decide("--from", path)
    decide(2, "--sheet", "Druhý", "--rewrite")
    assert decided(database, run) == {APPLES: "kept", TWO: "rewrite"}


def test_a_workbook_names_the_place_and_the_part_and_offers_decisions(database, grade, tmp_path):
    run = grade()
    decide(2, "--sheet", "První", "--keep")
    export_run(database, run, tmp_path / "results.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "results.xlsx").active
    header, *rows = sheet.values
    kept, two = (dict(zip(header, rows[at], strict=True)) for at in (1, 3))
    assert (kept["decision"], sheet["A3"].fill.fill_type) == ("kept", None)
    assert (two["sheet"], two["row"]) == ("Druhý", 3)
    assert two["parts"].splitlines() == [
        "b) Kolik kuliček mají dohromady?",
        "Key: 31",
        "Our answer: 30",
        "Steps: … = 30",
    ]
    [rule] = sheet.data_validations.dataValidation
    assert (rule.formula1, str(rule.sqref)) == ('"corrected,kept,rewrite"', "L2:L6")
    assert sheet["L1"].value == "decision"


def test_marking_uses_a_corrected_key_and_says_so(grade, tmp_path):
    grade({"A": [(1, PRICE, "24 Kč"), (2, APPLES, 6)]})
    decide(1, "--key", "12")
    answers = tmp_path / "class.csv"
    answers.write_text("žák;id;odpověď\nEva;1;12\nIva;1;12 Kč\nOta;1;24\n", encoding="utf-8")
    marked = CliRunner().invoke(app, ["mark", str(answers), "--bank", "bank", "--json"])
    summary = json.loads(marked.stdout)
    assert summary["marks"] == {"right": 2, "wrong": 1}
    assert "corrected key, and not by the one in the bank: 1 (1: 24 Kč → 12 Kč)" in marked.stderr


@pytest.mark.parametrize("name", ["story-question.xlsx", "option-number.xlsx", "second-answer.xml"])
def test_an_export_of_any_layout_holds_only_what_was_typed(database, export, name):
    run = grade_file(database, Path(__file__).parents[1] / "fixtures/cases/banks" / name, {})
    edit(path := export(run), {(3, "decision"): "kept"})
    assert decide("--from", path)["refused"] == []
    assert [row.position for row in stream_reviewed(database, run) if row.decision] == [1]
