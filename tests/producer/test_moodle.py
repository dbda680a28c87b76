import io
import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slovka_core.answers.numbers import write_number
from slovka_core.errors import SlovkaError
from slovka_core.grading.validation import check
from slovka_producer.readers import Origin
from slovka_producer.readers.formats import Format
from slovka_producer.readers.gift import read_gift
from slovka_producer.readers.moodle import quiz_bank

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
        ("Kolik? {~11 =12#ano ~13}", "Kolik?", "12", ""),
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
        question("cloze", "{:NUMERICAL:=1} a {:NUMERICAL:=2}"),
    )
    bank = read("bank.xml", content)
    assert bank.pairs == [
        ("Má 3 m. Kolik?", "1,125"),
        ("Kolik?", "5 Kč"),
        ("Kolik?", "šest"),
        ("Zbylo _____ jablek.", "7,5"),
    ]
    assert [exercise.tolerance_text for exercise in bank.exercises] == ["0,05", "", "", "0,5"]
    assert bank.rows == [1, 3, 4, 5]
    assert bank.exercises[0].extra.items() >= {("unit", "m"), ("category", "Délky")}
    assert "Skipped essay" in bank.notes
    assert "Skipped cloze" in bank.notes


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
            1,
        ),
        (
            "moodle-examples.gift.txt",
            "numerical 8, shortanswer 9, multichoice 18, truefalse 5, matching 3",
            0,
            9,
        ),
        ("moodle-shortanswer.xml", "shortanswer 1", 1, 0),
        ("moodle-multianswer.xml", "cloze 1", 1, 0),
        ("moodle-numerical.xml", "numerical 1", 1, 1),
        ("peg-numerical.gift", "numerical 10", 0, 10),
        (
            "amc2moodle-bank.xml",
            "numerical 4, multichoice 5, calculatedmulti 2, essay 1, description 1",
            4,
            4,
        ),
        ("moocloze-cloze.xml", "cloze 3", 0, 3),
    ],
)
def test_files_from_other_tools_give_their_counts(read, shared, name, types, categories, exercises):
    bank = read(shared / "formats" / name)
    assert (bank.question_types.pop("category", 0), len(bank.exercises)) == (categories, exercises)
    assert {f"{name} {n}" for name, n in bank.question_types.items()} == {*types.split(", ")}
    assert all(check(exercise).pieces for exercise in bank.exercises)
