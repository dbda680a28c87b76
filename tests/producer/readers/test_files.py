import pytest

from slovka_core.errors import SlovkaError
from slovka_producer.readers import ReadOptions, open_bank
from slovka_producer.readers.files import bank_location, bank_name

FILES = {
    "list 10.csv": "Zadání;Téma\nC?;x\n",
    "list 2.gift": "Kolik? {#2}",
    "jaro/a.txt": "Kolik? | 1",
    "cut.json": '[{"text": "A?"}, ' * 1 + '{"text": "B?"}, ' * 1500 + "{oops",
    "README.txt": "O této složce\n",
    "results.csv": "text;answer;steps;confidence;verdict\nA?;1;;;\n",
    "logo.png": "x",
    "~$list.xlsx": "x",
    ".git/config.txt": "Kolik? | 5",
}


@pytest.fixture
def folder(tmp_path):
    for name, content in FILES.items():
        (path := tmp_path / "sbírka" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, encoding="utf-8")
    return tmp_path / "sbírka"


def test_a_folder_is_one_bank_whose_rows_know_their_files(read, folder):
    bank = read(folder)
    files = ["jaro/a.txt", "list 2.gift", "list 10.csv"]
    assert [(e.file, e.key_text) for e in bank.exercises] == [
        *zip(files, ["1", "2", ""], strict=True)
    ]
    assert [origin.file for origin in bank.origins] == files
    assert [column.role for column in bank.columns].count("text") == 1
    assert "Téma" in [column.name for column in bank.columns]


def test_whatever_gives_no_rows_is_named(read, folder):
    notes = read(folder).notes
    assert notes.startswith("Cannot read cut.json: the JSON is broken")
    assert "Files without problems were skipped: 'logo.png', 'README.txt'." in notes
    assert "own results were skipped: 'results.csv'" in notes
    assert "list 10.csv: No key column" in notes


def test_named_files_are_read_once_each_in_their_order(folder):
    paths = [folder / "results.csv", folder / "jaro/a.txt", folder / "jaro/../results.csv"]
    with open_bank(paths, ReadOptions()) as bank:
        assert [exercise.file for exercise in bank.exercises] == ["results.csv", "jaro/a.txt"]
    assert (bank_location(paths), bank_name(paths)) == (folder, "results+a")
    assert (bank_location(folder), bank_name(folder)) == (folder, "sbírka")


@pytest.mark.parametrize(
    ("names", "message"),
    [([".git/.."], "no workbook"), (["a.csv", "b.csv"], "a.csv: No such file")],
)
def test_a_bank_of_nothing_is_refused(tmp_path, names, message):
    (tmp_path / ".git").mkdir()
    paths = [tmp_path / name for name in names]
    with pytest.raises(SlovkaError, match=message), open_bank(paths, ReadOptions()):
        pass
