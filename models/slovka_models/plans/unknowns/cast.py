"""Which of a story's phrases name the same share."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from slovka_models.plans.unknowns.relations import Tie
from slovka_models.plans.unknowns.retelling import CUES, Retelling
from slovka_models.reading.terms import stem

_MOST_SHARES = 9
_PLACE = re.compile(r" ?(?:a )?(?:ve?|na|do|ze?|u) ")


@dataclass(frozen=True, slots=True)
class Cast:
    shares: list[set[str]]  # the stems that name each
    pairs: list[tuple[int, int]]  # each tie's two shares
    has_unsaid_share: bool  # `Adam má o 4 více.`

    @classmethod
    def of(cls, story: Retelling, ties: Sequence[Tie], others: str) -> Self | None:
        """What follows `než` is short, so its first word names a share beyond doubt."""
        around = set(story.naming(others))
        counted = set(story.naming(" ".join(re.findall(r"\d (\w+)", others))))
        heads = [story.naming(tie.other)[:1] for tie in ties]
        if not all(heads):
            one = set(story.naming(ties[0].one))
            one = one & story.names or one - counted or one
            is_pair = one and len(ties) == 1 and not ties[0].other
            other = (around - one) & story.names or around - one
            return cls([one, other], [(0, 1)], True) if is_pair else None
        shares = [{head} for head in dict.fromkeys(head for [head] in heads)]
        pairs = []
        for tie, [head] in zip(ties, heads, strict=True):
            said = story.naming(CUES["moment"].sub("", tie.one)) or story.naming(tie.one)
            said = [word for word in said if word not in story.naming(tie.other)]
            words = set(said)
            known = [at for at, share in enumerate(shares) if share & words]
            if not words or len(known) > 1:
                return None
            if not known:
                own = words - around if _PLACE.match(tie.one) else {said[0], *(words - around)}
                shares.append(words & story.names or own or words - counted or words)
            pairs.append((known[0] if known else len(shares) - 1, shares.index({head})))
        return cls(shares, pairs, False) if len(shares) <= _MOST_SHARES else None

    def named_by(self, words: Sequence[str]) -> int | None:
        named = [at for at, share in enumerate(self.shares) if not share.isdisjoint(words)]
        return named[0] if len(named) == 1 else None

    def mentioned_in(self, text: str) -> list[int]:
        """Loosely, since a missed mention would make one share's amount a total."""
        told = {spelling for word in text.split() for spelling in (word, stem(word))}
        return [
            at
            for at, share in enumerate(self.shares)
            if any(word.startswith(name[:3]) for name in share for word in told)
        ]
