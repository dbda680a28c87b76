import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slovka_core.czech.text import clean, clean_lines, plain


@pytest.mark.parametrize(
    ("written", "seen"),
    [
        (r"Vypočítej \( 3 \cdot 4 \).", "Vypočítej 3 · 4 ."),
        (r"\frac{7}{2}", "7/2"),
        (r"\(2\dfrac{1}{2}\) kg", "2 1/2 kg"),
        (r"$$\frac{1+2}{3}$$", "(1+2)/3"),
        (r"\(12{,}50\) Kč", "12,50 Kč"),
        ("12{,}50", "12,50"),
        (r"$1\,200 \times 25 %$", "1 200 × 25 %"),
        (r"\(7 &lt; \square\)", "7 < □"),
        (r"\(5\ \text{cm}^{2}\), \(3^\circ C\)", "5 cm2, 3° C"),
        ("Stojí 5 $ a 3 $, tedy $5 a $3.", "Stojí 5 $ a 3 $, tedy $5 a $3."),
        ("<math><mn>2</mn><mfrac>\n<mn>1</mn> <mn>3</mn></mfrac></math>", "2 1/3"),
        ("<math><mn>3</mn><mo>&#215;</mo><msup><mn>4</mn><mn>2</mn></msup></math>", "3 × 4^2"),
        ("<math><semantics><mn>3</mn><annotation>3</annotation></semantics></math>", "3"),
        ("v 8⁴⁵ a v 9<sup>05</sup>", "v 8:45 a v 9:05"),
        ("2<sup>1</sup>/<sub>2</sub> a 3¹⁄₄", "2 1/2 a 3 1/4"),
        ("12⁹⁰ Kč, 3² a 5 m<sup>2</sup>", "12,90 Kč, 3^2 a 5 m2"),
        ("<del>8</del>9 a <s><b>6</b></s>5", "9 a 5"),
        ('4<span style="display: none">0<span>0</span>0</span>2', "42"),
        ("<tr><td>12</td> <td>300</td></tr>", "12; 300"),
        ("<p>Má 12</p><p>jablek.</p>", "Má 12 jablek."),
        ("Doplň <, >, =: 7 < 9 > 2", "Doplň <, >, =: 7 < 9 > 2"),
    ],
)
def test_plain_text_is_what_a_reader_sees(written, seen):
    assert plain(written) == seen


@pytest.mark.parametrize(
    "written",
    [
        "(2 body) Kolik je 3 + 4?",
        "Úloha 3: [max. 2 b.] Kolik je 3 + 4?",
        "Kolik je 3 + 4? (viz str. 12)",
        "Kolik je 3 + 4? (učebnice s. 12, cv. 3) (1 bod)",
        "(Čas: 3 minuty) 5. Kolik je 3 + 4?",
    ],
)
def test_a_teachers_notes_are_dropped(written):
    assert clean(written) == "Kolik je 3 + 4?"
    assert clean_lines(written) == ["Kolik je 3 + 4?"]


@pytest.mark.parametrize(
    "text",
    ["Trefil střed (5 bodů) a okraj (2 body).", "Rodina (s 2 dětmi) jela.", "Převeď: 2 h (s)"],
)
def test_a_storys_own_brackets_stay(text):
    assert clean(text) == text


@pytest.mark.parametrize(
    ("written", "lines"),
    [
        ("a) 3 + 4\tb) 5   c) 6", ["a) 3 + 4", "b) 5", "c) 6"]),
        ("<p>Sečti.</p><p>12</p>300<br>4", ["Sečti.", "12", "300", "4"]),
        ("1. 3 + 4\n2. 5 + 6", ["1. 3 + 4", "2. 5 + 6"]),
        ("Úloha 2\nSEČTI ČÍSLA.\nKOLIK TO JE?", ["Sečti čísla.", "Kolik to je?"]),
        (" ", []),
    ],
)
def test_lines_keep_their_breaks_and_labels(written, lines):
    assert clean_lines(written) == lines


_MARKUP = (
    r"\( \) $ { } \frac \sqrt \begin{x} \end \ ^ % & <mfrac> </mfrac> <sup> </p> <s> 1 ² a [ \text"
)


@given(st.lists(st.sampled_from(_MARKUP.split()), max_size=30).map("".join))
@settings(derandomize=True, max_examples=400, deadline=None)
def test_broken_markup_never_raises(text):
    plain(text)
    plain(rf"\({text}\)")
