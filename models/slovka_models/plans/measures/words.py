"""What this package's planners look for in a text."""

from slovka_core.knowledge.units import read_unit
from slovka_core.parts.part import Part
from slovka_models.plans.transcript import load_cues, stems, transcribe

CUES = load_cues(__package__)


def only_restates(part: Part, question: str) -> bool:
    """Whether the question's words ask for nothing but the story's amount in another way."""
    own = [word for word in CUES["restates"].sub("", question).split() if not read_unit(word)]
    return bool(part.story) and stems(" ".join(own)) <= stems(transcribe(part.story).text)
