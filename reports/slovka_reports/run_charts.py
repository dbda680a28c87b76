"""The four charts of a run's report."""

from slovka_core.results import Run, Tally
from slovka_core.verdicts import Category, Verdict
from slovka_reports.charts import VERDICT_COLOURS, Bar, Colour
from slovka_reports.run_summary import RunSummary
from slovka_reports.wording import Wording

_EXPRESSION_TYPES = 10


def run_charts(run: Run, summary: RunSummary, wording: Wording) -> dict[str, list[Bar]]:
    return {
        "verdicts": _verdicts(summary.tally, wording),
        "categories": _categories(summary, wording),
        "solvers": _solvers(run, summary, wording),
        "types": _expression_types(summary, wording),
    }


def _verdicts(tally: Tally, wording: Wording) -> list[Bar]:
    total = sum(tally.verdicts.values())
    return [
        Bar(
            wording.phrase(f"verdict.{verdict}"),
            count / total,
            wording.number(count),
            wording.percent(count / total),
            VERDICT_COLOURS[Verdict(verdict)],
        )
        for verdict, count in sorted(tally.verdicts.items(), key=lambda item: -item[1])
    ]


def _categories(summary: RunSummary, wording: Wording) -> list[Bar]:
    counts = summary.tally.categories
    faults = {category for _, category in summary.shortlists if category}
    return [
        Bar(
            wording.phrase(f"category.{category}"),
            count / max(counts.values()),
            wording.number(count),
            colour="fault" if Category(category) in faults else "info",
        )
        for category, count in sorted(counts.items(), key=lambda item: -item[1])
    ]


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
