"""The editor's whole job in a real browser, against the real command."""

import json
import re
from pathlib import Path

import openpyxl
import pytest
from selenium.common import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from bench.servers import free_port, wait_for

BANK = Path(__file__).parents[2] / "examples" / "bank.xlsx"
CORRECTED, KEPT = "301", "304"
IS_NEXT_PAGE = "return !window.isEarlierPage && document.readyState == 'complete'"
DROP = """
const dataTransfer = new DataTransfer();
dataTransfer.items.add(new File([arguments[0]], "sbirka.csv"));
document.querySelector("h1").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
"""


class Editor:
    def __init__(self, browser):
        self.browser = browser
        # While one page gives way to the next, ChromeDriver may fail with an error of no own class.
        self._wait = WebDriverWait(browser, 120, 0.05, ignored_exceptions=[WebDriverException])

    def find(self, selector):
        return self._wait.until(lambda browser: browser.find_element(By.CSS_SELECTOR, selector))

    def attribute(self, selector, name):
        return self._wait.until(
            lambda browser: browser.find_element(By.CSS_SELECTOR, selector).get_attribute(name)
        )

    @property
    def row(self):
        return self.attribute(".doubt", "data-id")

    def press(self, *keys):
        """Keys that lead to another page."""
        self.browser.execute_script("window.isEarlierPage = true")
        ActionChains(self.browser).send_keys(*keys).perform()
        self._wait.until(lambda browser: browser.execute_script(IS_NEXT_PAGE))

    def follow(self, selector):
        self.browser.get(self.attribute(selector, "href"))

    def check(self, path):
        self.find("[type=file]").send_keys(str(path))
        self.find("#start button").click()
        self.follow("#review")

    def skip_to(self, row):
        while self.row != row:
            self.press(Keys.ARROW_RIGHT)


def start_server(slovka, port):
    server = slovka.start("web", "--port", port, "--no-browser")
    wait_for(lambda: "Ctrl-C" in slovka.output(server))
    return server, re.search(r"http://\S+", slovka.output(server))[0]


def cells(path):
    return {
        (sheet.title, cell.coordinate): (
            cell.value,
            cell.number_format,
            cell.font.b,
            cell.fill.fgColor.rgb,
        )
        for sheet in openpyxl.load_workbook(path)
        for row in sheet.iter_rows()
        for cell in row
    }


@pytest.fixture
def downloads(browser, tmp_path):
    folder = tmp_path / "downloads"
    folder.mkdir()
    behaviour = {"behavior": "allow", "downloadPath": str(folder)}
    browser.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)
    browser.get_log("browser")
    yield folder
    browser.get("about:blank")
    browser.get_log("browser")


def test_a_key_is_corrected_and_another_kept_across_a_restart(slovka, browser, downloads):
    editor, port = Editor(browser), free_port()
    server, address = start_server(slovka, port)
    browser.get(address)
    browser.get(f"{browser.current_url}?lang=cs")
    editor.check(BANK)
    editor.skip_to(CORRECTED)
    editor.press("40", Keys.ENTER)
    editor.skip_to(KEPT)
    editor.press("o")
    editor.press("v")
    editor.press("n")
    place = editor.row
    assert browser.get_log("browser") == []

    slovka.kill(server)
    start_server(slovka, port)
    browser.refresh()
    assert editor.row == place
    editor.follow("aside [href$=corrections]")
    editor.find("#download").click()
    corrected = downloads / "bank-opraveno.xlsx"
    wait_for(corrected.exists)

    before, after = cells(BANK), cells(corrected)
    assert before.keys() == after.keys()
    [changed] = [place for place in before if before[place] != after[place]]
    assert (str(after[changed][0]), after[changed][1:]) == ("40", before[changed][1:])

    editor.follow(".brand")
    editor.check(corrected)
    raised = []
    while browser.find_elements(By.CSS_SELECTOR, ".doubt"):
        raised.append(editor.row)
        editor.press("z")
    assert place in raised
    assert not {CORRECTED, KEPT} & set(raised)
    slovka.run("export", 2, results := downloads / "results.jsonl")
    rows = {row["id"]: row for row in map(json.loads, results.read_bytes().splitlines())}
    assert (rows[CORRECTED]["verdict"], rows[KEPT]["decision"]) == ("agrees", "kept")


def test_a_port_that_is_taken_is_refused(slovka):
    start_server(slovka, port := free_port())
    assert "another --port" in slovka.run("web", "--port", port, "--no-browser", code=2).stderr


def test_the_opened_browser_is_let_in_and_takes_a_file_dropped_anywhere(slovka, browser, tmp_path):
    opened = tmp_path / "opened"
    slovka.environment["BROWSER"] = f"sh -c 'echo $0 > {opened}' %s"
    server = slovka.start("web", "--port", 0)
    wait_for(lambda: opened.exists() and opened.read_text())
    address = opened.read_text().strip()
    assert address not in slovka.output(server)  # a command line is no place for the token

    browser.get(address)
    browser.execute_script(DROP, "Zadání;Výsledek\nVypočítej: 7 · 4;28\n")
    assert "Vypočítej: 7 · 4" in Editor(browser).find(".samples").text
