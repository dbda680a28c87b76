import pytest

from slovka_core.answers.comparing import compare
from slovka_core.answers.reading import read_answer
from slovka_core.grading.validation import asked_in

RIBBON = "Stuha měřila 250 cm. Ustřihli jsme 50 cm. Kolik centimetrů měří teď?"
MIXED = "Stuha měřila 3 m. Ustřihli jsme 50 cm. Jak je dlouhá teď?"
MARBLES = "Karel měl 12 kuliček a 5 prohrál. Kolik kuliček mu zbylo?"
MORE = "Věra má 18 Kč a Ota 12 Kč. O kolik korun má Věra více?"
WHEN = "Jsou 3 hodiny. Kolik hodin bude za 2 hodiny?"
BOXES = "Do krabice se vejde 6 vajec. Kolik krabic naplní 40 vajec?"
DIVIDE = "Vyděl se zbytkem 40 : 6."
WHO = "Marek má 14 kuliček, Lenka 11 a Olga 9. Kdo má nejvíc?"
SHELF = "Na horní polici je 16 knih, na dolní polici 20. Kde je více knih?"
CHOICE = "Jak dlouhá je stuha? A) 20 cm B) 200 cm C) jinak"
PRODUCT = "Který součin je větší, 48 × 52, nebo 50 × 50?"


@pytest.mark.parametrize(
    ("text", "one", "other", "likeness"),
    [
        (RIBBON, "2 m", "200", "same"),
        (RIBBON, "2 m", "2", "unit"),
        (RIBBON, "200 cm", "200 g", "unit"),
        (RIBBON, "3 m 40 cm", "3,4 m", "same"),
        (RIBBON, "3 m 40 cm", "3,4", "value"),
        (MIXED, "2,5 m", "250", "same"),
        (MIXED, "2,5 m", "2500", "value"),
        ("Kolik to váží?", "2 kg", "2000", "not_comparable"),
        ("Jak dlouho?", "1 rok", "365 dní", "not_comparable"),
        (MARBLES, "7", "7 kg", "unit"),
        (MARBLES, "7", "7krát", "value"),
        (MARBLES, "7", "více než 7", "value"),
        (MORE, "6", "Ota má o 6 Kč méně.", "same"),
        (MORE, "o 6", "Věra má o 6 Kč méně.", "value"),
        (MORE, "6", "6krát", "value"),
        ("Jaká část dětí plave?", "3/4", "75 %", "same"),
        ("Kolik procent dětí plave?", "75", "75 %", "same"),
        (WHEN, "5:00", "5 h", "same"),
        (WHEN, "17:00", "v 5 hodin", "same"),
        (WHEN, "17:00", "5:00", "value"),
        (WHEN, "17:30", "půl šesté ráno", "value"),
        (WHEN, "6:40", "400", "value"),
        (BOXES, "6 (zb. 4)", "6", "same"),
        (BOXES, "6 (zb. 4)", "7", "not_comparable"),
        (DIVIDE, "6 (zb. 4)", "6", "remainder"),
        (DIVIDE, "6 (zb. 4)", "6 (zb. 3)", "remainder"),
        ("Jaký zbytek dá 40 : 6?", "6 (zb. 4)", "4", "same"),
        (WHO, "Marek", "Markovi", "same"),
        (WHO, "Lenka", "Nejvíc dali Lence.", "same"),
        (WHO, "Marek", "Marek má víc než Olga.", "same"),
        (WHO, "Marek", "Olze", "value"),
        (WHO, "Marek", "všichni stejně", "value"),
        (WHO, "Marek", "Marek a Olga", "not_comparable"),
        (WHO, "Marek", "Olga má nejméně.", "not_comparable"),
        (WHO, "Marek", "ten kluk", "not_comparable"),
        ("Petr má 4 a Petra 5. Kdo má víc?", "Petra", "Petr", "value"),
        (SHELF, "dolní", "na dolní polici", "same"),
        (SHELF, "na horní polici", "na dolní polici", "value"),
        ("Který den bude zítra?", "středa", "ve středu", "same"),
        ("Který den bude zítra?", "středa", "v úterý", "value"),
        (CHOICE, "b", "2 m", "same"),
        (CHOICE, "A", "2 m", "value"),
        (CHOICE, "C", "2 m", "value"),
        (CHOICE, "C", "5 m", "not_comparable"),
        (PRODUCT, "50 × 50", "50 · 50 = 2 500", "same"),
        (PRODUCT, "50 × 50", "2500", "same"),
        (PRODUCT, "50 × 50", "48 × 52", "value"),
        ("Rozlož číslo 58.", "50 + 8", "5 desítek, 8 jednotek", "same"),
        ("Seřaď 3, 1, 2.", "1 < 2 < 3", "1, 2, 3", "same"),
        ("Seřaď 3, 1, 2.", "1, 2, 3", "1, 2, 4", "item"),
        ("Seřaď 3, 1, 2.", "1, 2, 3", "3, 2, 1", "value"),
        ("Vypiš dělitele čísla 4.", "1, 2, 4", "4, 2, 1", "same"),
        ("Doplň řadu: 1, 2, …", "3, 4", "3, 4, 5", "not_comparable"),
        ("4 075 g = __ kg __ g", "4 kg 75 g", "4; 75", "same"),
        ("Zapiš římsky 4.", "IV", "IIII", "value"),
        ("Napiš slovy 21.", "dvacet jedna", "jednadvacet", "same"),
        ("Napiš slovy 21.", "dvacet jedna", "21", "not_comparable"),
        ("Porovnej 18 _ 13", ">", "18 > 13", "same"),
    ],
)
def test_two_answers_compare_as_a_teacher_would_compare_them(text, one, other, likeness):
    [asked] = asked_in(text)
    answers = read_answer(one, asked), read_answer(other, asked)
    assert compare(*answers, asked) == compare(*reversed(answers), asked) == likeness
