import pytest

from slovka_db.decisions.records import decisions_by_position
from slovka_web.routes.review import PAGE


@pytest.fixture
def decisions(site, visitor, grade):
    """Opens the first doubt, and gives the stored decisions by the problem's id."""
    run = grade()
    visitor.go("/")
    visitor.follow("Pokračovat")
    return lambda: {
        at + 1: (made.ruling, made.key, made.note)
        for at, made in decisions_by_position(site.database, run.version_id).items()
    }


def test_a_doubt_shows_its_place_key_answer_and_steps(visitor, decisions):
    for shown in ("Řádek 3", "Vypočítej: 7 · 4", "Klíč v souboru27", "Náš výsledek28", "… = 28"):
        assert shown in visitor.text


def test_each_decision_is_saved_and_leads_to_the_next_row(visitor, decisions):
    visitor.press("Opravit na 28")
    visitor.press("Uložit", key="26", note="z rukopisu")
    visitor.press("Nechat klíč")
    visitor.press("Zadání k přepsání")

    assert decisions() == {
        2: ("corrected", "28", ""),
        3: ("corrected", "26 Kč", "z rukopisu"),
        4: ("kept", None, ""),
        5: ("rewrite", None, ""),
    }
    assert "Vše je rozhodnuto" in visitor.text


def test_undo_returns_to_the_row_just_decided(visitor, decisions):
    visitor.press("Nechat klíč")
    assert visitor.row == "3"
    visitor.press("Vrátit")
    assert (visitor.row, decisions()) == ("2", {})


def test_skipped_rows_come_again_after_the_last(visitor, decisions, database_url):
    for _ in range(3):
        visitor.follow("Další")
    visitor.press("Nechat klíč")
    assert visitor.row == "2"


def test_coming_back_leads_to_the_first_undecided_row(visitor, decisions):
    visitor.press("Nechat klíč")
    visitor.go("/")
    visitor.follow("Pokračovat")
    assert visitor.row == "3"


def test_a_key_that_is_no_answer_is_refused_in_czech_and_stays_typed(visitor, decisions):
    assert visitor.press("Uložit", key="asi nevím").status_code == 422
    assert "nelze přečíst jako odpověď" in visitor.text
    assert visitor.page.xpath("//input[@name='key']/@value") == ["asi nevím"]
    assert (visitor.row, decisions()) == ("2", {})


def test_only_the_part_that_differs_is_compared(visitor, decisions):
    visitor.go("/runs/1/review?at=2")
    assert visitor.page.xpath("//mark/text()")[0].startswith("b)")
    assert visitor.page.xpath("//div[@class='versus']//strong/text()") == ["31", "30"]
    visitor.press("Opravit na a) 12 b) 30")
    assert decisions() == {4: ("corrected", "a) 12 b) 30", "")}


def test_a_new_version_keeps_decisions_and_tells_what_is_new(visitor, grade, decisions):
    visitor.press("Nechat klíč")
    grade("6;Vypočítej: 9 + 9;19\n", {"Vypočítej: 9 + 9": ["18"]})
    visitor.go("/runs/1")
    visitor.follow("Přejít na nejnovější")
    assert "Rozhodnuto 1 z 5" in visitor.text
    assert "Nové nálezy od verze 1: 1." in visitor.text
    visitor.follow("Projít jen nové")
    assert visitor.row == "6"
    visitor.press("Opravit na 18")
    assert "Vše je rozhodnuto" in visitor.text


def test_the_list_shows_a_page_and_deciding_crosses_pages(visitor, grade):
    sums = {f"Vypočítej: {n} + 100": [str(n + 100)] for n in range(10, 40)}
    grade("".join(f"{n};{text};1\n" for n, text in enumerate(sums, 10)), sums)
    visitor.go(f"/runs/1/review?at={PAGE - 1}")
    assert len(visitor.page.xpath("//aside//a[i]")) == PAGE
    row = visitor.row
    visitor.press("Nechat klíč")
    assert f"{PAGE + 1} z 34" in visitor.text
    visitor.press("Vrátit")
    assert visitor.row == row


@pytest.mark.parametrize(
    "address",
    ["/runs/2", f"/runs/{10**30}/review", "/runs/1/review?at=4", "/runs/1/review?view=x", "/x"],
)
def test_a_stale_link_says_so(visitor, decisions, address):
    assert visitor.go(address).status_code == 404
    assert "Tohle tu není" in visitor.text
