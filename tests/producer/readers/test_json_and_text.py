import json

import pytest

from slovka_core.errors import SlovkaError

OBJECTS = [{"text": "Má 3 míče.", "answer": 3}, {"text": "Kolik?", "answer": 1.125}]
PAIRS = [("Má 3 míče.", "3"), ("Kolik?", "1,125")]
LINES = "".join(json.dumps(item) + "\n" for item in OBJECTS)


@pytest.mark.parametrize("name", ["bank.json", "bank.jsonl", "bank"])
@pytest.mark.parametrize(
    "content",
    [
        LINES,
        "\ufeff" + LINES.replace("\n", "\r\n\r\n"),
        LINES.encode("utf-16"),
        json.dumps(OBJECTS),
        json.dumps(OBJECTS, indent=2, ensure_ascii=False).encode("cp1250"),
        json.dumps({"title": "Sbírka", "tags": [{"a": 1}], "problems": OBJECTS}, indent=2),
        json.dumps([["text", "answer"], *(list(item.values()) for item in OBJECTS)]),
    ],
)
def test_json_is_read_in_any_shape_under_any_extension(read, name, content):
    assert read(name, content).pairs == PAIRS


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        ("12.0", "12"),
        ("0.30000000000000004", "0,3"),
        ("1e-7", "0,0000001"),
        ('"1.200"', "1.200"),
        ("null", ""),
        ("NaN", ""),
        ("true", "true"),
        ('[1, "á"]', '[1, "á"]'),
    ],
)
def test_a_typed_value_is_written_the_czech_way(read, value, cell):
    assert read("bank.jsonl", f'{{"text": "A", "key": {value}}}').pairs == [("A", cell)]


@pytest.mark.parametrize("line", ['{"text": "A', "12", "[" * 100_000, f'{{"key": {"1" * 5000}}}'])
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_broken_line_spoils_itself_only(read, line, place):
    lines = LINES.splitlines()
    lines.insert(place, line)
    bank = read("bank.jsonl", "\n".join(lines))
    del bank.pairs[place]
    assert (bank.unreadable, bank.pairs) == ([place + 1], PAIRS)


def test_fields_that_come_late_are_kept_in_their_roles(read):
    bank = read("bank.jsonl", '{"text": "A"}\n' * 1200 + '{"text": "B", "key": 2, "téma": "x"}')
    assert (bank.pairs[-1], bank.exercises[-1].extra) == (("B", "2"), {"téma": "x"})


def test_a_list_longer_than_the_buffer_is_read_whole(read):
    objects = [{"text": "], {" * 200, "key": number} for number in range(3000)]
    assert [key for _, key in read("b.json", json.dumps(objects)).pairs] == [*map(str, range(3000))]


def test_a_list_of_strings_is_a_list_of_problems(read):
    assert read("bank.json", '["A", "B"]').pairs == [("A", ""), ("B", "")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[]", "empty"),
        ("[1, 2]", "no JSON objects"),
        ('[\n{"text": "A"},\n{"text": B}\n]', "line 3"),
        ('[\n{"text": "A"},\n{"text": "B"}', "not closed"),
        ('[\n{"text": "A"}\n]\n[{"text": "B"}]', "more follows"),
        (json.dumps({"a": OBJECTS, "b": OBJECTS}), "'a', 'b'.*--sheet"),
    ],
)
def test_a_document_that_cannot_be_read_says_where(read, content, message):
    with pytest.raises(SlovkaError, match=f"bank.json: .*{message}"):
        read("bank.json", content)


def test_pipe_text_has_an_optional_answer_and_expression(read):
    bank = read("bank.txt", '# jaro\nA 1? | 7 | 4 + 3\n\n"B" 2?|12,5\r\nC 3?\nD | | 1 + 1\n')
    assert bank.pairs == [("A 1?", "7"), ('"B" 2?', "12,5"), ("C 3?", ""), ("D", "")]
    assert [exercise.expression_text for exercise in bank.exercises] == ["4 + 3", "", "", "1 + 1"]
    assert bank.rows == [2, 4, 5, 6]
    assert "Comments were skipped: 1 (line 1)" in bank.notes


@pytest.mark.parametrize(
    "content", ["text | answer\nKolik? | 7", "Kolik?\t7", "Kolik?;7", "Kolik? ; 7", '"Kolik?",7']
)
def test_a_header_or_another_separator_never_leaves_the_key_in_the_text(read, content):
    assert read("bank.txt", content).pairs == [("Kolik?", "7")]


@pytest.mark.parametrize("text", ["Má 3; 4 a 5 let, 6 dní. Kolik?", "1.\tMá 3 míče. Kolik?"])
def test_plain_problems_are_not_split(read, text):
    assert read("bank.txt", text).pairs == [(text, "")]


@pytest.mark.parametrize("key", ["", " | 7"])
def test_a_title_above_plain_problems_is_none_of_them(read, key):
    bank = read("bank.txt", f"Slovní úlohy pro 3. třídu\n\nMá 3 a 4. Kolik?{key}\nDalší{key}")
    assert (bank.rows, "row 1 'Slovní úlohy" in bank.notes) == ([3, 4], True)


@pytest.mark.parametrize("separator", ["|", "\t"])
@pytest.mark.parametrize("first", ["7", "7 kg", "U12"])
def test_a_key_or_an_id_before_the_problem_needs_a_header(read, separator, first):
    line = f"{first}{separator}Má 3 a 4. Kolik?"
    with pytest.raises(SlovkaError, match="second place"):
        read("bank.txt", line)
    assert read("bank.txt", f"answer{separator}text\n{line}").pairs == [("Má 3 a 4. Kolik?", first)]


def test_half_a_surrogate_pair_becomes_the_replacement_mark(read):
    [exercise] = read("bank.jsonl", r'{"text": "A\ud800", "\udc00": ["\ud800"]}').exercises
    assert (exercise.text, exercise.extra) == ("A\ufffd", {"\ufffd": '["\ufffd"]'})
