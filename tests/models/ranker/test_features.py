import pytest

from slovka_models.parser import load_parser
from slovka_models.reading.amounts import MAX_AMOUNTS
from slovka_models.solvers.ranker.accents import restore_accents
from slovka_models.solvers.ranker.features import describe


def described(text):
    return describe(load_parser().parse([text])[0])


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Denně ujdu 3 km. Kolik ujdu za týden?", [3, 7]),
        ("Z 2 m stuhy ustřihnu 35 cm. Kolik zbude?", [2, 35, 100]),
        ("Kolik nohou má 5 koček a 3 slepice?", [5, 3, 4, 2]),
        ("Na dvoře je 5 koček a 3 slepice. Kolik je tam zvířat?", [5, 3]),
        ("Vyjeli jsme v 8:15 a dojeli v 9:05. Jak dlouho jsme jeli?", [8, 15, 9, 5, 60]),
        ("Ve 3. B je 12 dívek a 9 chlapců. Kolik je tam dětí?", [12, 9]),
        ("Jeden sešit stojí 14 Kč. Kolik stojí 6 sešitů?", [14, 6]),
        ("Mám 8 jablek. Jedno sním. Kolik mi zbude?", [8, 1]),
    ],
)
def test_the_operands_are_the_numbers_that_a_pupil_might_use(text, values):
    assert described(text).values == values


@pytest.mark.parametrize(
    ("comparison", "role"),
    [
        (". Jana má o 3 více.", "by-up"),
        (". Jana má o 3 méně než Petr.", "by-down"),
        (", což je o 3 více než Jana.", "by-down"),
        (". Petr má třikrát méně kuliček než Jana.", "times-up"),
    ],
)
def test_a_comparison_points_from_the_known_amount_to_the_unknown(comparison, role):
    description = described(f"Petr má 12 kuliček{comparison} Kolik kuliček má Jana?")
    assert description.singles[1][0] == role


def test_a_bare_each_is_a_rate_of_the_thing_counted_before():
    boxes, pencils = described("Mám 4 krabice. V každé je 6 tužek. Kolik mám tužek?").operands
    assert pencils.per == boxes.unit


def test_a_text_with_too_many_numbers_is_cut_and_says_so():
    description = described(f"Mám {', '.join(map(str, range(3, 60)))} korun. Kolik mám?")
    assert description.is_cut
    assert len(description.operands) == MAX_AMOUNTS


@pytest.mark.parametrize(
    "text",
    [
        "Mám 12 mrkví a denně sním 3. Jak dlouho mi vydrží? Uveď počet dní.",
        "Zkusili 9 předávek. Kolík upadl při 2. Kolik se jich povedlo?",
        "Mám 4 měšce po 9 mincích. Pomoz mi spočítat všechny mince.",
        "K číslu 40 přičti 8.",
    ],
)
def test_these_ask_exactly_one_thing(text):
    assert len(load_parser().parse([text])[0].questions) == 1


def test_restored_accents_are_read_even_if_the_bare_text_was_read_first():
    [bare] = load_parser().parse(["Petr mel 15 snurek. Kolik jich ma?"])
    assert describe(bare).terms[3].lemma != "snura"
    restored = restore_accents(bare, {"snurek": "šňůrek šňůra NOUN Case=Gen"})
    assert describe(restored).terms[3].lemma == "snura"
