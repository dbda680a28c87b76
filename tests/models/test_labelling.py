import pytest

from slovka.api.training_data import read_training_data
from slovka_core.answers.expressions import render
from slovka_models.labelling import expression_behind
from slovka_models.parser import load_parser
from slovka_producer.readers import ReadOptions


@pytest.mark.parametrize(
    ("text", "key", "expression"),
    [
        ("Ota měl 19 hub a 3 košíky. Snědl 5 hub. Kolik hub má?", 14, "19 - 5"),
        ("Koupil 3 sešity po 14 Kč a pero za 25 Kč. Kolik zaplatil?", 67, "3 * 14 + 25"),
        ("Ota má 17 hub, Iva o 6 více. Kolik mají dohromady?", 40, "17 + 6 + 17"),
        ("Denně přečte 13 stran. Kolik stran přečte za týden?", 91, "13 * 7"),
        ("Ota měl 19 hub a snědl 5. Kolik hub má?", 853, None),
    ],
)
def test_the_plainest_calculation_that_reaches_the_key_is_taken(text, key, expression):
    found = expression_behind(load_parser().parse([text])[0], key)
    assert (found and render(found)) == expression


def test_each_part_is_a_row_with_the_questions_that_it_leans_on(tmp_path):
    story = "Sešit stojí 14 Kč."
    first, second = "Kolik zaplatí za 3 sešity?", "Kolik korun mu vrátí z 50 Kč?"
    bank = tmp_path / "bank.txt"
    lines = [f"{story} {first} {second} | 42 Kč; 8 Kč", "Kolik je 3 + 4? | 7"]
    bank.write_text("\n".join(lines), encoding="utf-8")

    data = read_training_data([bank], ReadOptions(), False, load_parser())

    assert data.sources["bank.txt"] == [
        (f"{story} {first}", "14 * 3"),
        (f"{story} {first} {second}", "50 - 14 * 3"),
    ]
    assert [row.row for row in data.skipped] == [2]
