"""Times of day, durations and weekdays."""

import random
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from slovka_core.answers.kinds import TimeOfDay
from slovka_core.parts.splitting import split_exercise
from slovka_models.plans.clock import plan_clock
from slovka_models.plans.plan import GUESSED, LIKELY
from tests.support.grading import graded

LINES = (Path(__file__).parents[2] / "fixtures/clock.tsv").read_text("utf-8").splitlines()
HOURS = "jednu dvě tři čtyři pět šest sedm osm devět deset jedenáct dvanáct".split()
HALVES = "jedné druhé třetí čtvrté páté šesté sedmé osmé deváté desáté jedenácté dvanácté".split()
DAYS = "pondělí úterý středa čtvrtek pátek sobota neděle".split()


def plan(text):
    return plan_clock(split_exercise(text)[-1])


def answer(text):
    return plan(text).conclude([]).answer


@pytest.mark.parametrize(("text", "expected"), [line.split("\t") for line in LINES])
def test_a_wording_is_understood(text, expected):
    assert str(answer(text)) == expected
    assert plan(text).trust >= LIKELY


@pytest.mark.parametrize(
    "text",
    [
        "Kolik je 20:10?",
        "Obchod otevírá v 8 hodin. Napiš, kdy zavírá.",
        "Čte 2 hodiny ráno a 1 hodinu večer. Kolik hodin čte?",
        "Lenochod prospí 19 hodin denně. Kolik hodin je vzhůru?",
        "Slunce vyšlo v 6 hodin a zapadlo ve 20 hodin. Kolik hodin trvala noc?",
        "Vyjel v 8 hodin, za hodinu ujede 60 km a má před sebou 180 km. Kdy přijede?",
        "Sadař vstal ve 4 hodiny a naložil 6 přepravek po 15 kg. Kolik kilogramů naložil?",
        "Stopky ukazují 02:47. Co ukážou za 38 sekund?",
    ],
)
def test_what_is_not_on_the_timeline_gets_no_trusted_answer(text):
    found = plan(text)
    assert found is None or found.questions or found.trust <= GUESSED or not found.conclude([])


def test_a_stretch_in_a_longer_story_goes_to_the_story_solvers_as_its_length():
    found = plan("Anežka čte denně od 19:40 do 20:05. Kolik minut čte za 5 dní?")
    assert found.questions == ["Anežka čte denně 25 minut. Kolik minut čte za 5 dní?"]


def test_a_guessed_direction_accuses_no_key():
    sure = graded("Film začal v 17:00 a trval 50 minut. Kdy skončil?", "16:10")
    guessed = graded("Zvonek zazněl v 17:00. Příprava zabrala 50 minut. Kdy to bylo?", "16:10")
    assert (sure.verdict, sure.suspicion) == ("key_suspect", 1)
    assert (guessed.verdict, guessed.answer_text) == ("disagrees", "17:50")


def test_a_time_that_is_not_understood_is_not_left_to_the_story_solvers():
    text = "Přesně uprostřed mezi 9:00 a 12:00 byla svačina. V kolik hodin to bylo?"
    assert graded(text, "v 10:30").verdict == "unsolved"


def test_the_steps_are_in_clock_notation():
    working = plan("Vyjel v 9:47 a dorazil ve 12:05. Kolik minut jel?").conclude([])
    assert working.steps == ["12:05 - 9:47 = 2 h 18 min", "2 h 18 min = 138 min"]


def test_only_a_time_told_without_its_part_of_the_day_is_on_the_dial():
    assert answer("Zapiš digitálně: půl osmé") == TimeOfDay(7 * 60 + 30, is_on_dial=True)
    assert answer("Zapiš digitálně: půl osmé večer") == TimeOfDay(19 * 60 + 30)


@pytest.mark.parametrize("seed", range(100))
def test_start_end_and_duration_each_follow_from_the_other_two(seed):
    chance = random.Random(seed)
    start = datetime(2000, 1, 1) + timedelta(minutes=chance.randrange(24 * 60))
    minutes = chance.randrange(1, 10 * 60)
    end = start + timedelta(minutes=minutes)
    spelling = chance.choice(["{0.hour}:{0:%M}", "{0:%H.%M}", "{0.hour} h {0.minute} min"])
    began, ended = spelling.format(start), spelling.format(end)
    span = chance.choice([f"{minutes} minut", f"{minutes // 60} h {minutes % 60} min"])

    forwards = answer(f"Jízda začala v {began} a trvala {span}. Kdy skončila?")
    backwards = answer(f"Jízda trvala {span} a skončila v {ended}. Kdy začala?")
    between = answer(f"Jízda začala v {began} a skončila v {ended}. Kolik minut trvala?")

    assert forwards.minutes == end.hour * 60 + end.minute
    assert backwards.minutes == start.hour * 60 + start.minute
    assert between.value == minutes


@pytest.mark.parametrize("hour", range(12))
def test_quarters_count_towards_the_coming_hour(hour):
    spoken = [f"čtvrt na {HOURS[hour]}", f"půl {HALVES[hour]}", f"tři čtvrtě na {HOURS[hour]}"]
    for quarters, words in enumerate(spoken, start=1):
        minutes = hour * 60 + quarters * 15
        assert answer(f"Zapiš digitálně: {words}").minutes == minutes
        assert answer(f"Zapiš digitálně: za pět minut {words}").minutes == minutes - 5
        assert answer(f"Zapiš digitálně: {words} odpoledne").minutes == minutes + 12 * 60


@pytest.mark.parametrize("today", range(7))
def test_weekdays_go_round(today):
    for days in range(2, 30):
        on = answer(f"Dnes je {DAYS[today]}. Jaký den bude za {days} dní?")
        back = answer(f"Dnes je {on}. Jaký den byl před {days} dny?")
        assert (on.text, back.text) == (DAYS[(today + days) % 7], DAYS[today])


def test_an_evening_that_may_be_a_whole_day_is_only_a_guess():
    found = plan("Ota se díval od 7 do 9 hodin večer. Kolik hodin se díval?")
    assert (str(found.conclude([]).answer), found.trust) == ("2 h", 0.8)
