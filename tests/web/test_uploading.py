import time

import pytest

from bench.servers import wait_for
from slovka_db.runs.lifecycle import get_run, list_runs
from slovka_web.forms import file_name
from slovka_web.site import open_site
from slovka_web.uploads import UNUSED_SECONDS

RIVALS = "Zadání;Výsledek;Odpověď\r\nVypočítej: 2 + 3;9;5\r\nVypočítej: 7 · 4;9;27\r\n"
SUMS = "Zadání;Výsledek\nVypočítej: 7 · 4;27\n"


def kept_files(site):
    return [path.name for path in (site.settings.home / "web" / "uploads").glob("*/file/*")]


def await_end(site, visitor):
    wait_for(lambda: all(run.state != "running" for run in list_runs(site.database)))
    visitor.go(visitor.address)


def test_chosen_columns_hold_from_the_preview_to_the_corrected_file(site, visitor, visit):
    visitor.drop("Násobilka.csv", RIVALS.encode("utf-8-sig"))
    assert "Vyberte níže ten správný" in visitor.text
    assert not visitor.page.xpath("//form[@id='start']")
    visitor.choose(key_column="Odpověď")
    assert visitor.page.xpath("//td[@data-label]/b/text()") == ["5", "27"]
    visitor.press("Spustit kontrolu")
    await_end(site, visitor)
    visitor.follow("Začít procházet")
    visitor.press("Opravit na 28")

    with open_site(site.settings) as restarted:
        returning = visit(restarted)
        returning.follow("Otevřít")
        returning.follow("Opravený soubor")
        assert "27 → 28" in returning.text
        download = returning.follow("Stáhnout opravený soubor")
        assert download.data == RIVALS.replace("27", "28").encode("utf-8-sig")
        assert "N%C3%A1sobilka-opraveno.csv" in download.headers["Content-Disposition"]


def test_a_long_file_is_counted_whole_and_checked_only_at_its_start(visitor, monkeypatch):
    monkeypatch.setattr("slovka_web.routes.banks.PREVIEWED", 2)
    visitor.drop("a.csv", SUMS + ";1\n;2\n;3\n;4\n")
    assert "5Úlohy" in visitor.text
    assert "Z prvních 2 úloh s klíčem: 2, vadných: 1." in visitor.text


def test_a_table_without_a_header_can_be_explained(visitor):
    visitor.drop("a.csv", "5;Vypočítej: 2 + 3\n28;Vypočítej: 7 · 4\n")
    assert "nepoznali jsme jeho sloupce" in visitor.text
    visitor.choose(header_row="0")
    visitor.choose(text_column="column 2", key_column="column 1")
    assert visitor.page.xpath("//td[@data-label]/b/text()") == ["5", "28"]


@pytest.mark.parametrize(
    ("content", "said"),
    [(b"", "je prázdný"), (b"%PDF-1.7", "je to PDF"), (b"PK\3\4x", "poškozený")],
)
def test_a_file_that_is_no_bank_is_refused_in_czech(site, visitor, content, said):
    visitor.drop("a.xlsx", content)
    assert said in visitor.text
    assert str(site.settings.home) not in visitor.text
    assert not visitor.page.xpath("//form")


def test_a_file_past_the_limit_is_not_kept(site, visitor):
    visitor.client.application.config["MAX_CONTENT_LENGTH"] = 1000
    assert visitor.drop("a.csv", SUMS * 100).status_code == 413
    assert "příliš velký" in visitor.text
    assert kept_files(site) == []


@pytest.mark.parametrize(
    ("sent", "kept"),
    [("../../token", "token"), ("..", "_"), ("ž" * 300 + ".csv", "ž" * 90 + ".csv")],
)
def test_a_files_name_cannot_lead_out_of_its_folder(site, visitor, sent, kept):
    visitor.drop(sent, SUMS)
    assert kept_files(site) == [kept]


def test_a_banks_name_cannot_break_a_download():
    assert file_name('a/b"\r\n.xlsx') == "a_b_.xlsx"


@pytest.mark.parametrize("name", ["sbirka-opraveno", "sbirka-corrected (2)", "sbirka (1)"])
def test_a_corrected_file_is_offered_to_its_own_bank(visitor, grade, name):
    grade()
    visitor.drop(f"{name}.csv", SUMS)
    assert visitor.page.xpath("//form[@id='start']//input/@value") == ["sbirka"]


def test_a_run_is_stopped_interrupted_and_finished_from_the_page(site, visitor, visit):
    visitor.drop("a.csv", SUMS)
    start = visitor.address
    visitor.press("Spustit kontrolu")
    visitor.go(start, {})  # a double click
    visitor.press("Zastavit kontrolu")
    assert [run.state for run in list_runs(site.database)] == ["cancelled"]

    with open_site(site.settings) as second:
        returning = visit(second)
        returning.follow("Otevřít")
        returning.press("Dokončit kontrolu")
    visitor.go("/runs/1")
    assert "Kontrola byla přerušena" in visitor.text

    visitor.press("Dokončit kontrolu")
    await_end(site, visitor)
    assert get_run(site.database, 1).state == "done"


def test_with_a_broker_the_workers_get_the_run(site, visit, redis_server):
    with open_site(site.settings.model_copy(update={"broker_url": redis_server.url})) as queued:
        visitor = visit(queued)
        visitor.drop("a.csv", SUMS)
        visitor.press("Spustit kontrolu")
        assert "Kontrola čeká" in visitor.text
    run = get_run(site.database, 1)
    assert (run.is_queued, run.state) == (True, "running")


def test_only_the_newest_file_of_a_version_is_kept_and_none_that_was_never_graded(
    site, visitor, monkeypatch
):
    for name in ("first.csv", "second.csv"):
        visitor.go("/")
        visitor.drop(name, SUMS)
        visitor.press("Spustit kontrolu", name="sbirka")
    visitor.go("/")
    visitor.drop("unused.csv", SUMS)
    site.uploads.sweep()
    assert sorted(kept_files(site)) == ["second.csv", "unused.csv"]

    tomorrow = time.time() + UNUSED_SECONDS + 1
    monkeypatch.setattr("slovka_web.uploads.time.time", lambda: tomorrow)
    site.uploads.sweep()
    assert kept_files(site) == ["second.csv"]


def test_a_bank_graded_by_a_command_asks_for_its_file_and_gives_the_rest(visitor, grade):
    grade()
    visitor.go("/runs/1")
    assert visitor.follow("výsledky pro Excel").data.startswith(b"PK")
    assert "Vypočítej: 7 · 4" in visitor.follow("CSV").text
    assert "Klíče k ověření" in visitor.follow("zpráva k tisku").text
    visitor.go("/runs/1/corrections")
    visitor.drop("jinak.csv", SUMS)
    assert visitor.page.xpath("//form[@id='start']//input/@value") == ["sbirka"]
