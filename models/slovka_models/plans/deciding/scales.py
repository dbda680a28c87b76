"""What a question compares, and which end wins."""

from typing import NamedTuple

from slovka_core.czech.number_words import Kind
from slovka_models.plans.deciding.passage import Figure
from slovka_models.plans.deciding.words import TABLE, compiled

_OLDEST_AGE = 1000


class Scale(NamedTuple):
    name: str
    wants_more: bool
    dimension: str = ""
    question: str = ""

    def is_won_by_more(self, figure: Figure) -> bool | None:
        """A birth year and a race time turn the scale round. None if it is not for this figure."""
        dimension = figure.dimension
        if self.name == "age":
            is_year = dimension == Kind.YEAR or (not dimension and figure.value > _OLDEST_AGE)
            is_age = dimension in ("calendar", "time", "")
            return self.wants_more != is_year if is_year or is_age else None
        if self.name == "timing":
            is_known = dimension in ("time", "calendar", Kind.TIME, Kind.YEAR)
            return self.wants_more != (dimension == "calendar") if is_known else None
        if self.name in ("speed", "result"):
            return self.wants_more != (dimension in ("time", Kind.TIME))
        return self.wants_more if self.dimension in ("", dimension) else None


def find_scale(text: str) -> Scale | None:
    for entry in TABLE["scale"]:
        more, less = (bool(compiled(entry[end]).search(text)) for end in ("more", "less"))
        if more != less:
            return Scale(entry["name"], more, entry.get("dimension", ""), entry.get("question", ""))
    return None
