import pytest
from hypothesis import given
from hypothesis import strategies as st

from slovka_core.parts.splitting import split_exercise

STORY = "Ota má 9 hrušek a Iva 4."


@pytest.mark.parametrize(
    ("text", "questions"),
    [
        ("Kolik mají celkem? Kolikrát víc má Ota?", ["Kolik mají celkem?", "Kolikrát víc má Ota?"]),
        ("a) Kolik má Ota?\nb) Kolik má Iva?", ["Kolik má Ota?", "Kolik má Iva?"]),
        ("1. Kolik má Ota? 2. Kolik má Iva?", ["Kolik má Ota?", "Kolik má Iva?"]),
        (
            "Kolik mají? ____ hrušek\nO kolik má Ota víc? ____ ks",
            ["Kolik mají? ____ hrušek", "O kolik má Ota víc? ____ ks"],
        ),
        ("Urči počet hrušek a jejich cenu.", ["Urči počet hrušek.", "Urči jejich cenu."]),
        ("Urči Otův náskok. Kolik mají?", ["Urči Otův náskok.", "Kolik mají?"]),
        ("Kolik mají? Vypočítej celou úrodu.", ["Kolik mají?", "Vypočítej celou úrodu."]),
        ("Kolik mají? Spočítej všechny hrušky.", ["Kolik mají?", "Spočítej všechny hrušky."]),
        ("Urči úrodu za 3 dny. Kolik mají?", ["Urči úrodu za 3 dny.", "Kolik mají?"]),
        ("Kdo má víc a o kolik?", ["Kdo má víc?", "O kolik?"]),
        (
            "Kolik sní a kolik zbude, když sní 3?",
            ["Kolik sní, když sní 3?", "Kolik zbude, když sní 3?"],
        ),
        ("Urči jejich součet a rozdíl.", ["Urči jejich součet.", "Urči jejich rozdíl."]),
        ("Kolik zbude a) Otovi, b) Ivě?", ["Kolik zbude Otovi?", "Kolik zbude Ivě?"]),
        ("Stačí to pro 12 dětí? Kolik zbude?", ["Stačí to pro 12 dětí?", "Kolik zbude?"]),
    ],
)
def test_each_question_is_a_part_with_the_story(text, questions):
    parts = split_exercise(f"{STORY} {text}")
    assert [(part.story, part.question) for part in parts] == [(STORY, q) for q in questions]
    assert parts[1].previous is parts[0]


@pytest.mark.parametrize(
    "text",
    [
        f"{STORY} Kolik mají? Vypočítej to zpaměti.",
        f"{STORY} Kolik mají? Vypočítej a zapiš odpověď.",
        f"{STORY} Kolik mají? Spočítej na prstech.",
        f"{STORY} Kolik mají? Vypočítej všechny příklady.",
        f"Vypočítej celou úrodu. {STORY} Kolik mají?",
        f"Pracovní list. Vypočítej slovní úlohu. {STORY} Kolik mají?",
    ],
)
def test_an_order_that_names_nothing_more_to_find_is_no_part(text):
    assert len(split_exercise(text)) == 1


@pytest.mark.parametrize(
    ("text", "questions"),
    [
        (f"Kolik mají? {STORY} Urči počet hrušek.", ["Urči počet hrušek."]),
        (f"Kolik natrhali, nevíme. {STORY} Kolik mají?", ["Kolik mají?"]),
        (f"Kolik nohou má pes? {STORY} Kolik mají?", ["Kolik nohou má pes?", "Kolik mají?"]),
    ],
)
def test_a_question_that_only_heads_the_story_is_no_part(text, questions):
    assert [part.question for part in split_exercise(text)] == questions


def test_times_are_items_unless_a_time_is_asked_for():
    items = "a) 5:40 b) 11:15"
    assert len(split_exercise(f"Kolik minut chybí do celé hodiny? {items}")) == 2
    assert split_exercise(f"V kolik hodin je poledne blíž? {items}")[0].options


def test_a_part_is_told_only_what_came_before_it():
    first, second = split_exercise(f"{STORY} Kolik mají? Pak 2 snědli. Kolik jim zbylo?")
    assert (first.story, second.story) == (STORY, f"{STORY} Pak 2 snědli.")


@pytest.mark.parametrize(
    "text",
    [
        f"{STORY} Kolik mají celkem? Dokážeš to spočítat?",
        f"{STORY} Kolík jim spadl. Kolik mají?",
        f"{STORY} Jak jsou bohatí, kolik mají hrušek?",
        "Ve 2. třídě je 20 dětí a ve 3. A o 2 víc. Kolik dětí je ve 3. A?",
        "Sečti čísla 3 a 4. Výsledek vynásob dvěma. Kolik ti vyšlo?",
        "Jsou dvě ceny: a) 3 splátky po 50 Kč. b) 140 Kč hned. Kolik stojí splátky?",
        "Doplň řadu: 2, 4, _, 8, _",
        "Seřaď podle výsledku: 3 + 4, 2 + 9, 1 + 1",
        "Urči neúplný podíl a zbytek: 67 : 9",
        "Vypočítej (4 + 1) · (3 + 2).",
        "Které znaménko chybí? 4 ? 2 = 6",
    ],
)
def test_one_question_stays_whole(text):
    assert [part.text for part in split_exercise(text)] == [text]


@pytest.mark.parametrize(
    "sums",
    ["{}, {}", "{}; {}", "{}\n{}", "<p>{}</p><p>{}</p>", "{}   {}", "{} {}", "a) {} b) {}"],
)
def test_a_row_of_sums_shares_its_instruction(sums):
    parts = split_exercise("Vypočítej: " + sums.format("1 200 : 4 =", "300 + 2,5 ="))
    assert [part.text for part in parts] == ["Vypočítej: 1 200 : 4 =", "Vypočítej: 300 + 2,5 ="]


@pytest.mark.parametrize(
    "options", ["A) 5 B) 13", "a) 5, b) 13", "(A) 5\n(B) 13", "A: 5, B: 13", "Vyber: 5, 13"]
)
def test_options_are_no_parts_and_no_numbers_of_the_story(options):
    [part] = split_exercise(f"{STORY} Kolik mají? {options}")
    assert (part.text, part.options) == (f"{STORY} Kolik mají?", (("A", "5"), ("B", "13")))


@pytest.mark.parametrize(
    "text",
    [
        "Zaokrouhli na desítky: a) 23 b) 65",
        "Zaokrouhli 4 567. a) na desítky b) na stovky",
        "Zvětši o 5. a) 12 b) 30",
        "Kolik je to minut? a) 2 h b) 3 h",
    ],
)
def test_labelled_operands_are_parts(text):
    assert [(part.label, part.options) for part in split_exercise(text)] == [("a", ()), ("b", ())]


@pytest.mark.parametrize(
    "text",
    [
        "Číslo 33 vyděl sedmi. Kolik vyjde a kolik zbude?",
        "Kolik je 47 : 5 a jaký je zbytek?",
        "Kolik desítek a kolik jednotek má číslo 58?",
        "Kolik hodin a kolik minut je 135 minut?",
        "Které číslo následuje? 2, 4, 8, 16, ?",
    ],
)
def test_one_answer_in_pieces_is_one_part(text):
    assert [part.text for part in split_exercise(text)] == [text]


PIECES = (
    "a) b) A: B: 1. 2. Kolik kdo a o , ; : ? . = + _ 3 12 Urči obvod obsah Vyber Ota ( )".split()
)


@given(st.lists(st.sampled_from([*PIECES, "\n"]), max_size=25).map(" ".join) | st.text())
def test_any_text_has_a_part(text):
    assert split_exercise(text)
