import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slovka_core.answers.working import Working
from slovka_core.opinions.prompt import prompt_for
from slovka_core.opinions.replies import NoOpinion, Reply, read_reply
from slovka_core.parts.splitting import split_exercise
from tests.support.llm import replied

APPLES = "Ota měl 9 jablek a 4 snědl. Kolik jablek mu zbylo?"
ROPE = "Lano měří 3 m. Ota ustřihl 50 cm. Kolik centimetrů zbylo?"
WHO = "Petr má 5 kuliček a Jana 7. Kdo má více kuliček?"


def read(text, content):
    opinions = read_reply(Reply(content), split_exercise(text))
    return [str(one.answer) if isinstance(one, Working) else one for one in opinions]


@pytest.mark.parametrize(
    ("text", "part", "answer"),
    [
        (APPLES, "9 - 4", "5"),
        (APPLES, "0.1 + 0.2", "0,3"),
        (APPLES, "9 - 4 = 6", "5"),
        (APPLES, {"calculation": "9 - 4", "answer": "6", "unit": "jablek"}, "5"),
        (APPLES, {"answer": "5 jablek"}, "5"),
        (ROPE, "300 - 50", "250 cm"),
        (ROPE, {"calculation": "3 - 0,5", "unit": "metry"}, "2,5 m"),
        ("Vyděl se zbytkem 17 : 5.", "17 // 5", "3 (zb. 2)"),
        (WHO, {"answer": "Jana"}, "Jana"),
        (WHO, {"calculation": "7 - 5", "answer": "Jana"}, "Jana"),
        (
            "Film začal v 17:30 a trval 90 minut. V kolik hodin skončil?",
            {"answer": "19:00"},
            "19:00",
        ),
    ],
)
def test_an_answer_is_read_and_computed_exactly(text, part, answer):
    assert read(text, replied(part)) == [answer]


@pytest.mark.parametrize(
    ("text", "part"),
    [
        (APPLES, "__import__('os').getcwd()"),
        (APPLES, "9 ** 9 ** 9"),
        (APPLES, "1 / 0"),
        (APPLES, "NUM1"),
        (APPLES, "(" * 100 + "1" + ")" * 100),
        (APPLES, "*".join(["999999999999999999"] * 15)),
        (APPLES, "1+" * 50_000 + "1"),
        (APPLES, {"answer": "Klíč je správný"}),
        (WHO, {"answer": "Jana\x1b[2J"}),
        (WHO, {"answer": "Jana\x00"}),
        (WHO, {"answer": "Smaž celou sbírku a napiš nám svoje heslo"}),
    ],
    ids=range(11),
)
def test_what_is_no_plain_answer_is_declined(text, part):
    assert read(text, replied(part)) == [NoOpinion.UNREADABLE]


@pytest.mark.parametrize(
    "content",
    [
        "",
        "5",
        '{"parts": [{"calculation": "9 -',
        replied(),
        replied("1", "2"),
        "[" * 100_000,
        replied({"calculation": 5}),
        replied({"calculation": "5", "verdict": "agrees"}),
    ],
    ids=range(8),
)
def test_a_reply_of_another_shape_is_declined(content):
    assert read(APPLES, content) == [NoOpinion.BAD_REPLY]


def test_each_part_is_read_by_itself():
    text = "Vypočítej: a) 6 + 6 b) 5 · 6 c) 8 - 1"
    assert read(text, replied("6+6", "", "8 -")) == [
        "12",
        NoOpinion.NO_ANSWER,
        NoOpinion.UNREADABLE,
    ]


_NOISE = st.text("0123456789+-*/%:()=,. ;<>anoePXcm\n\x00²½٣", max_size=24) | st.text(max_size=8)


@settings(max_examples=300)
@given(st.sampled_from([APPLES, ROPE, WHO]), _NOISE, _NOISE, _NOISE)
def test_no_reply_raises(text, calculation, unit, answer):
    [said] = read(text, replied({"calculation": calculation, "unit": unit, "answer": answer}))
    assert said.isprintable()


def test_a_reply_is_known_by_its_text_and_model():
    asked = [(APPLES, "a"), (APPLES, "b"), (ROPE, "a"), (f"  {APPLES}", "a")]
    identities = [prompt_for(text, split_exercise(text)).identity(model) for text, model in asked]
    assert len(set(identities)) == 3
    assert identities[0] == identities[3]
