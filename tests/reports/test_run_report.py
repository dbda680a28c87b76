import re
import tomllib
from importlib.resources import files
from string import Formatter

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from slovka_core.errors import SlovkaError
from slovka_core.exercise import Exercise
from slovka_core.grading.judging import failure
from slovka_core.grading.results import Outcome, SolverResult
from slovka_core.grading.verdicts import Category, Verdict
from slovka_core.messages import Language, message
from slovka_reports.pages import run_summary
from slovka_reports.pages.run import write_report
from slovka_reports.wording import Wording

SCRIPT = "<script>document.title = 'run'</script><img src=x onerror=\"document.title = 'run'\">"


def suspect(suspicion):
    return Outcome(
        Verdict.KEY_SUSPECT,
        Category.WRONG_OPERATION,
        key=13,
        answer_text="5",
        steps=["9 - 4 = 5"],
        suspicion=suspicion,
        expression_type="a + b",
    )


def fault(category):
    return Outcome(Verdict.INVALID, category, message("row.empty_text"), key=1)


AGREES = Outcome(
    Verdict.AGREES, key=5, expression_type="a + b", predictions={"svm": SolverResult(right=True)}
)
MIXED = {
    "Žába má čtyři nohy.": AGREES,
    "méně jistý": suspect(0.6),
    SCRIPT: suspect(0.95),
    "vadný": fault(Category.EMPTY_TEXT),
    "nevyřešený": Outcome(Verdict.UNSOLVED, Category.NO_SOLUTION, key=3),
}


@pytest.fixture
def report(database, store_run, tmp_path):
    def write(outcomes, lang=Language.EN, **options):
        results = [
            (Exercise(row, f"U{row}", text, "13"), outcome)
            for row, (text, outcome) in enumerate(outcomes.items(), 2)
        ]
        path = tmp_path / "report.html"
        write_report(database, store_run(results, **options), path, lang)
        return path

    return write


def shown(browser, selector=".item .text"):
    elements = browser.find_elements(By.CSS_SELECTOR, selector)
    return [element.text for element in elements if element.is_displayed()]


def test_the_likeliest_wrong_keys_come_first_then_faults_then_charts(browser, report):
    browser.get(report(MIXED).as_uri())
    assert shown(browser)[:3] == [SCRIPT, "méně jistý", "vadný"]
    assert shown(browser, "h2")[:3] == ["Keys to check 2", "Faults to fix 1", "Overview"]
    assert shown(browser, "#suspects dd")[:3] == ["13", "5", "9 - 4 = 5"]


def test_markup_in_a_problem_or_a_bank_name_stays_text(browser, report):
    browser.get_log("browser")
    browser.get(report(MIXED, name=f"</title>{SCRIPT}").as_uri())
    assert SCRIPT in shown(browser)
    assert browser.title == f"</title>{SCRIPT} · Slovka"
    assert len(browser.find_elements(By.CSS_SELECTOR, "script, img")) == 1
    assert browser.get_log("browser") == []


def test_search_ignores_accents_and_combines_with_filters(browser, report):
    browser.get(report(MIXED).as_uri())
    search = browser.find_element(By.ID, "search")
    search.send_keys("NOHY zaba")
    assert shown(browser) == ["Žába má čtyři nohy."]
    search.clear()
    Select(browser.find_element(By.NAME, "verdict")).select_by_value("key_suspect")
    assert shown(browser) == [SCRIPT, "méně jistý"]
    search.send_keys("u3")
    assert shown(browser) == ["méně jistý"]
    Select(browser.find_element(By.NAME, "category")).select_by_value("empty_text")
    assert shown(browser, ".item, output") == ["Problems with this id: 0"]


def test_accuracy_divides_by_every_valid_problem_with_a_key(browser, report):
    browser.get(report(MIXED).as_uri())
    rows = {" ".join(row.split()) for row in shown(browser, ".chart tr")}
    assert {"Our answer 25% 1 of 4", "svm 25% 1 of 4", "pattern 0% 0 of 4"} <= rows
    assert {"a + b 33% 1 of 3", "Other or unknown 0% 0 of 1", "Suspect key 2 40%"} <= rows


def test_a_long_list_unfolds_on_request_and_is_searched_whole(browser, report):
    browser.get(report({f"úloha {n}.": suspect(0.9) for n in range(25)}).as_uri())
    assert len(shown(browser)) == 20
    browser.find_element(By.ID, "search").send_keys("24.")
    assert shown(browser) == ["úloha 24."]
    browser.refresh()
    browser.find_element(By.ID, "search").clear()
    browser.find_element(By.CSS_SELECTOR, "#suspects button").click()
    assert len(shown(browser)) == 25


def test_nothing_overflows_a_phone_screen(browser, report):
    phone = {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": True}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    try:
        page = report(MIXED | {"x" * 300: suspect(0.7)}, Language.CS).as_uri()
        for address in (page, f"{page}#to-fix"):
            browser.get(address)
            assert browser.execute_script("return document.documentElement.scrollWidth") == 360
    finally:
        browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def test_report_needs_nothing_from_the_network(report):
    assert not re.search(r"https?:|src=\"|<link|url\(|@import", report(MIXED).read_text("utf-8"))


def test_empty_categories_and_sections_are_hidden(report):
    page = report({"a": AGREES}).read_text("utf-8")
    assert "No faulty row and no suspect key was found." in page
    for absent in ('id="faults"', 'id="suspects"', "Error categories", "Unsolved"):
        assert absent not in page


@pytest.mark.parametrize("suspicion", [None, 0.1])
def test_solvers_that_cannot_suspect_a_key_do_not_give_the_all_clear(report, suspicion):
    page = report({"a": Outcome(Verdict.DISAGREES, suspicion=suspicion)}).read_text("utf-8")
    assert ("cannot call a key suspect" in page) == (suspicion is None)
    assert ("no suspect key was found" in page) == (suspicion is not None)


def test_a_large_run_lists_its_likeliest_and_says_what_it_leaves_out(report, monkeypatch):
    monkeypatch.setattr(run_summary, "_BATCH", 3)
    monkeypatch.setitem(run_summary.LISTED, Verdict.KEY_SUSPECT, 2)
    monkeypatch.setitem(run_summary.LISTED, Verdict.INVALID, 1)
    outcomes = {f"p{n}": suspect(n / 10) for n in (6, 9, 5, 7, 8)}
    outcomes |= {"flood1": fault(Category.EMPTY_TEXT), "flood2": fault(Category.EMPTY_TEXT)}
    page = report(outcomes | {"rare": fault(Category.DUPLICATE_ID)}).read_text("utf-8")
    assert re.findall('class="text" lang="cs">(.*?)<', page) == ["p9", "p8", "flood1", "rare"]
    assert "This report lists 2 of the 5. The export has them all: slovka export 1" in page
    to_fix = re.findall('<td lang="cs">(.*?)<', page)
    assert to_fix == ["p6", "p9", "p5", "p7", "p8", "flood1", "flood2", "rare"]


@pytest.mark.parametrize(("first", "graded"), [(AGREES, 1), (None, 0)])
def test_an_unfinished_run_says_how_much_it_covers(report, first, graded):
    page = report({"a": first, "b": None}).read_text("utf-8")
    assert f"the report covers {graded} of 2 problems" in page


@pytest.mark.parametrize(
    ("name", "heading"), [("cs_CZ.UTF-8", "Vady k opravě"), ("de_DE.UTF-8", "Faults to fix")]
)
def test_language_follows_the_locale(report, monkeypatch, name, heading):
    monkeypatch.setenv("LC_ALL", name)
    assert heading in report(MIXED, lang=None).read_text("utf-8")


def test_report_refuses_another_extension(database, store_run, tmp_path):
    run = store_run([(Exercise(2, "1", "a"), AGREES)])
    with pytest.raises(SlovkaError, match=r"\.html"):
        write_report(database, run, tmp_path / "report.pdf", None)


def test_every_verdict_and_category_has_a_name():
    wording = Wording(Language.CS, "run")
    assert all(wording.phrase(f"verdict.{verdict}") for verdict in Verdict)
    assert all(wording.phrase(f"category.{category}") for category in Category)


def test_every_phrase_has_both_languages_with_the_same_blanks():
    def blanks(phrase):
        return {name.partition(".")[0] for _, name, _, _ in Formatter().parse(phrase) if name}

    def visit(entry):
        if "en" in entry or "cs" in entry:
            assert blanks(entry["en"]) == blanks(entry["cs"]), entry
        else:
            for child in entry.values():
                visit(child)

    for file in (files("slovka_reports") / "texts").iterdir():
        visit(tomllib.loads(file.read_text("utf-8")))


@pytest.mark.parametrize("cause", [Category.CRASH, Category.TIMEOUT])
def test_the_cause_of_a_failure_is_translated(report, cause):
    page = report({"a": failure(Exercise(1, "1", "a"), cause)}, Language.CS).read_text("utf-8")
    assert "Kontrola této úlohy pokaždé" in page


def test_percentages_never_round_to_certainty():
    english, czech = (Wording(language, "run") for language in (Language.EN, Language.CS))
    assert [english.percent(share) for share in (0, 0.001, 0.999, 1)] == ["0%", "1%", "99%", "100%"]
    assert (czech.percent(0.125, 1), czech.number(12_500)) == ("12,5\u00a0%", "12\u00a0500")
