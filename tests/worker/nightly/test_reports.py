from datetime import UTC, date

import pytest

from slovka.display.comparison import print_comparison
from slovka.nightly.display import print_review
from slovka_core.grading.results import RunState
from slovka_core.messages import Language
from slovka_db.models.registry import unname_model
from slovka_db.nightly.jobs import last_job
from slovka_db.runs.lifecycle import stop_run
from slovka_producer.nightly.review import review
from slovka_reports.nightly.page import write_nightly_report
from slovka_reports.pages.comparison import write_comparison_report
from slovka_worker.comparing import compare_runs
from slovka_worker.nightly.schedule import Schedule

MARKUP = "<script>alert(1)</script> \x1b[2J 5?"


@pytest.fixture
def lab(lab):
    lab.model("base", active=True)
    lab.model("new", trained_on=[lab.text(0)])
    lab.bank([("<b>", MARKUP, "1"), *lab.rows(19)], name="<i>bank", watch=True)
    return lab


@pytest.fixture
def show(lab, capsys):
    """The last job on the terminal, and as an English page."""

    def show(night=0):
        found = review(lab.database, lab.settings, last_job(lab.database), lab.night(night))
        print_review(found, Schedule.of(lab.settings))
        path = lab.folder / "nightly.html"
        for language in (Language.CS, Language.EN):
            write_nightly_report(found.outcome, [date(2026, 6, 1)], UTC, path, language)
        return capsys.readouterr().out, path.read_text()

    return show


@pytest.mark.parametrize(("language", "finding"), [("cs", "Zhoršení"), ("en", "Regression")])
def test_a_comparison_shows_what_broke_as_text(lab, language, finding):
    comparison = lab.job(active={19}, candidate=range(12)).banks[0].comparison
    write_comparison_report(comparison, lab.folder / "report.html", Language(language))
    page = (lab.folder / "report.html").read_text()
    assert f"{finding}:" in page
    assert page.count("<article") == 13
    assert "&lt;script&gt;alert" in page
    assert not any(markup in page for markup in ("<script>alert", "<i>", "id <b>"))


def test_every_state_of_a_job_says_what_to_do(lab, show):
    def both_say(phrase, night=0):
        printed, page = show(night)
        assert "\x1b[2J" not in printed
        assert "<script>alert" not in page
        return phrase in printed and phrase in page

    assert both_say("job has run yet")
    lab.begin()
    assert both_say("The job has not finished")
    lab.end(candidate=range(12))
    lab.conclude()
    assert both_say("Do not promote new")
    lab.model("better")
    lab.begin()
    stop_run(lab.database, 3, RunState.INTERRUPTED, "The parser differs.")
    assert both_say("The parser differs.")
    lab.job()
    assert both_say("slovka models promote better")
    lab.configure(nightly_promote=True)
    lab.job()
    assert both_say("slovka models rollback")
    lab.job()
    assert both_say("No bank regressed")
    assert both_say("out of date", night=3)
    assert ">Pass<" not in show(night=3)[1]
    lab.job()
    assert both_say("Nothing has changed")
    lab.model("worse", active=True)
    lab.job(active=range(12))
    assert both_say("slovka nightly --accept 5")


def test_a_first_night_says_that_it_compared_nothing(lab, show):
    unname_model(lab.database, "new")
    lab.job()
    assert all("no baseline to compare with" in shown for shown in show())


def test_a_comparison_lists_the_edited_added_and_removed_rows(lab, capsys):
    before = lab.run(lab.bank([("a", "Stejná?", "1"), ("b", "Stará?", "1"), ("c", "Pryč?", "1")]))
    after = lab.run(lab.bank([("a", "Stejná?", "1"), ("b", "Nová?", "77"), ("d", MARKUP, "1")]))
    comparison = compare_runs(lab.database, before, after, 10)
    print_comparison(comparison, 10)
    write_comparison_report(comparison, lab.folder / "report.html", Language.CS)
    for shown in (capsys.readouterr().out, (lab.folder / "report.html").read_text()):
        assert all(text in shown for text in ("Stará?", "Nová?", "77", "Pryč?", "alert(1)"))
        assert "Stejná" not in shown
