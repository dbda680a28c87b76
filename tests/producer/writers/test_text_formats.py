import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

PRICE = "Sešit stojí 4 Kč. Kolik korun stojí 3 sešity?"
TEXTS = [PRICE, 'Žák řekl: "Mám 24; dost, ne?" Kolik má?', "Má 24 žab.\nKolik má žab?"]


def quoted(text):
    return '"{}"'.format(text.replace('"', '""'))


def dotted(key):
    return key.replace(",", ".")


def as_json(key):
    return json.dumps(key, ensure_ascii=False) if " " in key else dotted(key)


def flat(text):
    return text.replace("\n", " ")


def quiz(question):
    return f"<?xml version='1.0'?>\n<quiz>\n<!-- <question> -->\n{question}\n</quiz>\n"


def question(kind, text, rest):
    stem = f'<questiontext format="html"><text><![CDATA[{text}]]></text></questiontext>'
    return f'<question type="{kind}"><name><text>Úloha</text></name>{stem}{rest}</question>'


def answers(*options):
    feedback = "<feedback><text>24</text></feedback>"
    return "".join(
        f'<answer fraction="{worth}"><text>{text}</text>{feedback}</answer>'
        for worth, text in options
    )


def kind_for(key, worded, numerical):
    return worded if " " in key else numerical


# For each file: what surrounds its rows, what parts them, and a row with a text and a key.
LAYOUTS = {
    "a.csv": ("sep=;\nSbírka\nzadání;klíč;x\n%s", "\n\n", lambda t, k: f"{quoted(t)}; {k} ;24"),
    "b.csv": ("id,text,answer\n%s\n", "\n", lambda t, k: f"24,{quoted(t)},{quoted(k)}"),
    "a.tsv": ("výsledek\tzadání\n%s\n", "\n", lambda t, k: f"{k}\t{quoted(t)}"),
    "a.txt": ("# 24\n%s\n", "\n# žádná | 24\n", lambda t, k: f"{flat(t)} | {k}"),
    "a.json": (
        "[\n %s ]",
        " ,\n",
        lambda t, k: f'{{"answer" :{as_json(k)},"text":{json.dumps(t)}, "ž": 1.0}}',
    ),
    "b.json": (
        '{"autoři": [{"answer": 24}], "úlohy": [%s]}',
        ",",
        lambda t, k: f'{{"text": {json.dumps(t)}, "x": {{"answer": 24}}, "answer": {as_json(k)}}}',
    ),
    "a.jsonl": (
        "%s\n",
        "\n\n",
        lambda t, k: f'{{"zadání": {json.dumps(t)}, "klíč": {as_json(k)}}}',
    ),
    "a.gift": (
        "$CATEGORY: žáci\n\n%s\n",
        "\n\n// {#24}\n",
        lambda t, k: f"::Ú\\:::{t} {{\n" + kind_for(k, f"={k}#24", f"#{dotted(k)}:0.5") + "\n}",
    ),
    "a.xml": (
        quiz("%s"),
        '\n<question type="category"><category><text>č</text></category></question>',
        lambda t, k: question(
            kind_for(k, "shortanswer", "numerical"), t, answers((100, kind_for(k, k, dotted(k))))
        ),
    ),
}
NUMBERS = st.from_regex(r"-?[1-9][0-9]{0,4}(,[0-9]?[1-9])?", fullmatch=True)
ROWS = st.lists(
    st.tuples(
        st.sampled_from(TEXTS), st.sampled_from(["{}", "{} Kč"]), NUMBERS, st.none() | NUMBERS
    ),
    min_size=2,
    max_size=5,
)
ENCODINGS = [("utf-8", ""), ("utf-8", "\ufeff"), ("cp1250", ""), ("utf-16-be", "\ufeff")]


@pytest.mark.parametrize("name", LAYOUTS)
@settings(max_examples=15)
@given(ROWS, st.sampled_from(ENCODINGS), st.sampled_from(["\n", "\r\n"]))
def test_only_the_chosen_keys_change(rewritten, name, rows, encoding, line_end):
    frame, gap, row = LAYOUTS[name]
    codec, mark = encoding

    def file(keys):
        lines = (
            row(text, style.format(key)) for (text, style, *_), key in zip(rows, keys, strict=True)
        )
        return (mark + frame % gap.join(lines)).replace("\n", line_end).encode(codec)

    changes = {at: style.format(new) for at, (_, style, _, new) in enumerate(rows) if new}
    before, after = file(old for *_, old, _ in rows), file(new or old for *_, old, new in rows)
    assert rewritten(name, before, changes) == (after, {})


def split(template):
    """`«old|new»` marks what is to change."""
    pieces = template.replace("»", "«").split("«")
    return [
        "".join(piece.split("|")[side] if at % 2 else piece for at, piece in enumerate(pieces))
        for side in (0, 1)
    ]


UNITS = "<units><unit><multiplier>100</multiplier><unit_name>cm</unit_name></unit></units>"
GAPS = "Má 3 a 4. Kolik má? {1:NM:=7:0#Ano} Kolik chybí do 10? {1:NM:%100%«4|3»:0.1~%0%9}"


@pytest.mark.parametrize(
    ("name", "template", "key"),
    [
        ("a.csv", f"text;x;answer\n{PRICE}«|;;12»\n", "12"),
        ("a.csv", f'text;answer\n{PRICE};«24|"12; tucet"»\n', "12; tucet"),
        ("a.csv", "text;answer\nKdo má víc, Eva, nebo Iva?;«Eva|'=Iva»\n", "=Iva"),
        ("a.csv", f'text,answer\n{PRICE},«24|12.5»\nKolik je 1 + 0?,"1,200.5"\n', "12,5"),
        ("a.csv", "otázka;A;B;C;klíč\nKolik je 3 · 5?;12;8;15;«2|3»\n", "C"),
        ("a.jsonl", f'{{"text": "{PRICE}"«|, "key": 12»}}\n{{"text": "1 + 1", "key": 2}}', "12"),
        ("a.json", f'[["text", "key"], ["{PRICE}", «"24"|"12"»]]', "12"),
        ("a.json", f'{{"text": "{PRICE}", "key": «24|"1/3"»}}', "1/3"),
        ("a.gift", f"{PRICE}{{#«23..25|11..13»}}", "12"),
        ("a.gift", f"{PRICE}{{#«=|=%0%»24:0 «=%0%|=»12:0#Ne}}", "12"),
        ("a.gift", f"{PRICE}{{«=|~»24 Kč ~7 Kč «~|=»12 Kč#Ne}}", "12 Kč"),
        ("a.gift", "Je 3 více než 4?{«TRUE|FALSE»#Ne}", "ne"),
        ("a.gift", "Vlak vyjel v 7 hodin. V kolik hodin dojel?{=«8\\:00|8\\:15»}", "8:15"),
        ("a.xml", question("multichoice", PRICE, answers(("«100|0»", 24), ("«0|100»", 12))), "12"),
        (
            "a.xml",
            question("truefalse", "Je 3 > 4?", answers(("«100|0»", "true"), ("«0|100»", "false"))),
            "ne",
        ),
        (
            "a.xml",
            question("shortanswer", PRICE, answers((100, "<![CDATA[<p>«24|12»</p>]]>"))),
            "12",
        ),
        (
            "a.xml",
            question("numerical", "Kolik měří?", answers((100, "«2|3.5»")) + UNITS),
            "350 cm",
        ),
        ("a.xml", question("cloze", GAPS, ""), "7; 3 ± 0,1"),
    ],
)
def test_a_key_is_written_as_its_file_spells_keys(rewritten, name, template, key):
    before, after = split(quiz(template) if name == "a.xml" else template)
    content, left = rewritten(name, before.encode(), {0: key})
    assert (content.decode(), left) == (after, {})


def test_broken_rows_and_stray_bytes_around_a_key_stay(rewritten):
    head = f'text;answer\n"Neuzavřeno;1\n{PRICE};24\nŽluťoučký kůň má 2 a 3. Kolik?;'.encode()
    content, left = rewritten("a.csv", b"\xef\xbb\xbf" + head + b"6\n\xff;1", {2: "5"})
    assert (content, left) == (b"\xef\xbb\xbf" + head + b"5\n\xff;1", {})


@pytest.mark.parametrize(
    ("name", "content", "key", "cause"),
    [
        ("a.csv", f"text;answer\n{PRICE};24\n".encode("cp1250"), "12 m²", "not_encodable"),
        ("a.csv", f"text;výraz\n{PRICE};4 + 3\n".encode(), "12", "no_key_cell"),
        ("a.gift", f"{PRICE}{{#24}}".encode(), "1/3", "not_a_number"),
        ("a.gift", f"{PRICE}{{=24 ~7}}".encode(), "12", "not_written"),
    ],
)
def test_a_key_that_does_not_fit_is_left_and_named(rewritten, name, content, key, cause):
    assert rewritten(name, content, {0: key}) == (content, {0: cause})
