import io
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from slovka_core.errors import SlovkaError
from slovka_core.exercise import PICTURE

A, B, C = (f"Eva má {n} míčů a dostane 2. Kolik jich má?" for n in (5, 6, 7))
BOTH = [("1", A, "7"), ("2", B, "8")]


def document(*blocks):
    """A string is a paragraph: `# ` starts a heading, and `* ` an automatic number."""
    file = docx.Document()
    for block in blocks:
        if callable(block):
            block(file)
        elif isinstance(block, list):
            table = file.add_table(0, len(block[0]))
            for texts in block:
                for cell, text in zip(table.add_row().cells, texts, strict=True):
                    cell.text = text
        elif style := {"# ": "Heading 1", "* ": "List Number"}.get(block[:2]):
            file.add_paragraph(block[2:], style)
        else:
            file.add_paragraph(block)
    file.save(saved := io.BytesIO())
    return saved.getvalue()


def xml(content):
    def add(file):
        file.element.body.insert(-1, parse_xml(f"<w:p {nsdecls('w', 'm')}>{content}</w:p>"))

    return add


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


@pytest.fixture
def exercises(read):
    def exercises(*blocks):
        return [(e.id, e.text, e.key_text) for e in read("a.docx", document(*blocks)).exercises]

    return exercises


WORKSHEETS = {
    "typed numbers": [f"1. {A}", f"2) {B}".replace(")", "."), "Výsledky", "1. 7", "2. 8"],
    "results numbered on": [f"* {A}", f"* {B}", "# Řešení", "* 7", "* 8"],
    "results on one line": [f"* {A}", f"* {B}", "Výsledky: 1) 7, 2) 8"],
    "results out of order": [f"* {A}", f"* {B}", "Klíč (pro učitele):", [("1", "7", "2", "8")]],
    "results without numbers": [f"* {A}", f"* {B}", "# Správné odpovědi", "7", "8"],
    "results in a table": [f"* {A}", f"* {B}", [("Úloha", "Výsledek"), ("1.", "7"), ("2.", "8")]],
    "worded labels": ["# Úloha 1", A, f"Úloha č. 2: {B}", "Řešení", "Úloha 1: 7", "Úloha 2: 8"],
    "keys below": [f"* {A}", "Výsledek: 7", f"* {B}", "Řešení:", "6 + 2 = 8", "Odpověď: 8"],
    "keys beside": [f"* {A} (7)", f"* {B}\t8"],
    "captioned keys": [f"* {A} Výsledek: 7", f"* {B} (Správná odpověď: 8)"],
    "room for answers": [
        f"* {A}",
        "Výpočet: ____",
        "Odpověď: ____",
        f"* {B}",
        "Klíč",
        "1) 7",
        "2) 8",
    ],
    "no numbers": [f"{A} [7]", B, "Výsledek: 8"],
    "a table": [[("Č.", "Zadání", "Výsledek"), ("1", A, "7"), ("2", B, "8")]],
    "a table for pupils": [
        [("Č.", "Zadání", "Výsledek"), ("1", A, ""), ("2", B, "")],
        "Výsledky",
        "1) 7 2) 8",
    ],
    "a table without a header": [[("1.", A, "7"), ("2.", B, "8")]],
}


@pytest.mark.parametrize("layout", WORKSHEETS)
def test_a_worksheet_gives_its_exercises_and_keys_and_nothing_else(exercises, layout):
    top = ["# Úlohy pro 3. ročník", "Jméno: ________  Třída: 3. A", "Piš čitelně."]
    assert exercises(*top, *WORKSHEETS[layout], "Hodně štěstí!") == BOTH


def test_an_exercise_keeps_its_paragraphs_items_and_data(exercises):
    prices = [("míč", "auto"), ("120", "150")]
    found = exercises(
        "1. Ceny v Kč:", prices, "a) Kolik stojí obojí? (270)", "b) O kolik víc? (30)"
    )
    text = "Ceny v Kč:\nmíč; auto\n120; 150\na) Kolik stojí obojí?\nb) O kolik víc?"
    assert found == [("1", text, "270; 30")]


def test_tables_of_points_are_no_exercises_and_no_data(exercises):
    points, marks = [("Úloha", "1", "2"), ("Body", "", "")], [("Body", "Známka"), ("10", "1")]
    assert exercises(points, f"1. {A}", f"2. {B}", marks, "Výsledky", "1. 7", "2. 8") == BOTH


def test_a_table_to_fill_in_and_a_shared_picture_cannot_be_seen(exercises, picture):
    blocks = ["Prohlédni si obrázek.", lambda file: file.add_picture(picture), "1. Kolik je aut?"]
    found = exercises(*blocks, f"2. {A}", "3. Doplň.", [("a", "3"), ("dvojnásobek", "")])
    assert [PICTURE in text for _, text, _ in found] == [True, False, True]


def test_an_instruction_leads_the_bare_items_below_it(exercises):
    found = exercises("Zaokrouhli na desítky:", "1. 345", "2. 72", f"3. {A}")
    assert [text for _, text, _ in found] == [
        "Zaokrouhli na desítky:\n345",
        "Zaokrouhli na desítky:\n72",
        A,
    ]


def test_a_numbered_story_leads_its_dotted_questions(exercises):
    found = exercises("2. Má 3 a 4.", "2.1 Kolik?", "2.10 O kolik?", "3. Má", "2.5 kg. Kolik?")
    assert [(id_, text) for id_, text, _ in found] == [
        ("2.1", "Má 3 a 4.\nKolik?"),
        ("2.10", "Má 3 a 4.\nO kolik?"),
        ("3", "Má\n2.5 kg. Kolik?"),
    ]


@pytest.mark.parametrize("tail", [" (2 body)", " (12, 14, 16)", "\n3. třída jich má 9."])
def test_points_options_and_ordinals_are_neither_keys_nor_labels(exercises, tail):
    assert exercises(f"1. {A}{tail}") == [("1", A + tail, "")]


def test_numbering_that_restarts_makes_sheets_each_with_its_own_results(read):
    lists = ["# Skupina A", f"1. {A}", f"2. {B}", "# Skupina B", f"1. {C}"]
    bank = read("a.docx", document(*lists, "# Výsledky", "1. 7", "2. 8", "1. 9", "2. 10"))
    assert [(e.sheet, e.id, e.key_text) for e in bank.exercises] == [
        ("Skupina A", "1", "7"),
        ("Skupina A", "2", "8"),
        ("Skupina B", "1", "9"),
    ]
    assert "match no problem were skipped: 1 ('2 10')" in bank.notes
    assert read("a.docx", sheet="skupina b").pairs == [(C, "9")]


def test_results_that_could_belong_to_either_list_are_not_guessed(read):
    bank = read("a.docx", document(f"1. {A}", f"2. {B}", f"1. {C}", "Výsledky", "1. 9"))
    assert [key for _, key in bank.pairs] == ["", "", ""]
    assert "match no problem" in bank.notes


def test_a_missing_result_does_not_shift_the_others(exercises):
    found = exercises(f"* {A}", f"* {B}", f"* {C}", "Výsledky", "1. 7", "3. 9")
    assert [key for *_, key in found] == ["7", "", "9"]


def test_a_list_may_start_again_from_any_number(exercises):
    def restarted(file):
        numbering = file.part.numbering_part.element
        shared = numbering.num_having_numId(file.styles["List Number"].element.pPr.numPr.numId.val)
        own = numbering.add_num(shared.abstractNumId.val)
        own.add_lvlOverride(0).add_startOverride(11)
        for text in (B, C):
            properties = file.add_paragraph(text)._p.get_or_add_pPr()
            properties.get_or_add_numPr().get_or_add_numId().val = own.numId

    assert [id_ for id_, *_ in exercises(f"* {A}", restarted)] == ["1", "11", "12"]


def test_only_what_a_reader_sees_is_read(exercises):
    def math(text):
        return f"<m:r><m:t>{text}</m:t></m:r>"

    fraction = f"<m:f><m:num>{math('1+2')}</m:num><m:den>{math(4)}</m:den></m:f>"
    paragraph = (
        run("1. V 8")
        + run(45, '<w:vertAlign w:val="superscript"/>')
        + run(" má ", '<w:strike w:val="0"/>')
        + run(6, "<w:strike/>")
        + run(7, "<w:vanish/>")
        + f"<w:del>{run(8)}</w:del><w:ins>{run('5 a')}</w:ins>"
        + f"<m:oMath>{fraction}</m:oMath>{run('. Kolik?')}"
    )
    assert exercises(xml(paragraph)) == [("1", "V 8⁴⁵ má 5 a (1+2)/4. Kolik?", "")]


def test_a_struck_exercise_keeps_its_number_and_is_named(read):
    def struck(file):
        file.add_paragraph(style="List Number").add_run(A).font.strike = True

    bank = read("a.docx", document(struck, f"* {B}", "Výsledky", "1. 7", "2. 8"))
    assert (bank.pairs, "Struck-out rows were skipped: 1" in bank.notes) == ([(B, "8")], True)


def test_a_picture_is_marked_in_its_exercise_but_a_logo_is_not(exercises, picture):
    def drawn(file):
        file.add_picture(picture)

    found = exercises(drawn, f"1. {A}", drawn, f"2. {B}")
    assert [text for _, text, _ in found] == [f"{A}\n{PICTURE}", B]


def test_a_story_merged_over_its_questions_is_in_each(exercises):
    def merge(file):
        file.tables[0].cell(1, 0).merge(file.tables[0].cell(2, 0))

    rows = [("Zadání", "Otázka", "Klíč"), ("Má 3 a 4.", "Kolik?", "7"), ("", "O kolik?", "1")]
    assert exercises(rows, merge) == [
        ("2", "Má 3 a 4.\nKolik?", "7"),
        ("3", "Má 3 a 4.\nO kolik?", "1"),
    ]


def with_body(content):
    with zipfile.ZipFile(io.BytesIO(document(A))) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, part in (parts | {"word/document.xml": content}).items():
            archive.writestr(name, part)
    return file.getvalue()


REFUSED = {
    "no problems were found": lambda: document("# Dopis", "Milí rodiče, děkujeme."),
    "damaged": lambda: with_body("<w:document"),
    "limit of 24 MB": lambda: with_body(" " * 25 * 2**20),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_document_that_is_no_worksheet_is_refused(read, message):
    with pytest.raises(SlovkaError, match=message):
        read("a.docx", REFUSED[message]())


PIECES = [
    "1. ",
    "2) ",
    "Úloha 1",
    "1.1 ",
    "a) ",
    "Výsledky",
    "Řešení:",
    A,
    "7",
    "(",
    "\n",
    "# ",
    "* ",
]
LINES = st.lists(st.sampled_from(PIECES), max_size=3).map("".join)
TABLES = st.lists(st.tuples(LINES, LINES), min_size=1, max_size=3)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(LINES | TABLES, max_size=8))
def test_nothing_below_an_exercise_raises_or_loses_it(exercises, blocks):
    assert A in exercises(f"Úloha 9: {A}", *blocks)[0][1]
