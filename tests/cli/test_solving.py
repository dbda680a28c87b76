"""How `slovka solve` writes a problem up."""

import pytest
from typer.testing import CliRunner

from slovka import solve
from slovka.cli import app


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("SLOVKA_HOME", str(tmp_path))


@pytest.mark.parametrize(
    ("text", "area"),
    [
        ("Čtverec má stranu 9 cm. Jaký je jeho obsah?", "81 cm²"),
        ("Čtverec má stranu 9 cm. Kolik cm² má jeho obsah?", "81 cm²"),
        ("Kolik metrů čtverečních má pokoj dlouhý 5 m a široký 4 m?", "20 m²"),
        ("Zahrada má rozměry 20 m a 15 m. Jak velká je zahrada?", "300 m²"),
    ],
)
def test_an_area_is_in_square_units_everywhere(text, area):
    solution = solve(text)
    assert solution.answer_text == area
    assert solution.steps[-1].endswith(area)
    assert solution.reply.endswith(f"{area}.")


def test_a_reply_has_the_unit_that_the_question_implies():
    text = "Hřiště je dlouhé 40 m a jeho šířka je o 15 m menší. Urči šířku hřiště."
    assert solve(text).reply == "Výsledek je 25 m."


def test_each_part_is_shown_under_its_question():
    text = "Ota má 9 hrušek a Iva 4. a) Kolik hrušek mají celkem? b) Kolik má Ota autíček?"
    printed = CliRunner().invoke(app, ["solve", text]).stdout
    pieces = ["a) Kolik hrušek mají", "9 + 4 = 13", "13 hrušek", "b) Kolik má", "(unanswerable)"]
    places = [printed.index(piece) for piece in pieces]
    assert places == sorted(places)
