"""The HTML report of a class's marks. It names no pupil, so it can be shown to the class."""

from functools import partial
from pathlib import Path

from slovka_core.marking.class_results import ClassResults, ProblemResult
from slovka_core.marking.marks import Mark
from slovka_core.messages import Language
from slovka_reports.pages.charts import Bar, Colour, count_bars
from slovka_reports.pages.rendering import load_wording, write_page
from slovka_reports.wording import Wording

LISTED_PROBLEMS = 500
_WRONG_ANSWERS = 3
_MARK_COLOURS: dict[str, Colour] = {
    Mark.RIGHT: "good",
    Mark.WRONG: "fault",
    Mark.BLANK: "neutral",
    Mark.UNREADABLE: "warning",
    Mark.NO_KEY: "neutral",
}


def write_marks_report(
    results: ClassResults, bank: str, notes: list[str], path: Path, lang: Language | None
) -> None:
    wording = load_wording("marks", lang)
    overall = results.overall
    write_page(
        path,
        wording,
        bank=bank,
        results=results,
        notes=notes,
        listed=LISTED_PROBLEMS,
        answer_bars=partial(_answer_bars, wording),
        marks=count_bars(wording, "mark", overall.marks, _MARK_COLOURS),
        mistakes=count_bars(wording, "category", overall.categories, {}),
    )


def _answer_bars(wording: Wording, problem: ProblemResult) -> list[Bar]:
    """The key, then the commonest wrong answers."""

    def bar(label: str, pupils: int, note: str, colour: Colour) -> Bar:
        return Bar(label, pupils / problem.totals.with_key, wording.number(pupils), note, colour)

    right = problem.totals.marks[Mark.RIGHT]
    bars = [bar(problem.marker.key_text, right, wording.phrase("key"), "good")]
    for reading, category, pupils in problem.wrong_answers[:_WRONG_ANSWERS]:
        note = wording.phrase(f"category.{category}") if category else ""
        bars.append(bar(str(reading), pupils, note, "fault"))
    return bars
