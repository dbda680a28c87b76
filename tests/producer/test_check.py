import json

import pytest
import typer
from typer.testing import CliRunner

from slovka.commands.check import check

BANK = """id;obsah;klíč;výraz
a;Má 4 a 3. Kolik?;7;4 + 3
a;Má 5 a 3. Kolik?;8;
b;1) MÁ 4 A 3. KOLIK?;9;
c;Má 5 a 3. Kolik?;osm;
d;[red]\x1b[2JMá 6 a 3. Kolik?;8;6 + 3
e;Šárka má 7 a 3. Kolik?;;
"""


@pytest.fixture
def run(tmp_path):
    app = typer.Typer()
    app.command()(check)

    def run(content, *options):
        path = tmp_path / "bank.csv"
        path.write_text(content, encoding="cp1250")
        return CliRunner().invoke(app, [str(path), "--text-column", "obsah", *options])

    return run


def test_json_tells_how_the_file_was_read_and_lists_its_faults(run, tmp_path):
    result = run(BANK, "--json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["total"], found["with_key"], found["invalid"]) == (0, 6, 5, 3)
    assert found["understood"].items() >= {("encoding", "windows-1250"), ("key column", "klíč")}
    assert [(fault["row"], fault["category"], fault["detail"]) for fault in found["faults"]] == [
        (3, "duplicate_id", "Row 2 has the same id."),
        (4, "duplicate_conflicting_key", "Row 2 has the same text with another key."),
        (6, "key_contradicts_expression", "The expression gives 9."),
    ]
    assert not (tmp_path / "home").exists()


def test_a_users_text_cannot_style_or_clear_the_terminal(run):
    assert r"[red]\x1b[2JMá 6 a 3" in run(BANK).stdout


def test_a_long_list_of_faults_is_cut_unless_all_are_asked_for(run):
    content = "obsah;klíč\n" + ";1\n" * 25
    assert "and 5 more" in run(content).stdout
    assert "Row 26, empty_text" in run(content, "--all").stdout


@pytest.mark.parametrize(("lines", "exit_code"), [(1, 1), (2, 0), (3, 1)])
def test_strict_fails_on_a_faulty_row_and_on_no_rows(run, lines, exit_code):
    result = run("\n".join(BANK.splitlines()[:lines]), "--strict")
    assert result.exit_code == exit_code
    assert f"Problems: {lines - 1}." in result.stdout
