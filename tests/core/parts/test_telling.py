import pytest

from slovka_core.parts.splitting import split_exercise
from slovka_core.parts.telling import told

STORY = "Na dvoře je 6 slepic a 3 kozy."


@pytest.mark.parametrize(
    ("questions", "last_told"),
    [
        ("Kolik je tam zvířat? O kolik je slepic více než koz?", "O kolik je slepic více než koz?"),
        ("Kolik nohou mají slepice? A kozy?", "Kolik nohou mají slepice? Kolik kozy?"),
        (
            "Kolik trávy spasou za 4 dny? Kolik trávy spasou za 9 dní?",
            "Kolik trávy spasou za 9 dní?",
        ),
        ("Kolik vajec snesou za 4 dny? Kolik vajec jim bude chybět do sta?", None),
    ],
)
def test_a_question_is_told_with_those_that_it_leans_on(questions, last_told):
    last = split_exercise(f"{STORY} {questions}")[-1]
    assert told(last) == f"{STORY} {last_told or questions}"
