from importlib.resources import files
from string import Formatter

import msgspec
import pytest

from slovka_core.exercise import Exercise
from slovka_core.messages import Language, Message, message, phrases

SUBJECTS = [f.name[:-5] for f in files("slovka_core.messages").iterdir() if f.name[-5:] == ".toml"]


@pytest.mark.parametrize("subject", SUBJECTS)
def test_every_message_takes_the_same_values_in_both_languages(subject):
    def blanks(phrase):
        return {name for _, name, _, _ in Formatter().parse(phrase) if name}

    for name, entry in phrases(subject).items():
        assert blanks(entry["en"]) == blanks(entry["cs"]), name


def test_a_stored_message_is_worded_with_those_inside_it():
    place = Exercise(7, "1", "", sheet="{2. třída}", file="a.xlsx").place
    stored = msgspec.json.encode(message("row.duplicate_id", place=place))
    cause = msgspec.json.decode(stored, type=Message)

    assert str(cause) == "Row 7 of sheet {2. třída} in a.xlsx has the same id."
    assert cause.say(Language.CS) == "Řádek 7 na listu {2. třída} v souboru a.xlsx má stejné id."
