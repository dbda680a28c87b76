import csv
import io
import tracemalloc
import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from slovka_core.czech.text import is_garbled
from slovka_core.errors import SlovkaError
from slovka_core.messages import Language
from slovka_producer.readers import ReadOptions, open_bank, open_table
from slovka_producer.readers.limits import MAX_FILE

PAIRS = [
    ("Šárka má 4 žluté míče, Ťuk 3. Kolik jich mají?", "7"),
    ('Knížka "Broučci" stojí 25 Kč; kolik stojí půlka?', "12,5"),
]


def saved(rows=PAIRS, header=("zadání", "výsledek"), delimiter=";", end="\r\n", **dialect):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, lineterminator=end, **dialect).writerows([header, *rows])
    return file.getvalue()


@pytest.mark.parametrize(
    "encoding",
    "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1250 iso-8859-2 cp852 mac-latin2".split(),
)
@pytest.mark.parametrize("delimiter", ";,\t|")
def test_the_encoding_and_delimiter_are_found(read, encoding, delimiter):
    assert read("bank.csv", saved(delimiter=delimiter).encode(encoding)).pairs == PAIRS


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        (saved(end="\n"), [2, 3]),
        (saved(end="\r"), [2, 3]),
        (saved(end=";;;\r\n"), [2, 3]),
        (saved(end="\r\n;\r\n\r\n"), [4, 7]),
        (saved(quoting=csv.QUOTE_ALL), [2, 3]),
        (saved().rstrip(), [2, 3]),
        (saved() + "\x1a", [2, 3]),
        ("sep=;\r\n" + saved(), [2, 3]),
        ("sep=~\r\n" + saved(delimiter="~"), [2, 3]),
        ("Slovní úloha;\r\nMatematika, 3. třída, jaro;\r\n;\r\n" + saved(), [5, 6]),
        (saved(PAIRS[:1]) + "\ufeff" + saved(PAIRS[1:]), [2, 4]),
    ],
)
def test_an_ordinary_file_reads_like_a_clean_one_with_the_rows_that_excel_shows(
    read, content, rows
):
    bank = read("bank.csv", content)
    assert (bank.pairs, bank.rows) == (PAIRS, rows)


def test_excels_unicode_text_is_a_table(read):
    assert read("bank.txt", saved(delimiter="\t").encode("utf-16")).pairs == PAIRS


def test_the_first_accent_may_come_late(read):
    filler = [("Kolik je 1 a 1? " * 60, "2")] * 1300
    content = saved(filler + PAIRS, header=("text", "key")).encode("cp1250")
    assert read("bank.csv", content).pairs[-2:] == PAIRS


@pytest.mark.parametrize(
    ("role", "names"),
    [
        (
            "text",
            "text,Problem,QUESTION,Zadání,zadani,úloha,Slovní úloha,slovni_uloha,příklad,otázka",
        ),
        ("key", "answer,Key,result,VÝSLEDEK,odpoved,řešení,klíč, Výsledek (Kč): "),
        ("expression", "expression,výraz,Vypocet"),
        ("id", "ID,číslo,Č.," + unicodedata.normalize("NFD", "Číslo")),
    ],
)
def test_headers_are_known_in_any_case_with_or_without_accents(read, role, names):
    for name in names.split(","):
        header = (name, "téma" if role == "text" else "text")
        assert read("bank.csv", saved(header=header)).columns[0] == (name.strip(), role)


@pytest.mark.parametrize(
    ("header", "message"),
    [
        (("text", "answer", "key"), "'answer', 'key' .* --key-column"),
        (("úloha", "zadání", "key"), "'úloha', 'zadání' .* --text-column"),
        (("text", "key", "key"), r"'key', 'key \(2\)' .* --key-column"),
        (("id", "obsah", "key"), "'id', 'obsah', 'key'.* --text-column"),
        (("obsah", "správně"), "no header .* --text-column"),
    ],
)
def test_a_doubtful_header_names_the_columns_and_the_option(read, header, message):
    with pytest.raises(SlovkaError, match=message):
        read("bank.csv", saved(header=header))


@pytest.mark.parametrize(
    "options",
    [
        {"text_column": "OBSAH", "key_column": "spravne"},
        {"text_column": "A", "key_column": "2", "header_row": 2},
    ],
)
def test_options_name_the_columns(read, options):
    content = "Sbírka\n" + saved(header=("obsah", "správně"))
    assert read("bank.csv", content, **options).pairs == PAIRS


def test_a_table_may_have_no_header(read):
    content = saved(PAIRS[1:], header=PAIRS[0])
    assert read("bank.csv", content, header_row=0, text_column="1", key_column="2").pairs == PAIRS


def test_the_column_that_was_not_chosen_is_kept_with_the_other_extras(read):
    bank = read("bank.csv", "text;answer;key;;x;x\nA;1;2;3;4;5\n", key_column="key")
    assert bank.pairs == [("A", "2")]
    assert bank.exercises[0].extra == {"answer": "1", "column 4": "3", "x": "4", "x (2)": "5"}


def test_a_missing_key_column_is_pointed_out(read):
    assert "'správně'. Name it with --key-column" in read("b.csv", "text;správně\nA;1\n").notes


def test_a_blank_id_never_repeats_another_rows_id(read):
    assert [e.id for e in read("b.csv", "id;text\n3;A\n;B\n").exercises] == ["3", "row 3"]
    assert [e.id for e in read("b.csv", "text\nA\nB, C\n").exercises] == ["2", "3"]


def test_our_own_answers_never_come_back_as_the_key(read):
    ours = "steps;confidence;verdict;category"
    assert read("b.csv", f"text;answer;{ours}\nA;5;;;;\n").pairs == [("A", "")]
    assert read("b.csv", f"text;answer;slovka_answer;{ours}\nA;4;5;;;;\n").pairs == [("A", "4")]


def test_the_apostrophe_that_guards_a_cell_is_not_part_of_it(read):
    [exercise] = read("b.csv", "id;text;výraz;x\n'007;'- Kolik?;'=3+4;'tak'\n").exercises
    assert (exercise.id, exercise.text, exercise.expression_text) == ("007", "- Kolik?", "=3+4")
    assert exercise.extra == {"x": "'tak'"}


def test_a_line_break_stays_in_its_cell_and_its_row(read):
    pairs = [("Má 3, Eva 4.\r\n\r\nKolik, celkem?", "7"), *PAIRS]
    bank = read("bank.csv", saved(pairs, delimiter=","))
    assert (bank.pairs, bank.rows) == (pairs, [2, 3, 4])


def test_typed_quotes_and_spaces_are_understood(read):
    assert read("b.csv", 'text;key\n"Ahoj," řekl.;5\n').pairs == [('"Ahoj," řekl.', "5")]
    assert read("b.csv", 'key, text\n5, "Má 2, 3."\n').pairs == [("Má 2, 3.", "5")]


@pytest.mark.parametrize("later", ["B;2", '"B; b";2', 'B 32";2'])
@pytest.mark.parametrize("between", [0, 1, 500])
def test_an_unclosed_quote_spoils_its_own_row_only(read, later, between):
    bank = read("bank.csv", 'text;key\n"A;1\n' + "X;0\n" * between + f"{later}\nC;3\n")
    assert bank.unreadable == [2]
    assert [key for _, key in bank.pairs[1:]] == ["0"] * between + ["2", "3"]


def test_a_row_with_too_many_cells_is_unreadable_and_a_short_one_is_not(read):
    bank = read("bank.csv", "text,key\nMá 3, Eva 4.,7\nB\nC,3\n")
    assert (bank.unreadable, bank.pairs[1:]) == ([2], [("B", ""), ("C", "3")])


def test_a_nul_spoils_its_own_row_only(read):
    assert read("bank.csv", saved() + "A\0;1\r\n").pairs == [*PAIRS, ("A\0", "1")]


def test_a_stray_byte_spoils_its_own_row_only(read):
    bank = read("bank.csv", saved().encode() + b"M\xe1 5.;5\r\n", encoding="utf-8")
    assert bank.pairs == [*PAIRS, ("M\ufffd 5.", "5")]


def test_a_huge_cell_is_kept_and_an_endless_line_is_cut(read):
    bank = read("bank.csv", f"text;key\n{'a' * 200_000};1\n{'a' * 10_000_001};2\nC;3\n")
    assert (bank.unreadable, [key for _, key in bank.pairs]) == ([3], ["1", "", "3"])


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (None, {}, "No such file"),
        (b"", {}, "empty"),
        (b"\xef\xbb\xbf\r\n", {}, "empty"),
        (bytes(range(256)) * 4, {}, "not text"),
        (b"%PDF-1.7", {}, "PDF"),
        (b"<html><table></table></html>", {}, "<html>"),
        ("text" + ";x" * 1000, {}, "1000 columns"),
        (saved(), {"encoding": "czech"}, "--encoding"),
        (saved(), {"encoding": "hex"}, "--encoding"),
        (saved(), {"format": "pdf"}, "--format"),
        (saved(), {"format": "xlsx"}, "--format"),
        (saved(), {"delimiter": ";;"}, "--delimiter"),
        (saved(), {"header_row": 9}, "--header-row"),
        (saved(), {"key_column": "body"}, "--key-column 'body'"),
        (saved(), {"key_column": "1", "text_column": "1"}, "two roles"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(read, content, options, message):
    with pytest.raises(SlovkaError, match=f"bank.csv: .*{message}"):
        read("bank.csv", content, **options)


def test_a_file_past_the_limit_is_refused_unread(read, tmp_path):
    with (tmp_path / "bank.csv").open("wb") as file:
        file.truncate(MAX_FILE + 1)
    with pytest.raises(SlovkaError, match="limit of 2,048 MB") as refusal:
        read("bank.csv")
    assert "větší než povolených 2\u00a0048 MB" in refusal.value.say(Language.CS)


def test_a_large_file_streams(tmp_path):
    path = tmp_path / "bank.csv"
    path.write_bytes(b"text;key\n" + ("Kolik má jablek? " * 500 + ";7\n").encode() * 2000)
    tracemalloc.start()
    with open_bank(path, ReadOptions()) as bank:
        total = sum(1 for _ in bank.exercises)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert total == 2000
    assert peak < path.stat().st_size / 2


def test_any_table_can_be_opened_with_a_header_test_of_its_own(tmp_path):
    path = tmp_path / "answers.csv"
    path.write_text("Písemka, 3. A\nžák;1;2\nEva;7\n", encoding="cp1250")
    with open_table(path, ReadOptions(), lambda cells: "žák" in cells) as table:
        assert table.header == ["žák", "1", "2"]
        assert [(row.number, row.cells) for row in table.rows] == [(3, ["Eva", "7", ""])]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.tuples(st.text('ář 1"\n').map("A{}".format), st.text('1,;"\t')), min_size=1),
    st.sampled_from(";,\t"),
)
def test_whatever_a_csv_writer_writes_is_read_back(read, pairs, delimiter):
    assert read("bank.csv", saved(pairs, delimiter=delimiter)).pairs == pairs


@pytest.mark.parametrize("encoding", ["cp1250", "iso-8859-2", "cp852", "mac-latin2"])
def test_utf_8_that_is_taken_for_a_code_page_never_passes_for_sound_text(read, encoding):
    bank = read("bank.csv", saved(header=("text", "key")), encoding=encoding)
    assert all(is_garbled(text) for text, _ in bank.pairs)
