"""The teacher's HTML report of a class's marks."""

from functools import partial
from itertools import islice
from pathlib import Path

from slovka_core.marking.class_results import ClassResults, ProblemResult
from slovka_core.marking.marks import Mark
from slovka_core.messages import Language, Message
from slovka_reports.pages.charts import Bar, Colour, count_bars
from slovka_reports.pages.rendering import load_wording, write_page
from slovka_reports.wording import Wording

LISTED = 500  # problems, and pupils
MAX_TABLE_CELLS = 50_000
_MARK_COLOURS: dict[str, Colour] = {
    Mark.RIGHT: "good",
    Mark.WRONG: "fault",
    Mark.BLANK: "neutral",
    Mark.UNREADABLE: "warning",
    Mark.NO_KEY: "neutral",
}
# Colour alone would not survive a photocopier.
_MARK_SIGNS = {
    Mark.RIGHT: "✓",
    Mark.WRONG: "✗",
    Mark.BLANK: "–",
    Mark.UNREADABLE: "?",
    Mark.NO_KEY: "·",
}


def write_marks_report(
    results: ClassResults, bank: str, notes: list[Message], path: Path, lang: Language | None
) -> None:
    wording = load_wording("marks", lang)
    overall = results.overall
    write_page(
        path,
        wording,
        bank=bank,
        results=results,
        notes=notes,
        listed=LISTED,
        pupils=list(islice(results.pupils.items(), LISTED)),
        problems={problem.id: problem for problem in results.problems},
        disputed={dispute.problem.id for dispute in results.disputes},
        has_table=len(results.pupils) * len(results.problems) <= MAX_TABLE_CELLS,
        colours=_MARK_COLOURS,
        signs=_MARK_SIGNS,
        answer_bars=partial(_answer_bars, wording),
        marks=count_bars(wording, "mark", overall.marks, _MARK_COLOURS),
        mistakes=count_bars(wording, "category", overall.categories, {}),
    )


def _answer_bars(wording: Wording, problem: ProblemResult) -> list[Bar]:
    """The key, then every wrong and unreadable answer, the commonest first."""

    def bar(label: str, pupils: int, note: str, colour: Colour) -> Bar:
        return Bar(label, pupils / problem.totals.with_key, wording.number(pupils), note, colour)

    right = problem.totals.marks[Mark.RIGHT]
    bars = [bar(problem.marker.key_text, right, wording.phrase("key"), "good")]
    for reading, category, pupils in problem.wrong_answers:
        note = wording.phrase(f"category.{category}") if category else ""
        bars.append(bar(str(reading), pupils, note, "fault"))
    unreadable = wording.phrase("mark.unreadable")
    return bars + [bar(text, pupils, unreadable, "warning") for text, pupils in problem.unreadable]
