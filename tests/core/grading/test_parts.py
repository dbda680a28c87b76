import pytest

from slovka_core.grading.packing import pack_solved, unpack_solved
from slovka_models.pipeline.routing import parts_of
from tests.support.grading import graded, solved

PEARS = "Eva má 6 hrušek a Iva 7 hrušek. Kolik hrušek mají dohromady? O kolik hrušek má Iva více?"
RIDDLE = "a) 3 + 4 b) Nakresli domeček."


@pytest.mark.parametrize("key", ["13; 1", "a) 13 b) 1", "13 hrušek, o 1", "Mají 13. Má o 1 víc."])
def test_a_row_agrees_when_every_part_does(key):
    outcome = graded(PEARS, key)
    assert (outcome.verdict, outcome.form, outcome.key, outcome.answer) == (
        "agrees",
        "several",
        13,
        13,
    )
    assert [(part.key, part.answer) for part in outcome.parts] == [(13, 13), (1, 1)]


def test_one_wrong_part_makes_the_key_suspect_and_is_named():
    outcome = graded("Vypočítej: 3 + 4, 9 - 2, 6 · 7", "7; 7; 24")
    assert (outcome.verdict, outcome.suspicion) == ("key_suspect", 1)
    assert [part.verdict for part in outcome.parts] == ["agrees", "agrees", "key_suspect"]
    assert [part.predictions["exact"].right for part in outcome.parts] == [True, True, False]
    assert outcome.predictions["exact"].right is False


@pytest.mark.parametrize(
    ("text", "key", "category"),
    [
        (PEARS, "13", "key_not_understood"),
        (RIDDLE, "a) 7 b) 1", "no_numbers"),
        ("Kolik je 2 + 3?", "viz příloha", "key_not_understood"),
        ("Eva má 5 Kč. [obrázek] Kolik Kč jí chybí?", "4", "needs_picture"),
        ("Eva má 6 hrušek a 2 snědla. Kolik jich má? A) 1 B) 11", "A", "no_option_fits"),
        (
            "Míč stojí 40 Kč. Eva má 50 Kč. Stačí jí to?",
            "Ano, zbude jí 17 Kč.",
            "key_not_understood",
        ),
    ],
)
def test_what_cannot_be_checked_accuses_no_one(text, key, category):
    outcome = graded(text, key)
    assert (outcome.verdict, outcome.category) == ("unsolved", category)


def test_a_part_that_the_key_leaves_out_does_not_count():
    assert graded(RIDDLE, "a) 7").verdict == "agrees"


def test_number_language_that_is_not_understood_exactly_accuses_no_key():
    assert graded("Kolik desítek má číslo 358?", "35", solvers=["ranker"]).suspicion is None


@pytest.mark.parametrize("text", ["Kolik je 15 - 4?", "1, 2, 4, _"])
def test_story_solvers_never_answer_a_bare_sum(text):
    outcome = graded(text, "11", solvers=["svm", "ranker"])
    assert (outcome.verdict, outcome.category, outcome.answer) == (
        "unsolved",
        "not_understood",
        None,
    )


def test_one_of_several_keys_that_all_count_is_enough():
    assert graded("Kolik je 15 - 4?", "12", other_keys=("11",)).verdict == "agrees"


def test_a_story_picks_its_option_by_letter_or_by_value():
    text = "Eva má 6 hrušek a 2 snědla. Kolik hrušek jí zbylo? A) 8 B) 4 C) 3"
    assert [graded(text, key).verdict for key in ("B", "4", "C")] == [
        "agrees",
        "agrees",
        "key_suspect",
    ]


@pytest.mark.parametrize(
    "text", [PEARS, RIDDLE, "Seřaď vzestupně: 3, 1/3, 2", "Vyděl se zbytkem 38 : 5"]
)
def test_the_cache_gives_back_what_was_solved(text):
    parts = solved(text)
    assert unpack_solved(pack_solved(parts), parts_of(text)) == parts


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Iva rozdělila 24 karet rovným dílem mezi 3 hráče. Každý hráč dostal: A) 6 B) 8", "B"),
        ("Čtverec má stranu 7 cm. Vyber jeho obvod. A) 28 cm B) 49 cm", "A"),
        ("Kolik je 12 · 12? A) 124 B) 142 C) jiný výsledek", "C"),
    ],
)
def test_options_may_finish_a_sentence_or_all_be_wrong(text, key):
    assert graded(text, key).verdict == "agrees"


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Iva bydlí v 9. patře. Ota bydlí o 2 patra výše. Ve kterém patře bydlí Ota?", "11"),
        ("Iva měla 12 hrušek a 5 snědla. Chce vědět, kolik jí zbylo. Pomůžeš jí?", "7"),
        ("Rozděl 23 hrušek rovným dílem mezi 5 dětí. Každé dítě dostane ___ hrušky.", "4"),
        ("Rozděl 23 hrušek rovným dílem mezi 5 dětí. Každé dítě dostane ___ hrušky.", "4 (zb. 3)"),
    ],
)
def test_a_number_may_be_asked_for_in_a_roundabout_way(text, key):
    assert graded(text, key).verdict == "agrees"


def test_one_calculation_for_two_questions_accuses_neither_key():
    outcome = graded(
        "Eva má 6 hrušek a 2 snědla. Kolik hrušek jí zbylo? Kolik hrušek jí zůstalo?", "4; 5"
    )
    assert (outcome.verdict, outcome.answer_text) == ("disagrees", "4; 4")
