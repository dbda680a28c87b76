import csv
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slovka_core.answers.comparing import Likeness, compare
from slovka_core.answers.kinds import Division, Quantity, number_of
from slovka_core.answers.lining_up import line_up
from slovka_core.answers.reading import read_answer
from slovka_core.answers.reading.glance import glance
from slovka_core.errors import UnreadableError
from slovka_core.grading.validation import asked_in
from slovka_core.numbers import write_number

TEXT = "Ve 3. A je 11 dívek a 13 chlapců. Za 5 dní jedou na výlet. Kolik je tam žáků?"
TWO = "Eva má 6 jablek a Jan o 3 více. Kolik jablek má Jan? Kolik mají dohromady?"
LEFT = "Rozděl 23 bonbonů mezi 5 dětí. Kolik dostane každé a kolik zbude?"
WHO = "Jitka měří 128 cm, Nela 133 cm. Kdo je vyšší a o kolik?"
ENOUGH = "Ivo má 12 Kč. Stačí mu to na 13 rohlíků po koruně?"
seeded = settings(derandomize=True, max_examples=500, deadline=None)


def piece(written, text=TEXT, tolerance=""):
    [found] = line_up(written, asked_in(text), tolerance)
    return found


def spelled(written, text):
    return [piece and str(piece.answer) for piece in line_up(written, asked_in(text))]


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("12", 12),
        (" 12 ", 12),
        ("12,0", 12),
        ("12.0", 12),
        ("12 Kč", 12),
        ("12,- Kč", 12),
        ("1 200", 1200),
        ("1,125", Fraction(9, 8)),
        ("1,2E+03", 1200),
        (",5", Fraction(1, 2)),
        ("−4", -4),
        ("- 4", -4),
        ("dvanáct", 12),
        ("žádný", 0),
        ("o 5", 5),
        ("3krát", 3),
        ("2l", 2),
        ("3 · 4 = 12", 12),
        ("12 = 3 · 4", 12),
        ("x = 12", 12),
        ("24 : 6 = 4", 4),
        ("3 + 4 = 7, 7 · 2 = 14", 14),
        ("3 · 4 = 12, Jana má 12 pastelek.", 12),
        ("2 tis. Kč", 2000),
        ("minus 3", -3),
        ("3 stupně pod nulou", -3),
        ("dvě a půl hodiny", Fraction(5, 2)),
        ("čtyři celé sedm setin", Fraction(407, 100)),
        ("1.200", 1200),
        ("24; zk.: 24 - 11 = 13", 24),
        ("24, protože 5 · 2 = 10", 24),
        ("42 (7 · 6)", 42),
        ("11 + 2 = 13", 2),
        (r"\frac{7}{2}", Fraction(7, 2)),
        ("3/4", Fraction(3, 4)),
        ("1 1/2", Fraction(3, 2)),
        ("12 (dvanáct)", 12),
        ("Jana má 12 pastelek.", 12),
        ("Ve 3. A je 24 žáků.", 24),
        ("Ve 3. A je 13 žáků.", 13),
        ("Jeden sešit stojí 8 Kč.", 8),
        ("Po 5 dnech je zbytek 20 Kč.", 20),
    ],
)
def test_a_key_gives_one_number(written, value):
    assert number_of(piece(written).answer) == value


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        ("11 + 13", "calculation"),
        ("3 x 4", "calculation"),
        ("63/9", "calculation"),
        ("#DIV/0!", "error"),
        ("12.05.2026", "date"),
        ("12. 5.", "date"),
        ("03.IV", "date"),
        ("2026-05-12", "date"),
        ("1O", "mistyped"),
        ("l2", "mistyped"),
        ("1,234.5", "mistyped"),
        ("3/0", "mistyped"),
        ("1" * 19, "digits"),
        ("1e99", "digits"),
        ("1" * 501, "longer"),
    ],
)
def test_a_certain_fault_says_why(written, reason):
    with pytest.raises(UnreadableError, match=reason):
        piece(written)


@pytest.mark.parametrize(
    "written", ["viz učebnice", "?", "5; 7", "5 nebo 7", "a = 2, b = 4", "ne 7"]
)
def test_a_key_that_only_a_teacher_could_use_accuses_no_one(written):
    [asked] = asked_in(TEXT)
    answer = piece(written).answer
    assert answer is None or compare(answer, Quantity(7), asked) is Likeness.NOT_COMPARABLE


@pytest.mark.parametrize("written", ["", "  ", "&nbsp;", "<p></p>"])
def test_a_blank_key_says_nothing_of_any_part(written):
    assert line_up(written, asked_in(TWO)) == [None, None]


@pytest.mark.parametrize(
    "written",
    ["7 (zb. 2)", "7 zb.2", "7 (2)", "zbytek 2, podíl 7", "23 : 3 = 7 (zb. 2)", "7 a 2 zbudou"],
)
def test_a_remainder_is_read_with_its_quotient(written):
    assert piece(written, "Vyděl se zbytkem 23 : 3.").answer == Division(7, 2)


@pytest.mark.parametrize(
    ("written", "text", "expected"),
    [
        ("8.15", "Vyjel v 7:50 a jel 25 minut. Kdy přijel?", "8:15"),
        ("8.15", "Ušel 5 km a 3,15 km. Kolik to je?", "8,15"),
        ("1:30", "Film trvá od 8:00 do 9:30. Jak dlouho trvá?", "90 min"),
        ("1:30", "Běžel 40 s a 50 s. Jak dlouho běžel?", "90 s"),
        ("ve čtvrt na pět odpoledne", "Kdy začne film?", "16:15"),
        ("10, 50 Kč", "Rohlík stojí 3,50 Kč. Kolik stojí tři?", "10,5 Kč"),
        ("10, 50", "Doplň řadu: 2, __, __, 250", "10; 50"),
        ("10 − 7 = 3", "10 − ___ = 3", "7"),
        ("40 − 20 + 5 = 25", "Doplň znaménka: 40 _ 20 _ 5 = 25", "-; +"),
        ("86 > 68", "Porovnej: 68 □ 86", "<"),
        ("700 + 30 + 6", "Rozlož číslo 736.", "700 + 30 + 6"),
        ("Správně je b.", "Kolik je 6 · 7? A) 36 B) 42", "B) 42"),
        ("B) 36", "Kolik je 6 · 7? A) 36 B) 42", "None"),
        ("Ne, chybí mu 1 Kč.", ENOUGH, "ne"),
        ("Peníze mu stačí.", ENOUGH, "ano"),
        ("Nestačí, je třeba 13 Kč.", ENOUGH, "ne"),
        ("49 = XLIX", "Zapiš římsky 49.", "XLIX"),
    ],
)
def test_the_question_settles_the_reading(written, text, expected):
    assert spelled(written, text) == [expected]


@pytest.mark.parametrize(
    "written",
    [
        "9; 15",
        "9, 15",
        "9,15",
        "9 a 15",
        "9\n15",
        "a) 9 b) 15",
        "b) 15, a) 9",
        "1. 9 jablek 2. 15 jablek",
        "Jan má 9 jablek. Dohromady mají 15.",
        "Dohromady 15, Jan 9",
        "6 + 3 = 9, 6 + 9 = 15",
        "6 + 3 = 9 (zk. 9 - 3 = 6); 15",
        "part 1: 9; part 2: 15",
    ],
)
def test_a_key_is_cut_into_a_piece_for_each_part(written):
    assert spelled(written, TWO) == ["9", "15"]


@pytest.mark.parametrize(
    ("written", "text", "expected"),
    [
        ("4 (zb. 3)", LEFT, ["4", "3"]),
        ("23 : 5 = 4 (zb. 3); 4 bonbony, zbudou 3", LEFT, ["4", "3"]),
        ("Nela, o 5", WHO, ["Nela", "o 5"]),
        ("Nela", WHO, ["Nela", None]),
        ("3 týdny a 4 dny", "Kolik týdnů je 25 dní? Kolik dní zbude?", ["3 týdny", "4 dny"]),
        ("b) 15", "a) 4 + 5 b) 7 + 8", [None, "15"]),
        ("a) 2, 4 b) 9", "a) Doplň řadu: 0, _, _, 6. b) Kolik je 4 + 5?", ["2; 4", "9"]),
        ("15", TWO, ["None", "None"]),
        ("3, 9, 15", TWO, ["None", "None"]),
    ],
)
def test_pieces_go_to_the_parts_that_they_speak_of(written, text, expected):
    assert spelled(written, text) == expected


@pytest.mark.parametrize(
    ("written", "false"),
    [
        ("14 + 6 = 8", "14 + 6 = 8"),
        ("3 · 4 = 12, 12 + 5 = 18 aut", "12 + 5 = 18"),
        ("5 aut + 3 auta = 9 aut", "5 aut + 3 auta = 9"),
        ("5 + 3 = 8 - 2 = 6", ""),
        ("10 : 3 = 3,33", ""),
        ("50 : 6 = 9 autobusů", ""),
        ("23 : 5 = 4 (zb. 3)", ""),
        ("25 · 48 cm = 12 m", ""),
        ("2 m - 50 cm = 150 cm", ""),
        ("800 - 20 % = 640", ""),
        ("x + 2 · 3 = 10, x = 4", ""),
        ("68 // 15 + 1 = 5", ""),
        ("68 % 15 + 1 = 9", ""),
    ],
)
def test_only_working_that_is_certainly_false_is_accused(written, false):
    assert piece(written).false_equation == false


@pytest.mark.parametrize(
    ("written", "tolerance"),
    [
        ("10", "0,5"),
        ("10", "±0.5"),
        ("10", "5 %"),
        ("10 ± 0,5", ""),
        ("10 +- 0,5", ""),
        ("10 m", "50 cm"),
        ("10 m ± 50 cm", ""),
        ("10 ± 0,5 m", ""),
    ],
)
def test_a_tolerance_is_inclusive(written, tolerance):
    text = "Jak dlouhý je plot?"
    key, [asked] = piece(written, text, tolerance), asked_in(text)
    values = Fraction(21, 2), Fraction(19, 2), Fraction(1051, 100)
    found = [compare(key.answer, Quantity(value), asked, key.tolerance) for value in values]
    assert found == [Likeness.SAME, Likeness.SAME, Likeness.VALUE]


def test_a_tolerance_must_be_a_number():
    with pytest.raises(UnreadableError, match="tolerance"):
        piece("10", tolerance="malá")


def test_a_spreadsheets_rounding_of_a_third_is_a_third():
    key = piece("0,333333")
    assert abs(key.answer.value - Fraction(1, 3)) <= key.tolerance


@seeded
@given(
    st.fractions(-(10**6), 10**6, max_denominator=40),
    st.sampled_from(["{}", "{} Kč", "x = {}", "3 · 4 = {}", "Výsledek je {} metrů."]),
)
def test_any_number_that_we_write_is_read_back(value, form):
    assert piece(form.format(write_number(value))).answer.value == value


@seeded
@given(st.integers(14, 10**6))
def test_the_new_number_of_a_sentence_is_its_key(value):
    assert piece(f"Za 5 dní ušlo 11 dívek ze 3. A celkem {value} km.").answer.value == value


WORDS = "Je jich zbylo o než více přes ne Nezbylo pět sto tis krát Kč m s h let nebo zk pod"
WORDS += " minus ano žádný"
words = st.lists(st.sampled_from(WORDS.split()), max_size=2)
numbers = st.sampled_from(["0", "2", "11", "13", "24", "500"])
sentences = st.builds(lambda a, n, b: " ".join([*a, n, *b[:1]]), words, numbers, words)
equations = st.builds("{} {} {} = {}".format, numbers, st.sampled_from("+-·*:/"), numbers, numbers)


@seeded
@given(sentences | equations, st.sampled_from([TEXT, "Kolik je 11 + __ = 24?"]))
def test_a_glance_reads_what_the_full_reader_does(written, text):
    [asked] = asked_in(text)
    if seen := glance(written, asked):
        assert seen == read_answer(written + " ", asked)


FRAGMENTS = [
    *"0123456789 ,.:;/-+=<>e%±()#_\n²",
    *"12| 345|8:15| zb. | m | cm| h | Kč|půl | a |sto |oba|tis.|a) |b) ".split("|"),
    *"o |ne|Nela|XI|zk.|krát| z |٣".split("|"),
]
QUESTIONS = [
    TEXT,
    TWO,
    LEFT,
    WHO,
    ENOUGH,
    "Kdy?",
    "Seřaď 3, 1.",
    "Porovnej 3 _ 4",
    "Rozlož 12.",
    "Napiš slovy 5.",
]
QUESTIONS += ["Kolik je 6 · 7? A) 36 B) 42", "Vyděl se zbytkem 9 : 2.", "3 + _ = 5", "Kdo má víc?"]
garbage = st.text(max_size=12) | st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join)


@settings(seeded, max_examples=2000)
@given(garbage, garbage, st.sampled_from(QUESTIONS), st.sampled_from(["", "", "5 %", ","]))
def test_any_text_is_read_and_compared_or_refused_with_its_own_error(key, answer, text, tolerance):
    asked = asked_in(text)
    with suppress(UnreadableError):
        for one, own in zip(asked, line_up(key, asked, tolerance), strict=True):
            if own and own.answer and own.false_equation is not None:
                known = one.given(own.answer)
                compare(own.answer, read_answer(answer, known), known, own.tolerance)


def test_nearly_every_key_of_the_corpus_is_read_and_differs_from_its_wrong_key():
    rows = told_apart = 0
    for path in (Path(__file__).parents[3] / "models/corpus/forms/build").glob("*.csv"):
        for row in csv.DictReader(path.read_text("utf-8").splitlines(keepends=True)):
            asked = asked_in(row["text"])
            keys = line_up(row["key"], asked)
            assert not any(key and key.false_equation for key in keys), row["id"]
            rows += 1
            with suppress(UnreadableError):
                told_apart += any(
                    key
                    and wrong
                    and key.answer
                    and wrong.answer
                    and compare(key.answer, wrong.answer, one.given(key.answer)).differs
                    for key, wrong, one in zip(
                        keys, line_up(row["wrong_key"], asked), asked, strict=True
                    )
                )
    assert told_apart / rows > 0.96
