"""The four charts of a run's report."""

from slovka_core.grading.results import Run
from slovka_core.grading.verdicts import Verdict
from slovka_reports.pages.charts import VERDICT_COLOURS, Bar, Colour, count_bars
from slovka_reports.pages.run_summary import RunSummary
from slovka_reports.wording import Wording

_EXPRESSION_TYPES = 10


def run_charts(run: Run, summary: RunSummary, wording: Wording) -> dict[str, list[Bar]]:
    faults: dict[str, Colour] = dict.fromkeys(summary.faults, "fault")
    return {
        "verdicts": count_bars(wording, "verdict", summary.tally.verdicts, VERDICT_COLOURS),
        "categories": count_bars(wording, "category", summary.tally.categories, faults),
        "solvers": _solvers(run, summary, wording),
        "types": _expression_types(summary, wording),
    }


def _solvers(run: Run, summary: RunSummary, wording: Wording) -> list[Bar]:
    tally = summary.tally
    if not tally.scored:
        return []
    agreeing = summary.count(Verdict.AGREES)
    return [
        _accuracy(wording.phrase("chart.final_answer"), agreeing, tally.scored, wording, "good"),
        *(_accuracy(name, tally.right.get(name, 0), tally.scored, wording) for name in run.solvers),
    ]


def _expression_types(summary: RunSummary, wording: Wording) -> list[Bar]:
    scored, right = summary.scored_by_type, summary.right_by_type
    shapes = [shape for shape, _ in scored.most_common() if shape][:_EXPRESSION_TYPES]
    bars = [_accuracy(shape, right[shape], scored[shape], wording) for shape in shapes]
    if rest := scored.total() - sum(scored[shape] for shape in shapes):
        rest_right = right.total() - sum(right[shape] for shape in shapes)
        label = wording.phrase("chart.other_types")
        bars.append(_accuracy(label, rest_right, rest, wording, "neutral"))
    return bars


def _accuracy(label: str, right: int, total: int, wording: Wording, colour: Colour = "info") -> Bar:
    note = wording.phrase("part_of", part=right, total=total)
    return Bar(label, right / total, wording.percent(right / total), note, colour)
