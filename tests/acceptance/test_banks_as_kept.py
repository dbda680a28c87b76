import json
from pathlib import Path

import pytest

from slovka_core.grading.judging import judge
from slovka_core.grading.suspicion import DEFAULT_THRESHOLD
from slovka_producer.readers import ReadOptions, open_bank
from tests.support.grading import solved

BANKS = Path(__file__).parents[1] / "fixtures/cases/banks"
CASES = json.loads((BANKS / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_a_bank_gets_its_verdicts(case):
    with open_bank(BANKS / case["file"], ReadOptions()) as bank:
        exercises = list(bank.exercises)
    assert len(exercises) == len(case["verdicts"])
    for exercise, verdicts in zip(exercises, case["verdicts"], strict=True):
        assert judge(exercise, solved(exercise.text), DEFAULT_THRESHOLD).verdict in verdicts
    if "ids" in case:
        assert [exercise.id for exercise in exercises] == case["ids"]
