import base64
import io
from datetime import time
from zipfile import ZipFile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from xlsxwriter import Workbook

PRICE = "Sešit stojí 4 Kč. Kolik korun stojí 3 sešity?"
DOT = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)


def workbook(*sheets, number_format="General", text=PRICE):
    """A sheet for each list of keys, with all that a library might drop on saving."""
    with Workbook(file := io.BytesIO()) as book:
        style = book.add_format({"bold": True, "num_format": number_format})
        for keys in sheets:
            sheet = book.add_worksheet()
            sheet.write_row(0, 1, ["Zadání", "Výsledek", "Dvojnásobek"])
            sheet.set_column(1, 1, 50)
            sheet.write_comment("C2", "Ověřit!")
            for row, key in enumerate(keys, 1):
                sheet.write(row, 1, text)
                sheet.write(row, 2, key, style if key is not None else None)
                sheet.write_formula(row, 3, f"=2*C{row + 1}", None, 48)
        book.add_worksheet("Obálka").insert_image("A1", "a.png", {"image_data": io.BytesIO(DOT)})
    return file.getvalue()


def parts(content):
    with ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def cells(content):
    return {
        (sheet.title, cell.coordinate): (
            cell.value,
            cell.style_id,
            cell.comment and cell.comment.text,
        )
        for sheet in openpyxl.load_workbook(io.BytesIO(content))
        for row in sheet.iter_rows()
        for cell in row
    }


KEYS = st.lists(
    st.tuples(st.sampled_from([24, 2.5, "24", "24 Kč", None]), st.none() | st.integers(-99, 9999)),
    min_size=1,
    max_size=4,
)


@settings(max_examples=20)
@given(st.lists(KEYS, min_size=1, max_size=3))
def test_only_the_chosen_cells_change(rewritten, sheets):
    before = workbook(*([old for old, _ in keys] for keys in sheets))
    rows = [(n, r, *key) for n, keys in enumerate(sheets, 1) for r, key in enumerate(keys, 2)]
    expected, changes, touched = cells(before), {}, set()
    for position, (sheet, row, old, new) in enumerate(rows):
        if new is not None:
            changes[position] = f"{new} Kč" if old == "24 Kč" else str(new)
            value = changes[position] if isinstance(old, str) else new
            at = f"Sheet{sheet}", f"C{row}"
            expected[at] = (value, *expected[at][1:])
            touched.add(f"xl/worksheets/sheet{sheet}.xml")
    after, left = rewritten("a.xlsx", before, changes)
    assert (cells(after), left) == (expected, {})
    old_parts, new_parts = parts(before), parts(after)
    assert list(old_parts) == list(new_parts)
    assert {name for name in old_parts if old_parts[name] != new_parts[name]} == touched
    assert all(b'</sheetData><sheetCalcPr fullCalcOnLoad="1"/>' in new_parts[n] for n in touched)


@pytest.mark.parametrize(
    ("text", "number_format", "old", "key", "value"),
    [
        (PRICE, '0 "Kč"', 24, "12 Kč", 12),
        (PRICE, "General", 24, "1 200,5", 1200.5),
        (PRICE, "General", 24, "1/3", "1/3"),
        ("Kolik procent je 1 ze 4?", "0%", 0.5, "25 %", 0.25),
        ("V kolik hodin dojel?", "h:mm", 0.5, "8:15", time(8, 15)),
        (PRICE, "d.m.yyyy", 45_000, "12", "12"),
        ("Kdo má víc, Eva, nebo Iva?", "General", "Eva", "=Iva & spol.", "=Iva & spol."),
    ],
)
def test_a_cell_keeps_its_kind_where_it_can(rewritten, text, number_format, old, key, value):
    before = workbook([old], number_format=number_format, text=text)
    after, left = rewritten("a.xlsx", before, {0: key})
    cell = openpyxl.load_workbook(io.BytesIO(after)).active["C2"]
    assert (cell.value, cell.number_format, left) == (value, number_format, {})
    assert cell.data_type != "f"


def test_a_formula_is_left_while_other_keys_are_written(rewritten):
    after, left = rewritten("a.xlsx", workbook(["=4+3", 24]), {0: "12", 1: "12"})
    assert left == {0: "key_is_formula"}
    assert [cells(after)["Sheet1", at][0] for at in ("C2", "C3")] == ["=4+3", 12]


def test_a_key_that_another_row_shares_is_left(rewritten):
    with Workbook(file := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["id", 1, 2, 3])
        sheet.write_column(0, 1, ["Zadání", "Kolik je 2 + 2?", "Kolik je 3 + 2?", PRICE])
        sheet.write_column(0, 2, ["Výsledek", None, None, 24])
        sheet.merge_range("C2:C3", "3; 5")
    after, left = rewritten("a.xlsx", file.getvalue(), {0: "4", 2: "12"})
    assert left == {0: "not_written"}
    assert [cells(after)["Sheet1", at][0] for at in ("C2", "C4")] == ["3; 5", 12]
