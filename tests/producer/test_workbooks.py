import io
import zipfile
from datetime import date, time, timedelta

import openpyxl
import pytest
import xlsxwriter

from slovka_core.errors import SlovkaError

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


def with_rows(rows_xml, text="text"):
    """A workbook with one shared string and a hand-written sheet."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        book.add_worksheet().write(0, 0, text)
    with zipfile.ZipFile(file) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = f"<worksheet><sheetData>{rows_xml}</sheetData></worksheet>"
    return zipped(parts | {"xl/worksheets/sheet1.xml": sheet})


def ods(*rows):
    content = (
        "<office:document-content><office:body><office:spreadsheet>"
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
        (timedelta(hours=30, seconds=5), "30:00:05"),
        (date(2026, 4, 3), "2026-04-03"),
        (True, "true"),
        ("#DIV/0!", "#DIV/0!"),
        ("=1+2", "#NOT CALCULATED"),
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
    assert bank.pairs == [("A", "12,5"), ("A", "12,5"), ("B", "#ERROR")]
    assert (bank.rows, bank.origins[0].format) == ([4, 5, 6], "ods")


FIRST_CELL = '<row r="1"><c r="A1" t="s"><v>0</v></c></row>'
REFUSED = {
    "empty": lambda: saved(workbook(A=[], B=[])),
    "damaged": lambda: saved(workbook(Úlohy=TABLE))[:-300],
    "damaged, or": lambda: with_rows(FIRST_CELL + "<row><c><v>1</x>"),
    "no workbook": lambda: b"\xd0\xcf\x11\xe0" + bytes(600),
    "archive, or a document": lambda: zipped({"word/document.xml": "<w/>"}),
    "unpacks to 30 MB": lambda: with_rows(" " * 30 * 2**20),
    "16,384 columns": lambda: with_rows(FIRST_CELL + '<row><c r="XFD9999"><v>1</v></c></row>'),
    "100 columns": lambda: with_rows(
        f'{FIRST_CELL}<row r="999999">{"<c><v>1</v></c>" * 100}</row>'
    ),
    "repeat over": lambda: with_rows('<row><c t="s"><v>0</v></c></row>' * 40_000, "á" * 16_000),
    "1,000,000 rows": lambda: ods(ods_row(ods_cell("A", times=21), times=10**6)),
    "MB of text": lambda: ods(ods_row(ods_cell("A" * 2000), times=10**6)),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_workbook_that_is_broken_or_would_fill_the_memory_is_refused(read, message):
    with pytest.raises(SlovkaError, match=message):
        read("bank.xlsx", REFUSED[message]())
