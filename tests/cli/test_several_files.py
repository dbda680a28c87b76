import json

import pytest

BANK = "id;text;key\n1;Ota měl 9 jablek. 4 jablka snědl. Kolik jablek mu zbylo?;5\n"


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "sbírka").mkdir()
    for name, content in {"a.csv": BANK, "b.csv": BANK, "c.xlsx": "PK\x03\x04"}.items():
        (folder / name).write_text(content, encoding="utf-8")
    return folder


def test_several_files_are_graded_as_one_bank_past_an_unreadable_one(slovka, folder, tmp_path):
    result = slovka.run("grade", *sorted(folder.iterdir()), "--out", tmp_path / "out.jsonl")

    rows = map(json.loads, (tmp_path / "out.jsonl").read_bytes().splitlines())
    assert [(row["file"], row["verdict"]) for row in rows] == [
        ("a.csv", "agrees"),
        ("b.csv", "agrees"),
    ]
    assert "Cannot read c.xlsx" in result.stderr


def test_an_unreadable_file_fails_a_strict_check_of_its_folder(slovka, folder):
    found = json.loads(slovka.run("check", folder, "--json", "--strict", code=1).stdout)
    assert [sample["file"] for sample in found["samples"]] == ["a.csv", "b.csv"]


def test_no_file_of_a_graded_folder_is_overwritten(slovka, folder):
    slovka.run("grade", folder, "--out", folder / "b.csv", code=2)
    assert (folder / "b.csv").read_text("utf-8") == BANK
