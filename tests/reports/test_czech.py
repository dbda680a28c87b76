"""A Czech report, workbook and CSV of a bank with every kind of fault hold no English sentence."""

import re
import tomllib
from importlib.resources import files

import lxml.html
import openpyxl
import pytest

from slovka_core.exercise import Exercise
from slovka_core.grading.judging import failure
from slovka_core.grading.results import Outcome
from slovka_core.grading.verdicts import Category, Verdict
from slovka_core.messages import Language
from slovka_db.banks.notes import store_notes
from slovka_db.banks.problems import stream_problems
from slovka_db.banks.versions import import_bank
from slovka_producer.readers import ReadOptions, open_bank
from slovka_reports.exports.run import export_run
from slovka_reports.pages.run import write_report
from tests.support.graded import outcome_of

APPLES = "Ota měl {} jablek. 4 jablka snědl. Kolik jablek mu zbylo?"
TWO = "Ota má 12 kuliček a Eva 18. a) Kolik kuliček má Ota? b) Kolik kuliček mají dohromady?"
BANK = f"""Sbírka úloh
Číslo;Zadání;Výsledek;Výraz
1;;5;
2;{"Ota má psa. " * 3000};5;
3;Ota má {"9" * 60} psů. Kolik?;5;
4;Ota m\ufffd 5 ps\ufffd. Kolik?;5;
5;{APPLES.format(5)};#REF!;
6;{APPLES.format(6)};12. 3. 2024;
7;{APPLES.format(7)};3;7 - (
8;{APPLES.format(8)};3;8 / 0
9;{APPLES.format(9)};3;9 - 4
9;{APPLES.format(10)};6;
11;{APPLES.format(10)};7;
12;{TWO};a) 12 b) 31;
13;a;b;c;d;e
14;"Neuzavřená uvozovka;5;
"""
FAULTS = list(Category)[: list(Category).index(Category.CRASH)]


def vocabulary():
    """The words of English phrases that no Czech phrase uses."""
    words = {"en": set(), "cs": set()}

    def visit(entry):
        for name, value in entry.items():
            if isinstance(value, dict):
                visit(value)
            else:
                words[name].update(re.findall(r"\w+", re.sub(r"\{.*?\}", "", value.lower())))

    for folder in (files("slovka_core.messages"), files("slovka_reports") / "texts"):
        for file in folder.iterdir():
            if file.name.endswith(".toml"):
                visit(tomllib.loads(file.read_text("utf-8")))
    return {word for word in words["en"] - words["cs"] if word.isalpha()}


def english_in(texts):
    """Codes and column names are single words, so it takes words in a row."""
    english = vocabulary()
    sentences = (re.findall(r"\w+", text.lower()) for text in texts)
    return [words for words in sentences if len(words) > 1 and english.intersection(words)]


@pytest.fixture
def run(database, store_run, tmp_path):
    (tmp_path / "sbírka.csv").write_text(BANK, encoding="utf-8")
    with open_bank(tmp_path / "sbírka.csv", ReadOptions()) as bank:
        version = import_bank(database, "sbírka", "sbírka.csv", bank.columns, bank.exercises)
    results = [
        (exercise, outcome_of(exercise, {TWO: ["12", "30"]}, duplicate))
        for exercise, duplicate in stream_problems(database, version.id)
    ]
    assert {outcome.category for _, outcome in results} >= set(FAULTS)
    for row, category in enumerate(list(Category)[len(FAULTS) :], 100):
        exercise = Exercise(row, str(row), APPLES.format(row))
        is_failure = category in (Category.CRASH, Category.TIMEOUT)
        outcome = Outcome(Verdict.DISAGREES, category)
        results.append((exercise, failure(exercise, category) if is_failure else outcome))
    stored = store_run([*results, (Exercise(999, "999", "Později."), None)], bank.columns, "sbírka")
    assert bank.notes
    store_notes(database, stored.version_id, bank.notes)
    return stored


def report_texts(database, run, folder, language):
    write_report(database, run, folder / "zpráva.html", language)
    page = lxml.html.parse(folder / "zpráva.html")
    texts = page.xpath("//text()[not(parent::script or parent::style)]")
    attributes = "@placeholder | //@aria-label | //@data-template | //@data-by-id | //@data-label"
    # The file's name is the user's own.
    return [text.replace("bank.xlsx", "") for text in texts + page.xpath(f"//{attributes}")]


def workbook_texts(database, run, folder, language):
    export_run(database, run, folder / "výsledky.xlsx", language)
    sheet = openpyxl.load_workbook(folder / "výsledky.xlsx").active
    [rule] = sheet.data_validations.dataValidation
    cells = [cell for row in sheet.values for cell in row if isinstance(cell, str)]
    return [*cells, rule.prompt, rule.error]


def csv_texts(database, run, folder, language):
    export_run(database, run, folder / "výsledky.csv", language)
    return re.split("[;\n]", (folder / "výsledky.csv").read_text("utf-8-sig"))


@pytest.mark.parametrize("texts", [report_texts, workbook_texts, csv_texts])
def test_a_czech_file_holds_no_english_sentence(database, run, tmp_path, texts):
    assert len(english_in(texts(database, run, tmp_path, Language.EN))) > len(FAULTS)
    assert english_in(texts(database, run, tmp_path, Language.CS)) == []


def test_json_lines_stay_english(database, run, tmp_path):
    export_run(database, run, tmp_path / "results.jsonl", Language.CS)
    assert "The row has no text." in (tmp_path / "results.jsonl").read_text("utf-8")
