"""How the solver gives up."""

from enum import StrEnum


class Stage(StrEnum):
    PARSE = "parse"
    PREPROCESS = "preprocess"
    STRUCTURE = "structure"
    EVALUATE = "evaluate"


class Declined(Exception):
    """A stage met something that it has no safe reading of."""

    def __init__(self, stage: Stage, reason: str) -> None:
        super().__init__(reason)
        self.stage = stage
