"""Groups problems that tell the same story, so that no story straddles a split."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from rapidfuzz import fuzz

from slovka_core.czech.text import clean, digest, fold

_SIMILARITY = 85
_SHINGLE = 4
_SAME_START = 25  # characters; the parts of one exercise share them, and stand together
_TOO_COMMON = 40


def skeleton(text: str) -> str:
    """The wording without its numbers, accents and punctuation."""
    return " ".join(re.findall(r"[^\W0-9]+|#", re.sub(r"[0-9]+", "#", fold(clean(text)))))


def group_stories(texts: Sequence[str]) -> list[int]:
    """For each text, the index of the first one that tells its story.

    Two texts tell one story if they open with the same sentence of five words or more,
    are neighbours that begin alike, or are worded nearly the same.
    """
    first = list(range(len(texts)))

    def root(index: int) -> int:
        while first[index] != index:
            index = first[index]
        return index

    def join(a: int, b: int) -> None:
        low, high = sorted((root(a), root(b)))
        first[high] = low

    skeletons = [skeleton(text) for text in texts]
    openings: dict[str, int] = {}
    sharing: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    for index, wording in enumerate(skeletons):
        opening = skeleton(re.split(r"[.?!] (?=[A-ZÁČĎŘŠÚŽ]\w* )", texts[index])[0])
        join(index, openings.setdefault(opening if opening.count(" ") >= 4 else wording, index))
        if index and texts[index - 1][:_SAME_START] == texts[index][:_SAME_START]:
            join(index, index - 1)
        words = wording.split()
        earlier: set[int] = set()
        for start in range(len(words) - _SHINGLE + 1):
            holders = sharing[tuple(words[start : start + _SHINGLE])]
            earlier.update(holders[-_TOO_COMMON:])
            holders.append(index)
        for other in earlier:
            if fuzz.ratio(wording, skeletons[other], score_cutoff=_SIMILARITY):
                join(index, other)
    return [root(index) for index in range(len(texts))]


def set_aside(stories: Sequence[int], share: float, seed: int) -> Collection[int]:
    """Whole stories, chosen by the seed, that hold about `share` of the problems."""
    sizes: defaultdict[int, int] = defaultdict(int)
    for story in stories:
        sizes[story] += 1
    chosen = set()
    room = round(len(stories) * share)
    for story in sorted(sizes, key=lambda story: digest(f"{seed}:{story}")):
        if sizes[story] <= room:
            chosen.add(story)
            room -= sizes[story]
    return chosen
