from datetime import date, datetime, time
from zoneinfo import ZoneInfo

import pytest

from slovka_core.errors import SlovkaError
from slovka_core.settings import load_settings
from slovka_worker.nightly.schedule import Schedule

PRAGUE = Schedule(time(2), ZoneInfo("Europe/Prague"))


def at(text):
    return datetime.fromisoformat(text).timestamp()


def claims(schedule, watched_since, hours):
    """What a beat that looks every minute would start."""
    started = {}
    for now in range(int(watched_since), int(watched_since) + hours * 3600, 60):
        if night := schedule.owed(watched_since, max(started, default=None), now):
            started[night] = now
    return list(started.values())


def test_the_default_is_two_at_night_in_prague():
    assert Schedule.of(load_settings()) == PRAGUE


def test_the_night_that_skips_two_o_clock_has_its_job_at_three():
    expected = ["2026-03-28T02:00+01", "2026-03-29T03:00+02", "2026-03-30T02:00+02"]
    assert claims(PRAGUE, at("2026-03-27T12:00+01"), 72) == list(map(at, expected))


def test_the_night_that_repeats_two_o_clock_has_one_job():
    expected = ["2026-10-24T02:00+02", "2026-10-25T02:00+02", "2026-10-26T02:00+01"]
    assert claims(PRAGUE, at("2026-10-23T12:00+02"), 72) == list(map(at, expected))


def test_a_bank_watched_at_noon_waits_for_the_night_and_one_watched_at_three_does_not():
    noon, three = at("2026-06-01T12:00+02"), at("2026-06-01T03:00+02")
    assert PRAGUE.owed(noon, None, noon) is None
    assert PRAGUE.missed(noon, [], noon) == []
    assert PRAGUE.owed(three, None, three) == date(2026, 6, 1)


def test_a_night_is_missed_only_once_it_is_late():
    since, ran = at("2026-05-01T12:00+02"), at("2026-06-01T02:00+02")
    assert PRAGUE.missed(since, [ran], at("2026-06-02T02:01+02")) == []
    assert PRAGUE.missed(since, [ran], at("2026-06-02T08:00+02")) == [date(2026, 6, 2)]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SLOVKA_NIGHTLY_TIME", "25:00"),
        ("SLOVKA_NIGHTLY_TIMEZONE", "Europe"),
        ("SLOVKA_NIGHTLY_TIMEZONE", "Europe/Praha"),
        ("SLOVKA_WEBHOOK_URL", "hooks/s3cret"),
    ],
)
def test_a_bad_setting_is_named_and_not_repeated(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(SlovkaError, match=f"{name} is not valid") as raised:
        load_settings()
    assert "s3cret" not in str(raised.value)
