"""No output replaces a bank or an answer sheet, wherever it lies. An earlier output gives way."""

import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from slovka.cli import app
from slovka_core.errors import SlovkaError

EXAMPLES = Path(__file__).parents[2] / "examples"
MARK = ("mark", EXAMPLES / "class.csv", "--bank", "bank")


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output


def assert_safe(path):
    content = path.read_bytes()
    for command in (("export", 1), (*MARK, "--out"), ("resume", 1, "--out")):
        with pytest.raises(SlovkaError, match="never overwritten"):
            run(*command, path)
    assert path.read_bytes() == content


def test_only_slovkas_own_outputs_are_replaced(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SLOVKA_PROCESSES", "1")
    run("grade", shutil.copy(EXAMPLES / "bank.xlsx", tmp_path), "--solvers", "pattern")

    assert_safe(Path("bank.xlsx").rename("moved.xlsx"))
    for never_read in ("bank.csv", "class.csv"):
        assert_safe(Path(shutil.copy(EXAMPLES / never_read, "theirs.csv")))
    Path("theirs.jsonl").write_text('{"text": "Kolik je 1 + 1?", "answer": 2}\n')
    assert_safe(Path("theirs.jsonl"))
    Path("theirs.html").write_text("<!doctype html>\n<table><tr><td>Kolik je 1 + 1?</table>")
    with pytest.raises(SlovkaError, match="never overwritten"):
        run("report", 1, "theirs.html")

    for _ in range(2):
        for name in ("out.xlsx", "out.csv", "out.jsonl"):
            run(*MARK, "--out", name, "--report", "out.html")
            run("export", 1, name)
        run("report", 1, "out.html")

    run("grade", "out.csv", "--solvers", "pattern")
    assert_safe(Path("out.csv").rename("corrected.csv"))
    run(*MARK, "--out", "marks.csv")
    run("mark", "marks.csv", "--bank", "bank")
    assert_safe(Path("marks.csv").rename("remarked.csv"))


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl"])
def test_an_edited_export_is_not_replaced(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SLOVKA_PROCESSES", "1")
    run("grade", EXAMPLES / "bank.xlsx", "--solvers", "pattern", "--out", name)
    export = Path(name)
    written = export.read_bytes()
    export.write_bytes(written.replace(b"Kolik", b"O kolik", 1))
    assert_safe(export)

    for unedited in (written, b""):
        export.write_bytes(unedited)
        run("export", 1, name)
        assert export.read_bytes() == written
