import csv
import json
import os

import openpyxl
import pytest

from slovka_core.errors import SlovkaError
from slovka_core.exercise import Column, Exercise
from slovka_core.grading.results import Outcome, SolverResult
from slovka_core.grading.verdicts import Category, Verdict
from slovka_producer.readers import ReadOptions, open_bank
from slovka_reports.exports import run as exports
from slovka_reports.exports import workbook
from slovka_reports.exports.run import check_export, export_run

OURS = ["steps", "confidence", "verdict", "category", "detail", "suspicion"]
MORE = "parts decision corrected_key decision_note form file sheet row slovka_seal".split()
AGREES = Outcome(Verdict.AGREES, key=5, answer=5, answer_text="5")
SUSPECT = Outcome(
    Verdict.KEY_SUSPECT,
    Category.KEY_TYPO,
    key=21.5,
    tolerance=0,
    answer=12.5,
    answer_text="12,5",
    expression="20 / 8 + 10",
    steps=["20 : 8 = 2,5", "2,5 + 10 = 12,5"],
    solver="svm",
    confidence=0.9,
    suspicion=0.8,
    expression_type="a / b + c",
    predictions={"svm": SolverResult(12.5, "20 / 8 + 10", 0.7, "key_typo", False)},
)
FORMULAS = ["=1+1", "+1+1", "-1+1", "@SUM(A1)", " =1+1", "\t=1", "{=A1}", "<r><f>1</f>&</r>"]


def rows_with(*texts):
    return [(Exercise(n + 1, str(n), text, "5"), AGREES) for n, text in enumerate(texts, 1)]


@pytest.fixture
def export(database, store_run, tmp_path):
    def write(extension, results, **options):
        path = tmp_path / f"results.{extension}"
        export_run(database, store_run(results, **options), path)
        return path

    return write


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=";"))


def read_workbook(path):
    return [list(row) for row in openpyxl.load_workbook(path).active.values]


def test_json_lines_hold_every_documented_field(export):
    exercise = Exercise(7, "A1", "Text\u2028dál", "21,5", extra={"Téma": "míry"})
    [line] = export("jsonl", [(exercise, SUSPECT)]).read_text("utf-8").splitlines()
    assert json.loads(line) == {
        "id": "A1",
        "file": None,
        "sheet": None,
        "row": 7,
        "text": "Text\u2028dál",
        "key": 21.5,
        "key_text": "21,5",
        "tolerance": 0,
        "answer": 12.5,
        "answer_text": "12,5",
        "expression": "20 / 8 + 10",
        "steps": ["20 : 8 = 2,5", "2,5 + 10 = 12,5"],
        "solver": "svm",
        "confidence": 0.9,
        "verdict": "key_suspect",
        "category": "key_typo",
        "detail": None,
        "suspicion": 0.8,
        "expression_type": "a / b + c",
        "predictions": {
            "svm": {
                "answer": 12.5,
                "expression": "20 / 8 + 10",
                "confidence": 0.7,
                "category": "key_typo",
            }
        },
        "form": None,
        "parts": [],
        "decision": None,
        "corrected_key": None,
        "decision_note": None,
        "extra": {"Téma": "míry"},
    }


def test_rows_not_graded_yet_are_kept_without_a_verdict(export):
    results = [*rows_with("první"), (Exercise(3, "2", "druhá"), None)]
    first, second = map(json.loads, export("jsonl", results).read_text("utf-8").splitlines())
    assert (first["verdict"], second["verdict"], second["text"]) == ("agrees", None, "druhá")
    assert first.keys() == second.keys()
    assert read_csv(export("csv", results))[2][:10] == ["2", "druhá"] + [""] * 8


def test_workbook_has_the_editors_columns_in_their_order_then_ours(export):
    columns = [Column("Téma", "extra"), Column("Výsledek", "key"), Column("Zadání", "text")]
    exercise = Exercise(2, "2", "Text", "21,5", extra={"late": "007", "Téma": "míry"})
    steps = "20 : 8 = 2,5; 2,5 + 10 = 12,5"
    header, row = read_workbook(export("xlsx", [(exercise, SUSPECT)], columns=columns))
    assert header == ["Téma", "Výsledek", "Zadání", "late", "slovka_answer", *OURS, *MORE]
    assert row[:4] == ["míry", 21.5, "Text", "007"]
    assert row[4:11] == [12.5, steps, 0.9, "key_suspect", "key_typo", None, 0.8]


def test_our_columns_are_renamed_only_where_they_clash(export):
    columns = [Column("text", "text"), Column("Category", "extra")]
    header = read_csv(export("csv", rows_with("a"), columns=columns))[0]
    assert header[:7] == ["text", "Category", "answer", *OURS[:3], "slovka_category"]


def test_workbook_is_filtered_frozen_and_coloured_where_work_is_needed(export):
    outcomes = [AGREES, SUSPECT, Outcome(Verdict.INVALID, Category.EMPTY_TEXT)]
    results = [(Exercise(n, str(n), str(n)), outcome) for n, outcome in enumerate(outcomes, 2)]
    sheet = openpyxl.load_workbook(export("xlsx", results)).active
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:S4")
    assert [sheet.cell(row, 2).fill.fill_type for row in (2, 3, 4)] == [None, "solid", "solid"]
    assert sheet["B3"].fill.fgColor.rgb != sheet["B4"].fill.fgColor.rgb


def test_no_workbook_cell_becomes_a_formula_or_a_link(export):
    texts = [*FORMULAS, "https://example.invalid/"]
    columns = [Column("=A1", "text")]
    sheet = openpyxl.load_workbook(export("xlsx", rows_with(*texts), columns=columns)).active
    assert [cell.value for cell in sheet["A"]] == ["=A1", *texts]
    assert {(cell.data_type, cell.hyperlink) for cell in sheet["A"]} == {("s", None)}


def test_csv_is_written_for_czech_excel(export):
    path = export("csv", [(Exercise(2, "1", "a; b", "-21,5"), SUSPECT)])
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    assert '\r\n1;"a; b";-21,5;12,5;' in path.read_bytes().decode()
    assert ";0,9;key_suspect;" in path.read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "field"),
    [
        *((formula, f"'{formula}") for formula in FORMULAS[:6]),
        ("-4", "-4"),
        ("-4,50", "-4,50"),
        ("007", "'007"),
        ("12345678901234567", "'12345678901234567"),
        ("1/3", " 1/3"),
        ("9 - 4", " 9 - 4"),
        ("12.5", " 12.5"),
        ("2024-05-01", "2024-05-01"),
    ],
)
def test_csv_keeps_excel_from_reinterpreting_text(export, text, field):
    assert read_csv(export("csv", rows_with(text)))[1][1] == field


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
@pytest.mark.parametrize("key_columns", [[], [Column("answer", "key")], [Column("Klíč", "key")]])
def test_an_export_can_be_graded_and_exported_again(export, extension, key_columns):
    columns = [Column("id", "id"), Column("text", "text"), Column("výraz", "expression")]
    key = "1/3" if key_columns else ""
    exercise = Exercise(2, "007", "-5 °C,\nřádek\x01", key, "=1 / 3")
    read = read_csv if extension == "csv" else read_workbook
    path = export(extension, [(exercise, SUSPECT)], columns=columns + key_columns)
    header = read(path)[0]
    with open_bank(path, ReadOptions()) as bank:
        [again] = bank.exercises
    assert (again.id, again.text, again.expression_text) == ("007", exercise.text, "=1 / 3")
    assert again.key_text.strip() == key
    rows = read(export(extension, [(again, AGREES)], columns=bank.columns))
    assert rows[0] == header
    assert rows[1][header.index("verdict")] == "agrees"


def test_a_cell_past_excels_limit_says_that_it_was_cut(export):
    cell = read_workbook(export("xlsx", rows_with("🍎" * 20_000)))[1][1]
    assert len(cell.encode("utf-16-le")) <= 2 * workbook.MAX_CELL_LENGTH
    assert cell.endswith("a .jsonl export has all 20000 characters]")


@pytest.mark.parametrize(("count", "sizes"), [(4, [2, 2]), (5, [2, 2, 1])])
def test_rows_past_excels_limit_continue_on_another_sheet(export, monkeypatch, count, sizes):
    monkeypatch.setattr(workbook, "MAX_ROWS", 2)
    book = openpyxl.load_workbook(export("xlsx", rows_with(*"abcde"[:count])))
    ids = [[cell.value for cell in sheet["A"][1:]] for sheet in book]
    assert list(map(len, ids)) == sizes
    assert [id_ for sheet in ids for id_ in sheet] == list(range(1, count + 1))


def test_a_failed_export_leaves_the_old_file_and_no_litter(export, tmp_path, monkeypatch):
    path = export("jsonl", rows_with("stará"))
    before, files = path.read_bytes(), set(tmp_path.iterdir())

    def fill_the_disk(result, decision):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(exports, "result_record", fill_the_disk)
    with pytest.raises(SlovkaError, match="No space left"):
        export("jsonl", rows_with("nová"))
    assert (path.read_bytes(), set(tmp_path.iterdir())) == (before, files)


def test_replacing_a_file_keeps_its_permissions_and_the_link_to_it(export, tmp_path):
    real = tmp_path / "private.csv"
    real.touch(mode=0o600)
    (tmp_path / "results.csv").symlink_to(real)
    assert export("csv", rows_with("a")).is_symlink()
    assert (real.stat().st_mode & 0o777, len(read_csv(real))) == (0o600, 2)


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_the_input_is_never_overwritten(database, store_run, tmp_path, link):
    target = source = tmp_path / "bank.xlsx"
    source.write_text("the bank")
    if link:
        link(source, target := tmp_path / "other.xlsx")
    with pytest.raises(SlovkaError, match="is the input file"):
        export_run(database, store_run(rows_with("a")), target)
    assert source.read_text() == "the bank"


@pytest.mark.parametrize(
    ("name", "message"),
    [("out.xls", r"\.xlsx or"), ("missing/out.csv", "no folder"), ("folder.csv", "not a writable")],
)
def test_a_bad_path_is_refused_before_any_work(tmp_path, name, message):
    (tmp_path / "folder.csv").mkdir()
    with pytest.raises(SlovkaError, match=message):
        check_export(tmp_path / name, None)
