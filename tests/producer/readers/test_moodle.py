import io
import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slovka_core.errors import SlovkaError
from slovka_core.exercise import PICTURE
from slovka_core.grading.validation import check
from slovka_core.numbers import write_number
from slovka_producer.readers import Origin
from slovka_producer.readers.formats import Format
from slovka_producer.readers.quiz.gift import read_gift
from slovka_producer.readers.quiz.questions import quiz_bank

FRAGMENTS = [*"{}#=~%:\\\n .-15e", "::", "..", "->", "//", "[html]", "$CATEGORY:", "%50%", "{#"]


def from_gift(source):
    return list(quiz_bank(read_gift(io.StringIO(source)), Origin(Format.GIFT)).exercises)


def quiz(*questions):
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>{"".join(questions)}</quiz>'


def question(kind, text="Kolik?", rest=""):
    stem = f"<questiontext><text><![CDATA[{text}]]></text></questiontext>"
    return f'<question type="{kind}"><name><text>Míče</text></name>{stem}{rest}</question>'


def answer(text, fraction=100, rest=""):
    return f'<answer fraction="{fraction}">{rest}<text>{text}</text></answer>'


@pytest.mark.parametrize(
    ("source", "text", "key", "tolerance"),
    [
        ("Kolik? {#12}", "Kolik?", "12", ""),
        ("Kolik? {#1.125:0.5}.", "Kolik?", "1,125", "0,5"),
        ("Kolik? {#-14..-10}", "Kolik?", "-12", "2"),
        ("Kolik? {#\n=%50%11:2#ne\n// pozn.\n=%100%12:0#ano\n~#jinak ####3}", "Kolik?", "12", ""),
        ("::A::[html]<p>V 8\\:15 je&nbsp;\\{3\\}?</p>{#3}", "V 8:15 je {3}?", "3", ""),
        ("[plain]Je a<b a c>d?\\nKolik?{#3}", "Je a<b a c>d?\nKolik?", "3", ""),
        ("[markdown]Má **3**. Kolik?{#3}", "Má 3. Kolik?", "3", ""),
        ("Zbylo {#5} jablek.", "Zbylo _____ jablek.", "5", ""),
        ("Celkem má {#5}", "Celkem má _____", "5", ""),
        ("Kolik? {=hodně =12 Kč}", "Kolik?", "12 Kč", ""),
        ("Kolik? {~11 =12#ano ~13}", "Kolik? A) 11 B) 12 C) 13", "12", ""),
        ("Je 7 víc než 9?{F}", "Je 7 víc než 9?", "ne", ""),
        ("Eva má 5, Ota 7. Kdo má víc?{=Ota}", "Eva má 5, Ota 7. Kdo má víc?", "Ota", ""),
    ],
)
def test_a_gift_question_gives_its_text_key_and_tolerance(source, text, key, tolerance):
    [exercise] = from_gift(source)
    assert (exercise.text, exercise.key_text, exercise.tolerance_text) == (text, key, tolerance)


def test_gift_keeps_lines_names_and_categories(read):
    source = "\ufeff$CATEGORY: $course$/top/2. třída\r\n\r\n::A::X?{#1}\r\n\r\n::A::Y?{=2 =dva}"
    first, second = read("bank.txt", source).exercises
    assert (first.row, first.id, second.row, second.id) == (3, "A", 5, "A (row 5)")
    assert second.extra == {
        "other answers": "dva (100 %)",
        "type": "shortanswer",
        "name": "A",
        "category": "2. třída",
    }


def test_other_questions_are_counted_and_named(read):
    source = "::Sloh::Piš.{}\n\nA{T}\n\nB{=a->1 =b->2}\n\nC{=Ota ~Eva}\n\nÚvod\n\nD{#1}"
    bank = read("bank.gift", source)
    assert len(bank.exercises) == 1
    assert bank.question_types.total() == 6
    assert "Skipped essay questions: 1 (row 1 'Sloh')" in bank.notes
    for kind in ("truefalse", "matching", "multichoice", "description"):
        assert f"Skipped {kind}" in bank.notes


@pytest.mark.parametrize("broken", ["A?{#1", "A?{#1}\nB?{#2}", "A?{" + "=1" * 201 + "}"])
def test_a_broken_gift_question_spoils_itself_only(read, broken):
    bank = read("bank.gift", f"{broken}\n\nC?{{#3}}")
    assert (bank.unreadable, bank.pairs[1:]) == ([1], [("C?", "3")])


def test_a_key_that_moodle_would_misread_is_pointed_out(read):
    bank = read("bank.gift", "A?{#2,5}\n\nB?{#=%50%3}")
    assert bank.pairs == [("A?", "2,5"), ("B?", "")]
    assert "'anything'" in bank.notes
    assert "no answer worth 100 %" in bank.notes


@given(
    st.text("ář 1:=~#{}\\/%").map("A{}?".format),
    st.integers(-(10**7), 10**7).map(lambda thousandths: Fraction(thousandths, 1000)),
    st.integers(0, 100).map(lambda tenths: Fraction(tenths, 10)),
    st.sampled_from(["{value}:{margin}", "{low}..{high}", "=%0%1#ne =%100%{value}:{margin}#ano"]),
)
def test_any_numerical_question_is_read_back(text, value, margin, form):
    numbers = {"value": value, "margin": margin, "low": value - margin, "high": value + margin}
    body = form.format_map({name: write_number(n, ".") for name, n in numbers.items()})
    escaped = re.sub(r"[:=~#{}\\]", r"\\\g<0>", text)
    [exercise] = from_gift(f"::{escaped}::[plain]{escaped}{{#{body}}}")
    [key] = check(exercise).pieces
    assert (exercise.text, key.answer.value, key.tolerance) == (text, value, margin)


@given(st.text() | st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join))
def test_nothing_in_gift_raises_or_swallows_the_next_question(source):
    assert from_gift(f"{source}\n\nKolik?{{#7}}")[-1].key_text == "7"


def test_moodle_xml_gives_keys_tolerances_units_and_categories(read):
    feedback = "<feedback><text>99</text></feedback><tolerance>0.050</tolerance>"
    units = "<units><unit><multiplier>1</multiplier><unit_name>m</unit_name></unit></units>"
    content = quiz(
        '<question type="category"><category><text>$course$/Délky</text></category></question>',
        question(
            "numerical",
            "<p>Má <b>3</b>&nbsp;m.</p><p>Kolik?</p>",
            answer("*", 0) + answer("1.125", rest=feedback) + units,
        ),
        question("essay"),
        question("multichoice", rest=answer("4", 0) + answer("&lt;p&gt;5 Kč&lt;/p&gt;")),
        question("shortanswer", rest="<answer><fraction>1</fraction><text>šest</text></answer>"),
        question("cloze", "Zbylo {1:NM:%50%8:2#skoro~=7,5:0.5#ano} jablek."),
    )
    bank = read("bank.xml", content)
    assert bank.pairs == [
        ("Má 3 m.\nKolik?", "1,125 m"),
        ("Kolik? A) 4 B) 5 Kč", "5 Kč"),
        ("Kolik?", "šest"),
        ("Zbylo _____ jablek.", "7,5"),
    ]
    assert [exercise.tolerance_text for exercise in bank.exercises] == ["0,05", "", "", "0,5"]
    assert bank.rows == [1, 3, 4, 5]
    assert bank.exercises[0].extra.items() >= {("unit", "m"), ("category", "Délky")}
    assert "Skipped essay" in bank.notes


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>Počet: 240</p><p>110 odešlo.</p>", "Počet: 240;\n110 odešlo."),
        ("<table><tr><td>120</td><td>150</td></tr></table>", "120;\n150"),
        ("3 + 4 =<br>5 + 6 =", "3 + 4 =\n5 + 6 ="),
        ("<p>Má\n   <del>8</del>9 a 2<sup>1</sup>/<sub>2</sub>.</p>", "Má 9 a 2 1/2."),
        ('Má 3<span style="display: none">7 <img src="a.png"></span>.', "Má 3."),
        ('Má <img src="data:image/png;base64,' + "A" * 600_000 + '">?', f"Má {PICTURE} ?"),
        (
            '<span lang="en" class="multilang">Has <span>4</span>.</span>'
            '<span class="multilang" lang="cs">Má <span>3</span> &lt; 5.</span>',
            "Má 3 < 5.",
        ),
        ("{mlang en}Has 4.{mlang}{mlang sk,cs}Má 3.{mlang} Kolik?", "Má 3. Kolik?"),
        ("{mlang en}Has 4.{mlang}{mlang de}Hat 4.{mlang}", "Has 4."),
    ],
    ids=lambda value: value[:30],
)
def test_a_stem_is_read_as_a_czech_pupil_sees_it(read, html, text):
    assert read("bank.xml", quiz(question("numerical", html, answer(1)))).pairs == [(text, "1")]


def test_every_answer_worth_full_marks_counts_in_every_unit(read):
    units = "".join(
        f"<unit><multiplier>{times}</multiplier><unit_name>{name}</unit_name></unit>"
        for name, times in (("m", "1.0"), ("cm", "100"))
    )
    answers = answer("2.5", rest="<tolerance>0.1</tolerance>") + answer(3) + answer(4, 50)
    content = quiz(question("numerical", rest=f"{answers}<units>{units}</units>"))
    [exercise] = read("bank.xml", content).exercises
    assert (exercise.key_text, exercise.tolerance_text) == ("2,5 m", "0,1")
    assert exercise.other_keys == ("250 cm ± 10", "3 m", "300 cm")


@pytest.mark.parametrize(
    ("source", "text", "keys"),
    [
        ("Má {:NM:=12} a Eva {:NM:=30:0.5} Kč.", "Má _____ a Eva _____ Kč.", ["12; 30 ± 0,5"]),
        ("a) Kolik? {:NM:=1}<br>b) A teď? {:NM:=2}", "a) Kolik?\nb) A teď?", ["1; 2"]),
        ("Cena? {:NM:=3} Kč<br>Délka? {:NM:=2} m.", "Cena?\nDélka?", ["3 Kč; 2 m"]),
        ("Kdo? {:SA:=Eva~=Evička} O {:NM:=2}.", "Kdo? O _____.", ["Eva; 2", "Evička; 2"]),
    ],
)
def test_a_cloze_question_with_several_gaps_is_one_exercise(read, source, text, keys):
    [exercise] = read("bank.xml", quiz(question("cloze", source))).exercises
    assert (exercise.text, [exercise.key_text, *exercise.other_keys]) == (text, keys)


def test_a_gift_comment_gives_the_id_of_its_own_question_only():
    source = "// [tag:x] [id:U\\]7]\n::A::X?{#1}\n\n::B::Y?{#2}\n\nZ?{#3}\n// [id: 9 ]"
    assert [exercise.id for exercise in from_gift(source)] == ["U]7", "B", "9"]


def test_xml_survives_another_encoding_and_a_forbidden_character(read):
    questions = (question("numerical", text, answer(1)) for text in ("Šest?", "A\x0b?"))
    content = ("\r\n" + quiz(*questions)).encode("cp1250")
    assert read("bank.xml", content).pairs == [("Šest?", "1"), ("A\ufffd?", "1")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('<!DOCTYPE quiz [<!ENTITY a "x"><!ENTITY b "&a;&a;">]><quiz>&b;</quiz>', "entities"),
        ('<!DOCTYPE quiz [<!ENTITY a SYSTEM "notes.txt">]><quiz>&a;</quiz>', "entities"),
        (quiz(question("numerical"))[:-20], "broken .*line 2"),
        ("<book/>", "<book>"),
    ],
)
def test_xml_that_cannot_be_trusted_is_refused(read, content, message):
    with pytest.raises(SlovkaError, match=f"bank.xml: .*{message}"):
        read("bank.xml", content)


@pytest.mark.parametrize(
    ("name", "types", "categories", "exercises"),
    [
        (
            "moodle-questions.gift.txt",
            "numerical 1, shortanswer 1, multichoice 2, truefalse 3, matching 1, essay 1",
            0,
            2,
        ),
        (
            "moodle-examples.gift.txt",
            "numerical 8, shortanswer 9, multichoice 18, truefalse 5, matching 3",
            0,
            10,
        ),
        ("moodle-shortanswer.xml", "shortanswer 1", 1, 0),
        ("moodle-multianswer.xml", "cloze 1", 1, 0),
        ("moodle-numerical.xml", "numerical 1", 1, 1),
        ("peg-numerical.gift", "numerical 10", 0, 10),
        (
            "amc2moodle-bank.xml",
            "numerical 4, multichoice 5, calculatedmulti 2, essay 1, description 1",
            4,
            8,
        ),
        ("moocloze-cloze.xml", "cloze 3", 0, 3),
    ],
)
def test_files_from_other_tools_give_their_counts(read, shared, name, types, categories, exercises):
    bank = read(shared / "formats" / name)
    assert (bank.question_types.pop("category", 0), len(bank.exercises)) == (categories, exercises)
    assert {f"{name} {n}" for name, n in bank.question_types.items()} == {*types.split(", ")}
    assert all(exercise.key_text for exercise in bank.exercises)
