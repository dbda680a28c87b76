import pytest
import sqlalchemy as sa

from slovka_core.errors import SlovkaError
from slovka_core.exercise import Exercise
from slovka_db.banks.problems import stream_problems
from slovka_db.banks.versions import latest_version, latest_versions


def texts(database, version):
    return [problem.exercise.text for problem in stream_problems(database, version.id)]


def test_only_a_changed_bank_is_a_new_version_and_old_ones_stay(database, store_bank):
    first = store_bank([Exercise(2, "a", "Kolik je 1 + 1?", "2")])
    assert store_bank([Exercise(2, "a", "Kolik je 1 + 1?", "2")]) == first

    second = store_bank([Exercise(2, "a", "Kolik je 1 + 2?", "3")])

    assert (first.number, second.number) == (1, 2)
    assert latest_version(database, "bank") == second
    assert texts(database, first) == ["Kolik je 1 + 1?"]


def test_hostile_text_stays_text(database, store_bank):
    text = "'); DROP TABLE runs; -- %s :name ? \\N \\. \t\r\n\\u0000 🍎"
    exercise = Exercise(2, text, text, text, text, text, {text: text})
    version = store_bank([exercise], name=text)
    assert [problem.exercise for problem in stream_problems(database, version.id)] == [exercise]


@pytest.mark.parametrize("character", ["\x00", "\ud800"])
def test_what_sql_cannot_hold_is_marked_as_broken(database, store_bank, character):
    version = store_bank([Exercise(2, "a", f"Ja{character}na"), Exercise(3, "b", "Ota")])
    assert texts(database, version) == ["Ja\ufffdna", "Ota"]


def test_a_reader_that_fails_midway_leaves_nothing(database, store_bank):
    def exercises():
        yield from (Exercise(n, str(n), "text") for n in range(5000))
        raise SlovkaError("the file is cut short")

    with pytest.raises(SlovkaError, match="cut short"):
        store_bank(exercises())

    assert latest_versions(database) == []
    with database.read() as connection:
        assert connection.scalar(sa.text("SELECT count(*) FROM problems")) == 0


def test_duplicates_are_found_across_batches(database, store_bank):
    exercises = [Exercise(n + 2, str(n), f"Kolik je {n} + 1?", str(n + 1)) for n in range(4500)]
    exercises[4000] = Exercise(4002, "7", "Kolik je 4000 + 1?", "4001")
    exercises[4001] = Exercise(4003, "x", "2) Kolik je 9 + 1?", "11")
    exercises[4002] = Exercise(4004, "y", "Kolik je 11 + 1?", "dvanáct")

    problems = stream_problems(database, store_bank(exercises).id)

    assert {p.exercise.row: (d.category, str(d.cause)) for p in problems if (d := p.duplicate)} == {
        4002: ("duplicate_id", "Row 9 has the same id."),
        4003: ("duplicate_conflicting_key", "Row 11 has the same text with another key."),
    }
