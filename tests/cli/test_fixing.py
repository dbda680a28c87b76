import json
from pathlib import Path

import openpyxl
import pytest
from typer.testing import CliRunner

from slovka.api.deciding import Address, Intent, decide, find_bank, find_row
from slovka.api.fixing import fix_file
from slovka.cli import app
from slovka_core.decisions.decision import Ruling
from slovka_core.errors import SlovkaError
from slovka_core.settings import load_settings
from slovka_db.database import open_database
from slovka_producer.readers import ReadOptions
from tests.support.graded import grade_file

PRICE = "Sešit stojí 4 Kč. Kolik korun stojí 3 sešity?"
APPLES = "Ota měl 9 jablek. 4 jablka snědl. Kolik jablek mu zbylo?"
PEARS = "Eva má 6 hrušek. Iva má 7 hrušek. Kolik hrušek mají dohromady?"
BANK = f"id;text;answer\n1;{PRICE};7 Kč\n2;{APPLES};13\n3;{PEARS};1\n"


@pytest.fixture
def database():
    with open_database(load_settings()) as opened:
        yield opened


def correct(database, keys):
    version = find_bank(database, "bank")
    for id_, key in keys.items():
        row = find_row(database, version, Address(id_))
        decide(database, version.id, row, Intent(Ruling.CORRECTED, key))


@pytest.fixture
def bank(database, tmp_path):
    path = tmp_path / "bank.csv"
    path.write_text(BANK, encoding="utf-8")
    grade_file(database, path, {})
    correct(database, {"1": "12", "2": "5", "3": "13"})
    return path


def fix(database, source, target):
    return fix_file(database, source, target, "bank", ReadOptions())


def test_from_a_suspect_key_to_a_corrected_workbook(slovka, tmp_path):
    book = openpyxl.Workbook()
    for row in [("id", "text", "answer"), (1, PRICE, "7 Kč"), (2, APPLES, 13), (3, PEARS, 13)]:
        book.active.append(row)
    book.save(bank := tmp_path / "bank.xlsx")
    assert slovka.json("grade", bank, "--strict", code=1)["verdicts"]["key_suspect"] == 2
    slovka.run("decide", "bank", 1, "--key", 12)
    slovka.run("decide", "bank", 2, "--keep")

    fixed = tmp_path / "fixed.xlsx"
    assert "id 1: 7 Kč → 12 Kč" in slovka.run("fix", bank, "--out", fixed).stdout
    results = tmp_path / "results.jsonl"
    summary = slovka.json("grade", fixed, "--name", "bank", "--strict", "--out", results)
    assert summary["decisions"] == {"kept": 1}
    rows = map(json.loads, results.read_text("utf-8").splitlines())
    assert [(row["key_text"], row["verdict"], row["decision"]) for row in rows] == [
        ("12 Kč", "agrees", None),
        ("13", "key_suspect", "kept"),
        ("13", "agrees", None),
    ]


def test_a_moved_row_is_corrected_and_a_changed_one_left_and_named(bank, tmp_path):
    edited = f"id;text;answer\n2;{APPLES};4\n9;{PRICE};7 Kč\n"
    bank.write_text(edited, encoding="utf-8")
    result = CliRunner().invoke(
        app, ["fix", str(bank), "--out", str(tmp_path / "new.csv"), "--json"]
    )
    assert result.exit_code == 1
    assert (tmp_path / "new.csv").read_text("utf-8") == edited.replace("7 Kč", "12 Kč")
    assert [(row["id"], row["detail"]) for row in json.loads(result.stdout)["left"]] == [
        ("2", "The row has changed since the decision."),
        ("3", "The row is no longer in the file."),
    ]


def test_corrections_made_already_or_lapsed_long_ago_are_not_named(database, bank, tmp_path):
    fix(database, bank, tmp_path / "new.csv")
    assert fix(database, tmp_path / "new.csv", tmp_path / "newer.csv")[1:3] == ([], [])
    for key, named in ((2, 3), (3, 0)):
        bank.write_text(f"id;text;answer\n1;Kolik je 1 + 1?;{key}\n", encoding="utf-8")
        grade_file(database, bank, {})
        assert len(fix(database, bank, tmp_path / f"{key}.csv").left) == named


def test_only_an_unedited_corrected_file_is_replaced(database, bank, tmp_path):
    target = tmp_path / "new.csv"
    fix(database, bank, target)
    correct(database, {"3": "14"})
    fix(database, bank, target)
    assert target.read_text("utf-8").endswith(";14\n")
    target.write_text("moje práce", encoding="utf-8")
    (tmp_path / "link.csv").symlink_to(bank)
    refusals = {"new.csv": "exists already", "link.csv": "the original", "new.xlsx": r"with \.csv"}
    for name, cause in refusals.items():
        with pytest.raises(SlovkaError, match=cause):
            fix(database, bank, tmp_path / name)
    assert (bank.read_text("utf-8"), target.read_text("utf-8")) == (BANK, "moje práce")


def test_one_file_of_a_folder_is_fixed_under_the_banks_name(database, tmp_path):
    (folder := tmp_path / "bank").mkdir()
    for name, id_ in (("a.csv", 1), ("b.csv", 2)):
        (folder / name).write_text(f"id;text;answer\n{id_};[obrázek] Kolik je koček?;3\n", "utf-8")
    grade_file(database, folder, {})
    correct(database, {"1": "4", "2": "5"})
    fixed = fix(database, folder / "b.csv", tmp_path / "b.csv")
    assert ([one.key for one in fixed.changed], fixed.left) == (["5"], [])


def test_a_format_that_cannot_be_written_gets_the_list_of_corrections(database, tmp_path):
    [source] = (Path(__file__).parents[1] / "fixtures").rglob("word-table.docx")
    grade_file(database, source, {})
    correct(database, {"1": "999"})
    target = tmp_path / "new.docx"
    result = CliRunner().invoke(app, ["fix", str(source), "--name", "bank", "--out", str(target)])
    assert "cannot write DOCX" in str(result.exception)
    assert "999" in result.stdout
    assert not target.exists()
