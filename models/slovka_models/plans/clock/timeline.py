"""A story as a timeline: times of day, the spans between them, and the one that is asked for."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from slovka_core.answers.working import Working
from slovka_models.plans.clock.mentions import CUES, TimePhrase, find_instants, find_spans, without
from slovka_models.plans.plan import SURE
from slovka_models.plans.transcript import Transcript, stems

_ASKING_STEMS = stems("kolik hodin minut dlouho bude bylo byla byli jeste kdyz")
_CLAUSE_END = re.compile(r" (?:[|,;]|a)(?!\S)")


class Event(StrEnum):
    """What happens at a time. Each has its words among the cues."""

    BEGIN = "begin"
    FINISH = "finish"
    LEAVE = "leave"
    ARRIVE = "arrive"
    NOW = "now"


class Finding(NamedTuple):
    working: Working
    trust: float = SURE


@dataclass(frozen=True, slots=True)
class Timeline:
    text: str
    instants: list[TimePhrase]
    spans: list[TimePhrase]
    asks_time: bool
    asks_span: bool
    question: str  # from the asking clause on, less the clauses that tell a time
    question_start: int
    other_numbers: list[str]

    def says(self, cue: str) -> bool:
        return bool(CUES[cue].search(self.text))

    def asks(self, cue: str) -> bool:
        return bool(CUES[cue].search(self.question))

    def overlap(self, words: str) -> int:
        """How many words the question shares with these."""
        return len((stems(words) & stems(self.question)) - _ASKING_STEMS)


def read_timeline(transcript: Transcript) -> Timeline:
    text = transcript.text
    instants = find_instants(text)
    spans = find_spans(text, instants)
    rest = without(text, instants + spans)
    for_time, for_span = (list(CUES[cue].finditer(rest)) for cue in ("asks_time", "asks_span"))
    asked_at = max((match.start() for match in for_time + for_span), default=len(text))
    sentence = transcript.sentence_at(asked_at)
    start = max(sentence.start, rest.rfind(" , ", 0, asked_at) + 1)
    asking, *others = _CLAUSE_END.split(without(text, instants)[start:].lstrip(", "))
    question = " , ".join([asking, *(clause for clause in others if "#" not in clause)])
    numbers = CUES["quantity"].findall(CUES["no_quantity"].sub("", rest))
    return Timeline(
        text,
        instants,
        spans,
        any(match.start() in sentence for match in for_time),
        any(match.start() in sentence for match in for_span),
        question,
        start,
        numbers,
    )


def event_in(words: str) -> Event | None:
    """The first that the words name. That it is now counts only if nothing else happens."""
    named = [(match.start(), event) for event in Event if (match := CUES[event].search(words))]
    return min(named, key=lambda found: (found[1] is Event.NOW, found[0]))[1] if named else None


def tells(mention: TimePhrase, cue: str) -> bool:
    return bool(CUES[cue].search(mention.clause))
