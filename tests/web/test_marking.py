import pytest

from bench.servers import wait_for
from slovka_web.held_sheets import HeldSheet, HeldSheets

CLASS = "Žák;1;2\nAlfa Ukázková;5;28\nBeta Vzorová;6;28\n"


@pytest.fixture
def teacher(visitor, grade):
    grade()
    visitor.go("/runs/1/review")
    visitor.press("Opravit na 28")
    visitor.follow("Odpovědi žáků")
    return visitor


def test_a_class_is_marked_by_the_corrected_key_and_no_name_is_stored(site, teacher):
    teacher.drop("3A.csv", CLASS)
    marks = teacher.address
    assert teacher.page.xpath("//div[@class='table pupils']//b/text()") == ["100\xa0%", "50\xa0%"]
    assert "podle opraveného klíče" in teacher.text
    for download in ("CSV", "podrobnou zprávu"):
        assert "Beta Vzorová" in teacher.follow(download).text
    teacher.go(marks)
    assert teacher.follow("pro Excel").data.startswith(b"PK")

    stored = [path for path in site.settings.home.rglob("*") if path.is_file()]
    assert not [path for path in stored if "Vzorová".encode() in path.read_bytes()]
    assert not list(site.scratch.iterdir())


def test_hidden_names_stay_out_of_the_page_and_the_downloads(teacher):
    teacher.drop("3A.csv", CLASS)
    assert "Vzorová" not in teacher.follow("Skrýt jména").text
    assert "Vzorová" not in teacher.follow("CSV").text


def test_the_pupils_column_can_be_chosen(teacher):
    teacher.drop("3A.csv", "1;2;Kdopak;Parta\n5;28;Alfa;x\n")
    assert "ve kterém sloupci jsou žáci" in teacher.text
    teacher.choose(pupil_column="Kdopak")
    assert teacher.page.xpath("//div[@class='table pupils']//td[1]/text()") == ["Alfa"]


def test_a_forgotten_sheet_is_gone(teacher):
    teacher.drop("3A.csv", CLASS)
    marks = teacher.address
    teacher.press("Zapomenout hned")
    assert "Vzorová" not in teacher.go(marks).text
    assert "už zapomněli" in teacher.text


def test_a_sheet_is_forgotten_by_itself():
    sheets = HeldSheets(seconds=0.01)
    sheet_id = sheets.hold(HeldSheet("3A.csv", b"x"))
    wait_for(lambda: sheets.find(sheet_id) is None)
