from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slovka_core.answers.expressions import Operation
from slovka_core.answers.keys import Key, UnreadableKeyError, read_key
from slovka_core.answers.numbers import write_number

TEXT = "Ve 3. A je 11 dívek a 13 chlapců. Za 5 dní jedou na výlet. Kolik je tam žáků?"
FRAGMENTS = [*"0123456789 ,.:/-+=e%±(#", " zb. ", " m ", " cm", " h ", "půl", " a ", "sto", "oba"]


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
    assert read_key(written, TEXT) == Key(value)


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        ("viz učebnice", "no number"),
        ("?", "no number"),
        ("Má 7 jablek a 8 hrušek.", "several"),
        ("5; 7", "several"),
        ("5 a 7", "several"),
        ("5 nebo 7", "several"),
        ("a = 2, b = 4", "several"),
        ("11 + 13", "calculation"),
        ("3 x 4", "calculation"),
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
def test_a_key_that_is_not_one_number_says_why(written, reason):
    with pytest.raises(UnreadableKeyError, match=reason):
        read_key(written, TEXT)


@pytest.mark.parametrize("written", ["", "  ", "&nbsp;", "<p></p>"])
def test_a_blank_key_is_no_key(written):
    assert read_key(written) is None


@pytest.mark.parametrize(
    "written",
    ["7 (zb. 2)", "7 zb.2", "7, zbytek 2", "23 : 3 = 7 (zb. 2)", "7 týmů a zbytek je 2"],
)
def test_a_remainder_must_match_too(written):
    key = read_key(written)
    assert key == Key(7, remainder=2)
    assert key.accepts(Operation("//", 23, 3))
    assert not key.accepts(Operation("//", 22, 3))


@pytest.mark.parametrize(
    ("written", "tolerance"),
    [("10", "0,5"), ("10", "±0.5"), ("10", "5 %"), ("10 ± 0,5", ""), ("10 +- 0,5", "")],
)
def test_a_tolerance_is_inclusive(written, tolerance):
    key = read_key(written, tolerance=tolerance)
    assert key.accepts_value(Fraction(21, 2))
    assert key.accepts_value(Fraction(19, 2))
    assert not key.accepts_value(Fraction(1051, 100))


def test_a_tolerance_must_be_a_number():
    with pytest.raises(UnreadableKeyError, match="tolerance"):
        read_key("10", tolerance="malá")


@pytest.mark.parametrize(
    ("written", "readings"),
    [
        ("3 m 40 cm", [340, Fraction(17, 5)]),
        ("1:30", [90, Fraction(3, 2)]),
        ("1.200", [1200, Fraction(6, 5)]),
        ("0,333333333333333", [Fraction(1, 3)]),
    ],
)
def test_a_key_with_two_fair_readings_accepts_both(written, readings):
    assert all(map(read_key(written).accepts_value, readings))


@given(
    st.fractions(-(10**6), 10**6, max_denominator=40),
    st.sampled_from(["{}", "{} Kč", "x = {}", "3 · 4 = {}", "Výsledek je {} metrů."]),
)
def test_any_answer_that_we_write_is_read_back(value, form):
    assert read_key(form.format(write_number(value)), TEXT).value == value


@given(st.integers(14, 10**6))
def test_the_new_number_of_a_sentence_is_its_key(value):
    assert read_key(f"Za 5 dní ušlo 11 dívek ze 3. A celkem {value} km.", TEXT).value == value


@given(st.text() | st.lists(st.sampled_from(FRAGMENTS), max_size=20).map("".join), st.text("01,%"))
def test_any_key_is_read_or_refused_with_its_own_error(written, tolerance):
    with suppress(UnreadableKeyError):
        key = read_key(written, TEXT, tolerance)
        assert key is None or key.accepts_value(key.value)
