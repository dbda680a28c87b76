"""The main job: the example workbook, embedded and through Redis and a worker."""

import json
import re
from pathlib import Path

from slovka_core.parts.forms import Form

BANK = Path(__file__).parents[2] / "examples" / "bank.xlsx"
WRONG_KEYS = {"4", "13", "17", "28", "104", "111", "301", "304", "310", "406", "407"}
FAULTY = {"21", "35"}


def test_the_planted_mistakes_are_found_and_no_sound_row_is_accused(slovka, redis_server):
    embedded, queued, report = (slovka.home / name for name in ("a.jsonl", "b.jsonl", "a.html"))
    slovka.run("grade", BANK, "--out", embedded, "--report", report, "--lang", "en")
    slovka.configure(broker_url=redis_server.url)
    slovka.start_worker()
    assert slovka.json("grade", BANK, "--no-cache", "--out", queued)["queued"]

    assert queued.read_bytes() == embedded.read_bytes()
    rows = [json.loads(line) for line in embedded.read_bytes().splitlines()]
    by_verdict = {}
    for row in rows:
        by_verdict.setdefault(row["verdict"], set()).add(row["id"])
    del by_verdict["agrees"]
    assert by_verdict == {
        "key_suspect": WRONG_KEYS,
        "invalid": FAULTY,
        "unsolved": {"31"},
        "solved": {"38"},
    }
    assert {row["form"] for row in rows} == {*Form, None}
    assert len({row["sheet"] for row in rows}) == 4
    [tickets] = [row for row in rows if row["id"] == "310"]
    assert [
        (part["key_text"], part["answer_text"], part["verdict"]) for part in tickets["parts"]
    ] == [
        ("240 Kč", "240 Kč", "agrees"),
        ("480 Kč", "420 Kč", "key_suspect"),
    ]
    listed = re.findall(r'<article [^>]*data-verdict="(\w+)"', report.read_text("utf-8"))
    assert listed[: len(WRONG_KEYS)] == ["key_suspect"] * len(WRONG_KEYS)
