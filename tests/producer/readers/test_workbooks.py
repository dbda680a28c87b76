import io
import zipfile
from datetime import date, time, timedelta

import openpyxl
import pytest
import xlsxwriter
import xlwt

from slovka_core.errors import SlovkaError
from slovka_core.exercise import PICTURE, Column

TABLE = [("Zadání", "Výsledek"), ("Má 3 míče.\nKolik?", 3)]
PAIRS = [("Má 3 míče.\nKolik?", "3")]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def with_rows(rows_xml, text="text", long_text=None):
    """A workbook with one shared string and a hand-written sheet."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        book.add_worksheet().write(0, 0, text)
    with zipfile.ZipFile(file) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = f"<worksheet><sheetData>{rows_xml}</sheetData></worksheet>"
    if long_text:  # past what a writer allows
        parts["xl/sharedStrings.xml"] = f"<sst><si><t>{long_text}</t></si></sst>"
    return zipped(parts | {"xl/worksheets/sheet1.xml": sheet})


ODS_SPACES = " ".join(
    f'xmlns:{name}="urn:{name}"' for name in "office table text style draw calcext".split()
)
ODS_STYLES = "".join(
    f'<style:style style:name="{name}"><style:text-properties style:{look}/></style:style>'
    for name, look in {
        "struck": 'text-line-through-style="solid"',
        "raised": 'text-position="super 58%"',
    }.items()
)


def ods(*rows):
    content = (
        f"<office:document-content {ODS_SPACES}>{ODS_STYLES}<office:body><office:spreadsheet>"
        f'<table:table table:name="Úlohy">{"".join(rows)}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": content,
        }
    )


def ods_row(*cells, times=1):
    return (
        f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'
    )


def ods_cell(text="", attributes='office:value-type="string"', times=1):
    tag = f'<table:table-cell table:number-columns-repeated="{times}"'
    return f"{tag} {attributes}><text:p>{text}</text:p></table:table-cell>" if text else f"{tag}/>"


def test_a_workbook_is_read_as_an_editor_keeps_it(read, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "bank.xlsx") as book:
        book.add_worksheet("Obálka").write_column(0, 0, ["Slovní úloha", "Sbírka pro 3. třídu"])
        sheet = book.add_worksheet("Úlohy")
        sheet.merge_range("B2:D2", "Jarní sbírka")
        sheet.write_row("B4", ["Č.", "Zadání", "Výsledek"])
        sheet.write_row("B5", [1, "A", "12"])
        sheet.write_row("B6", [2, "B", 12.0, "pozn."])
        sheet.write_row("B8", [3, "C"])
        sheet.write_formula("D8", "=25/2", value=12.5)
        sheet.write_blank("XFD1000000", None, book.add_format({"bold": True}))
    bank = read("bank.xlsx")
    assert bank.pairs == [("A", "12"), ("B", "12"), ("C", "12,5")]
    assert [(exercise.row, exercise.id) for exercise in bank.exercises] == [
        (5, "1"),
        (6, "2"),
        (8, "3"),
    ]
    assert bank.exercises[1].extra == {"column 5": "pozn."}
    assert [(o.sheet, o.header_row, o.key_column) for o in bank.origins] == [("Úlohy", 4, 3)]
    assert "'Obálka'" in bank.notes
    assert "'Jarní sbírka'" in bank.notes
    assert read("bank.xlsx", key_column="B", id_column="none").pairs[0] == ("A", "1")


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        (1.125, "1,125"),
        (0.1 + 0.2, "0,3"),
        (time(8, 15), "8:15"),
        (timedelta(hours=30, seconds=5), "30 h 5 s"),
        (date(2026, 4, 3), "2026-04-03"),
        (True, "true"),
        ("#DIV/0!", "#DIV/0!"),
        ("=A1+2", "#NOT CALCULATED"),
        ("=(1.5+2)*2", "7"),
    ],
)
def test_a_typed_cell_never_turns_blank_or_into_another_number(read, value, cell):
    content = saved(workbook(Úlohy=[TABLE[0], ("A", value), (None, value)]))
    assert read("bank.xlsx", content).pairs == [("A", cell), ("", cell)]


def test_all_sheets_are_one_bank_unless_one_is_chosen(read):
    content = saved(workbook(Jaro=[TABLE[0], ("A", 1)], Podzim=TABLE))
    bank = read("bank.xlsx", content)
    assert bank.pairs == [("A", "1"), *PAIRS]
    assert [(e.sheet, e.row) for e in bank.exercises] == [("Jaro", 2), ("Podzim", 2)]
    assert read("bank.xlsx", sheet="podzim").pairs == read("bank.xlsx", sheet="2").pairs == PAIRS
    with pytest.raises(SlovkaError, match=r"'Léto' is not .* 'Jaro', 'Podzim'"):
        read("bank.xlsx", sheet="Léto")


def test_hidden_empty_and_template_sheets_are_no_rivals(read):
    book = workbook(Vzor=TABLE[:1], Prázdný=[], Staré=[TABLE[0], ("A", 1)], Úlohy=TABLE)
    book["Staré"].sheet_state = "hidden"
    assert read("bank.xlsx", saved(book)).pairs == PAIRS


def test_each_sheet_has_its_own_header_and_the_bank_has_one_column_for_each_role(read):
    book = workbook(
        Jaro=[("Č.", "Zadání", "Správně", "Téma"), (1, "A?", 1, "x")],
        Body=[("Úloha", "Body"), (1, 2)],
        Léto=[("Sbírka",), ("Klíč", "Úloha", "Autor", "Id"), (2, "B?", "Eva", 1), ("",) * 4],
    )
    bank = read("bank.xlsx", saved(book), key_column="správně")
    assert [(e.sheet, e.row, e.id, e.text, e.key_text, e.extra) for e in bank.exercises] == [
        ("Jaro", 2, "1", "A?", "1", {"Téma": "x"}),
        ("Léto", 3, "1", "B?", "2", {"Autor": "Eva"}),
    ]
    assert [column.name for column in bank.columns] == ["Č.", "Zadání", "Správně", "Téma", "Autor"]
    assert [(origin.sheet, origin.key_column) for origin in bank.origins] == [
        ("Jaro", 2),
        ("Léto", 0),
    ]
    assert "skipped: 'Body'" in bank.notes
    assert "Sheet 'Léto': Rows above the header" in bank.notes


def test_a_name_with_two_roles_on_two_sheets_makes_two_columns(read):
    book = workbook(A=[("Otázka",), ("Kolik?",)], B=[("Zadání", "Otázka"), ("Má 3.", "Kolik?")])
    columns = read("bank.xlsx", saved(book)).columns
    assert columns == [Column("Otázka (text)", "text"), Column("Otázka", "extra")]


@pytest.fixture
def drawn(read, tmp_path):
    """Reads a sheet that a function fills in below the header `Číslo, Zadání, Výsledek`."""

    def drawn(fill, **options):
        with xlsxwriter.Workbook(tmp_path / "bank.xlsx") as book:
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, ["Číslo", "Zadání", "Výsledek"])
            fill(sheet, book.add_format)
        return read("bank.xlsx", **options)

    return drawn


FORMATTED = [
    (0.25, "0%", "25 %"),
    (0.075, "0.00 %", "7,5 %"),
    (25, '0"%"', "25%"),
    (1.1, "0.00", "1,10"),
    (1.125, "0.0", "1,125"),
    (12, "0.000", "12,000"),
    (7, "000", "007"),
    (2, '0" m"', "2 m"),
    (1200, "#,##0\\ [$Kč-405];[Red]\\-#,##0", "1200 Kč"),
    (2.75, "# ?/?", "2 3/4"),
    (26 / 24, "[h]:mm", "26 h"),
    (90 / 86400, "mm:ss", "1 min 30 s"),
    (8.25 / 24, "h:mm", "8:15"),
]


def test_a_number_is_read_as_its_format_shows_it_but_unrounded(drawn):
    def fill(sheet, style):
        for row, (value, code, _) in enumerate(FORMATTED, 1):
            sheet.write(row, 1, "Kolik?")
            sheet.write(row, 2, value, style({"num_format": code}))

    bank = drawn(fill)
    assert ([key for _, key in bank.pairs], bank.notes) == ([shown for *_, shown in FORMATTED], "")


def test_struck_digits_are_gone_and_raised_ones_stay_raised(drawn):
    def fill(sheet, style):
        struck, raised = style({"font_strikeout": True}), style({"font_script": 1})
        sheet.write_rich_string("B2", "V 8", raised, "45", " má ", struck, "8", "9?")
        sheet.write_rich_string("C2", struck, "6", "5")
        sheet.write("B3", "Kolik?")
        sheet.write_rich_string("C3", "6", style(), "5", struck)  # the 6 has the cell's font
        sheet.write_row("B4", ["Stará?", 1], struck)
        sheet.write("B5", "Taky stará?", struck)
        sheet.write("C5", 2)
        sheet.write("B6", "Bez klíče?")
        sheet.write("C6", 3, struck)

    bank = drawn(fill)
    assert bank.pairs == [("V 8⁴⁵ má 9?", "5"), ("Kolik?", "5"), ("Bez klíče?", "")]
    assert all(f"Struck-out rows were skipped: 1 (row {n})" in bank.notes for n in (4, 5))
    assert "read as blank: 1 (row 6)" in bank.notes


@pytest.mark.parametrize(
    ("is_filtered", "rows", "note"), [(False, [3], "Hidden rows"), (True, [2, 3], "by a filter")]
)
def test_a_hidden_row_is_named_and_only_a_filter_keeps_it_in(drawn, is_filtered, rows, note):
    def fill(sheet, _):
        sheet.write_column("B2", ["A?", "B?"])
        sheet.set_row(1, options={"hidden": True})
        if is_filtered:
            sheet.autofilter("A1:C3")
            sheet.filter_column(1, "x == B")

    bank = drawn(fill)
    assert (bank.rows, note in bank.notes, "(row 2)" in bank.notes) == (rows, True, True)


@pytest.mark.parametrize(("name", "key"), [("Klíč", "2"), ("Body", "1")])
def test_a_hidden_column_is_the_key_only_with_a_note_and_for_want_of_another(drawn, name, key):
    def fill(sheet, _):
        sheet.write("D1", name)
        sheet.write_row("B2", ["A?", 1, 2])
        sheet.set_column("C:C", options={"hidden": True})

    bank = drawn(fill)
    assert (bank.pairs, "'Výsledek'" in bank.notes) == ([("A?", key)], True)


def test_the_zero_that_a_writer_stores_for_a_formula_is_no_key(drawn):
    def fill(sheet, _):
        sheet.write_column("B2", ["A?", "B?", "C?"])
        sheet.write_column("C2", ["=13*8", "=A3*2", "=5-5"])

    bank = drawn(fill)
    assert [key for _, key in bank.pairs] == ["104", "#NOT CALCULATED", "0"]
    assert "never calculated" in bank.notes


def test_a_picture_is_marked_in_the_row_that_it_stands_in_or_under(drawn, picture):
    def fill(sheet, _):
        for row in (2, 3, 5, 6):
            sheet.write(f"B{row}", "Kolik?")
        sheet.insert_image("D2", picture)
        sheet.insert_image("B4", picture)
        sheet.embed_image("D6", picture)

    assert [PICTURE in text for text, _ in drawn(fill).pairs] == [True, True, False, True]


STORY = "Má 3 a 4."
MERGED = {
    "a story over its questions": (
        [(1, STORY, "Kolik?", 7), (2, None, "O kolik?", 1)],
        "B",
        [("1", f"{STORY}\nKolik?", "7"), ("2", f"{STORY}\nO kolik?", "1")],
    ),
    "and its number": (
        [(1, STORY, "Kolik?", 7), (None, None, "O kolik?", 1)],
        "AB",
        [("1a", f"{STORY}\nKolik?", "7"), ("1b", f"{STORY}\nO kolik?", "1")],
    ),
    "and its keys": (
        [(1, STORY, "Kolik?", "7; 1"), (2, None, "O kolik?", None)],
        "BD",
        [("1", f"{STORY}\nKolik?", "7"), ("2", f"{STORY}\nO kolik?", "1")],
    ),
    "one key for two exercises": (
        [(1, STORY, "Kolik?", 7), (2, "Má 5 a 2.", "Kolik?", None)],
        "D",
        [("1", f"{STORY}\nKolik?", "7"), ("2", "Má 5 a 2.\nKolik?", "7")],
    ),
    "one exercise on two rows": (
        [(1, STORY, None, 7), (None, None, "Kolik?", None)],
        "AD",
        [("1", f"{STORY}\nKolik?", "7")],
    ),
    "one text with two keys": (
        [(1, STORY, "Kolik? O kolik?", 7), (None, None, None, 1)],
        "ABC",
        [("1", f"{STORY}\nKolik? O kolik?", "7; 1")],
    ),
}


@pytest.mark.parametrize("layout", MERGED)
def test_merged_cells_belong_to_every_row_that_they_span(read, layout):
    rows, columns, expected = MERGED[layout]
    book = workbook(
        Úlohy=[("Číslo", "Zadání", "Otázka", "Výsledek"), *rows, (9, "Má 1.", "Co?", 1)]
    )
    for column in columns:
        book.active.merge_cells(f"{column}2:{column}3")
    exercises = read("bank.xlsx", saved(book)).exercises
    assert [(e.id, e.text, e.key_text) for e in exercises] == [*expected, ("9", "Má 1.\nCo?", "1")]


def test_an_ods_is_read_as_it_is_seen(read):
    def number(shown, value, kind="float"):
        return ods_cell(shown, f'office:value-type="{kind}" office:value="{value}"')

    def span(style, text):
        return f'<text:span text:style-name="{style}">{text}</text:span>'

    story = ods_cell("A?", 'office:value-type="string" table:number-rows-spanned="2"')
    content = ods(
        ods_row(ods_cell("id"), ods_cell("text"), ods_cell("key")),
        ods_row(
            number("1.10", 1.1),
            ods_cell(f"V 8{span('raised', 45)}?"),
            number("25%", 0.25, "percentage"),
        ),
        ods_row(number("2", 2), ods_cell("B?"), ods_cell(f"{span('struck', 6)}5")),
        ods_row(number("3", 3), ods_cell("C?"), number("1,200 Kč", 1200, "currency")),
        ods_row(
            number("4", 4),
            ods_cell("D?"),
            ods_cell("26:00", 'office:value-type="time" office:time-value="PT26H00M00S"'),
        ),
        ods_row(number("5", 5), story, number("1", 1)),
        ods_row(ods_cell(), "<table:covered-table-cell/>", number("2", 2)),
        ods_row(number("6", 6), ods_cell("E?")).replace(" ", ' table:visibility="collapse" ', 1),
    )
    bank = read("bank.ods", content)
    assert [(e.id, e.text, e.key_text) for e in bank.exercises] == [
        ("1,10", "V 8⁴⁵?", "25 %"),
        ("2", "B?", "5"),
        ("3", "C?", "1200 Kč"),
        ("4", "D?", "26 h"),
        ("5", "A?", "1; 2"),
    ]
    assert "Hidden rows were skipped: 1 (row 8)" in bank.notes


def test_an_old_xls_is_read_as_it_is_seen(read, tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Úlohy")
    for row, text in enumerate(["Zadání", "A?", "B?", "C?"]):
        sheet.write(row, 0, text)
    sheet.write(0, 1, "Výsledek")
    sheet.write(1, 1, 0.25, xlwt.easyxf(num_format_str="0%"))
    sheet.write_rich_text(2, 1, [("6", xlwt.easyfont("struck_out on")), ("5", xlwt.Font())])
    sheet.row(3).hidden = True
    book.save(tmp_path / "bank.xls")
    assert read("bank.xls").pairs == [("A?", "25 %"), ("B?", "5")]


def test_the_content_outranks_the_extension(read):
    assert read("bank.csv", saved(workbook(Úlohy=TABLE))).pairs == PAIRS
    assert read("bank.xls", "text\tkey\nA\t1\n").pairs == [("A", "1")]


def test_an_ods_is_read_with_its_repeats_and_errors(read):
    number = ods_cell("12,50", 'office:value-type="float" office:value="12.5"')
    failed = 'office:value-type="string" office:string-value="" calcext:value-type="error"'
    content = ods(
        ods_row(ods_cell(times=1024), times=2),
        ods_row(ods_cell(), ods_cell("text"), ods_cell("key"), ods_cell(times=1021)),
        ods_row(ods_cell(), ods_cell("A"), number, times=2),
        ods_row(ods_cell(), ods_cell("B"), ods_cell("#DIV/0!", failed)),
        ods_row(ods_cell(times=1024), times=1_048_570),
    )
    bank = read("bank.ods", content)
    assert bank.pairs == [("A", "12,50"), ("A", "12,50"), ("B", "#DIV/0!")]
    assert (bank.rows, bank.origins[0].format) == ([4, 5, 6], "ods")


FIRST_CELL = '<row r="1"><c r="A1" t="s"><v>0</v></c></row>'
ONE_STRING_OFTEN = '<row><c t="s"><v>0</v></c></row>' * 1000
NOISE = "".join(f'<x a="{n:0200}"/>' for n in range(85_000))
REFUSED = {
    "empty": lambda: saved(workbook(A=[], B=[])),
    "damaged": lambda: saved(workbook(Úlohy=TABLE))[:-300],
    "damaged, or": lambda: with_rows(FIRST_CELL + "<row><c><v>1</x>"),
    "no workbook": lambda: b"\xd0\xcf\x11\xe0" + bytes(600),
    "archive, or a document": lambda: zipped({"notes.txt": "A"}),
    "unpacks to 30 MB": lambda: with_rows(" " * 30 * 2**20),
    "9,999 rows and 16,384 columns": lambda: with_rows(
        FIRST_CELL + '<row><c r="XFD9999"><v>1</v></c></row>'
    ),
    "100 columns": lambda: with_rows(
        f'{FIRST_CELL}<row r="999999">{"<c><v>1</v></c>" * 100}</row>'
    ),
    "repeat over": lambda: with_rows('<row><c t="s"><v>0</v></c></row>' * 40_000, "á" * 16_000),
    "repeat over 32": lambda: with_rows(ONE_STRING_OFTEN, long_text="a" * 10**6),
    "one piece": lambda: with_rows(f"<row>{NOISE}</row>"),
    "1,000,000 rows": lambda: ods(ods_row(ods_cell("A", times=21), times=10**6)),
    "MB of text": lambda: ods(ods_row(ods_cell("A" * 2000), times=10**6)),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_workbook_that_is_broken_or_would_fill_the_memory_is_refused(read, message):
    with pytest.raises(SlovkaError, match=message):
        read("bank.xlsx", REFUSED[message]())
