from contextlib import contextmanager

import pytest
from msgspec.structs import replace
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from slovka_core.decisions.decision import EditorDecision, Ruling
from slovka_core.exercise import Exercise
from slovka_core.grading.results import Outcome, PartOutcome
from slovka_core.grading.verdicts import Category, Verdict
from slovka_core.messages import Language, message
from slovka_db.decisions.records import store_decisions
from slovka_reports.pages.run import write_report
from tests.support.graded import grade_file

SUSPECT = Outcome(Verdict.KEY_SUSPECT, Category.KEY_TYPO, answer_text="5", solver="ranker")
FAULT = Outcome(Verdict.INVALID, Category.DUPLICATE_ID, message("row.garbled_key"))
PARTS = [
    PartOutcome("Kolik má Ota?", Verdict.AGREES, label="a", key_text="12", answer_text="12"),
    PartOutcome(
        "Kolik mají oba?",
        Verdict.KEY_SUSPECT,
        label="b",
        key_text="31",
        answer_text="30",
        steps=["12 + 18 = 30"],
    ),
]
ROWS = [
    (
        Exercise(2, "112", "jistý odhad 12", "6", sheet="První", file="a.xlsx"),
        replace(SUSPECT, suspicion=1.0, confidence=0.9),
    ),
    (Exercise(3, "12", "nejistý", "6"), replace(SUSPECT, suspicion=0.6, confidence=0.95)),
    (
        Exercise(4, "9", "výpočet", "a) 12 b) 31"),
        replace(SUSPECT, suspicion=1.0, confidence=1.0, solver="exact", parts=PARTS),
    ),
    (Exercise(5, "120", "vadný", "6"), FAULT),
    (Exercise(6, "1", "v pořádku", "5"), Outcome(Verdict.AGREES, key=5)),
]


@pytest.fixture
def show(browser, database, store_run, tmp_path):
    def open_report(rows=ROWS, decided=()):
        run = store_run(rows)
        store_decisions(database, run.version_id, decided)
        write_report(database, run, tmp_path / "report.html", Language.EN)
        browser.get((tmp_path / "report.html").as_uri())

    return open_report


def shown(browser, selector=".item .text"):
    elements = browser.find_elements(By.CSS_SELECTOR, selector)
    return [element.text for element in elements if element.is_displayed()]


def choose(browser, selector, value):
    Select(browser.find_element(By.CSS_SELECTOR, selector)).select_by_value(value)


@contextmanager
def printing(browser):
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    try:
        yield
    finally:
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": ""})


def test_calculated_faults_come_first_and_the_order_can_be_changed(browser, show):
    show()
    orders = {
        "": ["výpočet", "jistý odhad 12", "nejistý"],
        "position": ["jistý odhad 12", "nejistý", "výpočet"],
        "confidence": ["výpočet", "nejistý", "jistý odhad 12"],
        "id": ["výpočet", "nejistý", "jistý odhad 12"],
    }
    for order in ["", "id", "position", "confidence", ""]:
        choose(browser, "#order", order)
        assert shown(browser, "#suspects .text") == orders[order]


def test_a_row_shows_its_place_and_the_part_that_differs(browser, show):
    show()
    assert "a.xlsx · První · Row 2" in shown(browser, ".place b")
    facts = shown(browser, "#suspects .item:first-of-type :is(dd, .part)")
    assert facts == ["a) 12 b) 31", "b) Kolik mají oba?", "31", "30", "12 + 18 = 30"]


def test_an_id_is_found_exactly_and_texts_on_request(browser, show):
    show()
    browser.find_element(By.ID, "search").send_keys("12")
    assert shown(browser) == ["nejistý"]
    browser.find_element(By.ID, "widen").click()
    assert "jistý odhad 12" in shown(browser)


def test_counts_follow_the_filter(browser, show):
    show()
    browser.find_element(By.ID, "search").send_keys("jist")
    assert shown(browser, "h2") == ["Keys to check 2 of 3"]
    assert shown(browser, ".tile strong") == ["2", "0", "0", "0"]
    browser.find_element(By.ID, "search").send_keys("\b" * 4)
    assert shown(browser, ".tile strong") == ["3", "1", "0", "1"]


@pytest.mark.parametrize("leave", ["away", "reload", "link"])
def test_the_controls_match_the_list_after_going_back(browser, show, tmp_path, leave):
    show()
    browser.find_element(By.ID, "search").send_keys("jist")
    choose(browser, "[name=verdict]", "key_suspect")
    choose(browser, "#order", "id")
    if leave == "reload":
        browser.refresh()
    elif leave == "link":
        browser.find_element(By.CSS_SELECTOR, ".tile").click()
        choose(browser, "[name=verdict]", "invalid")
        browser.back()
    else:
        (tmp_path / "other.html").write_text("jinde")
        browser.get((tmp_path / "other.html").as_uri())
        browser.back()
    controls = browser.find_elements(By.CSS_SELECTOR, ".toolbar :is(input, select)")
    assert [one.get_property("value") for one in controls] == ["jist", "key_suspect", "", "id"]
    assert shown(browser) == ["nejistý", "jistý odhad 12"]


def test_the_warning_of_an_unfinished_run_is_always_in_sight(browser, show):
    show([*ROWS, (Exercise(7, "7", "později"), None)])
    in_sight = """const box = document.querySelector(".pinned").getBoundingClientRect();
        return box.height > 0 && box.top >= 0 && box.bottom <= innerHeight;"""
    browser.execute_script("scrollTo(0, document.body.scrollHeight)")
    assert browser.execute_script(in_sight)
    browser.find_element(By.ID, "search").send_keys("nic takového")
    assert browser.execute_script(in_sight)
    with printing(browser):
        assert "covers 5 of 6" in shown(browser, ".pinned")[0]


def test_one_list_of_what_is_left_to_fix_is_shown_and_printed(browser, show):
    decided = [
        (ROWS[0][0], EditorDecision(Ruling.KEPT, "eva", 0)),
        (ROWS[4][0], EditorDecision(Ruling.CORRECTED, "eva", 0, "7")),
    ]
    show(decided=decided)
    assert shown(browser, "#suspects .text") == ["výpočet", "nejistý"]
    assert shown(browser, "#kept .text") == ["jistý odhad 12"]
    changes = [
        "Our answer: 5",
        "b) Kolik mají oba? 30",
        "The key has garbled characters.",
        "Corrected key: 7",
    ]
    with printing(browser):
        assert shown(browser, "#to-fix td:last-child, .item") == changes
    browser.find_element(By.CSS_SELECTOR, "[href='#to-fix']").click()
    assert shown(browser, "#to-fix td:last-child, .item") == changes


def test_every_skipped_question_is_named(browser, database, tmp_path):
    essays = "".join(f"::Sloh {n}::Popiš výlet.{{}}\n\n" for n in range(9))
    (tmp_path / "quiz.gift").write_text(f"{essays}Kolik je 2 + 3?{{#5}}", encoding="utf-8")
    run = grade_file(database, tmp_path / "quiz.gift", {})
    write_report(database, run, tmp_path / "report.html", Language.EN)
    browser.get((tmp_path / "report.html").as_uri())
    browser.find_element(By.CSS_SELECTOR, "#notes summary").click()
    summary, *questions = shown(browser, "#notes li")
    assert summary.startswith("Skipped essay questions: 9")
    assert questions == [f"Skipped: row {2 * n + 1} 'Sloh {n}' (essay)" for n in range(9)]
