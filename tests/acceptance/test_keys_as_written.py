import json
from pathlib import Path

import pytest

from tests.support.grading import graded

LINES = (Path(__file__).parents[1] / "fixtures/cases/keys.jsonl").read_text("utf-8").splitlines()
CASES = list(map(json.loads, LINES))
VERDICTS = {
    "agrees": {"agrees"},
    "flagged": {"key_suspect", "invalid"},
    "not_agrees": {"key_suspect", "invalid", "disagrees", "unsolved"},
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['family']}: {case['key']}")
def test_a_key_gets_its_verdict(case):
    assert graded(case["text"], case["key"]).verdict in VERDICTS[case["expect"]]
