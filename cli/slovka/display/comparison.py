"""A comparison of two runs, for the terminal."""

from itertools import islice

from rich.table import Table

from slovka.display.terminal import literal, out, table
from slovka_core.comparison.scores import BankRow, Change, Comparison, Flip, GivenAnswer, Side

_TYPES_SHOWN = 8
_TEXT_SHOWN = 400
_FINDINGS = {
    "unfinished": "Not a pass: an unfinished run never passes.",
    "untested": "Nothing was tested: no shared problem has a key and is new to both models.",
    "worse": "Regression: the loss is more than noise.",
    "better": "Better: the gain is more than noise.",
    "noise": "No regression: the difference may well be noise.",
    "same": "No regression: no tested problem flipped.",
}


def print_comparison(comparison: Comparison, flips_shown: int) -> None:
    before, after = comparison.before, comparison.after
    runs = table(">Run", "Bank", "Model", ">Accuracy", ">95% interval")
    for side in (before, after):
        bank = literal(f"{side.bank} v{side.version}")
        runs.add_row(str(side.run), bank, literal(side.model_name), *_accuracy(side))
    out.print(runs)
    out.print(f"They differ in: {', '.join(comparison.differences) or 'nothing'}.")
    categories = table("Category", ">Before", ">After")
    for category, errors in comparison.by_category.items():
        categories.add_row(category, f"{errors.before:,}", f"{errors.after:,}")
    types = dict(islice(comparison.by_expression_type.items(), _TYPES_SHOWN))
    for section in (_changes("Solver", comparison.by_solver), _changes("Type", types), categories):
        if comparison.tested and section.row_count:
            out.print()
            out.print(section)
    trained = comparison.trained
    print_flips(
        "Broken", comparison.broken_problems[:flips_shown], comparison.broken + trained.broken
    )
    print_flips("Fixed", comparison.fixed_problems[:flips_shown], comparison.fixed + trained.fixed)
    _print_edits(comparison, flips_shown)
    out.print()
    print_finding(comparison)


def print_finding(comparison: Comparison) -> None:
    c = comparison
    out.print(
        f"Of {c.tested:,} tested: {c.fixed:,} fixed, {c.broken:,} broken, p = {c.p_value:.2g}."
    )
    apart = {
        "trained on": c.trained.problems,
        "without a valid key": c.unscored,
        "edited": c.edited,
        "added": c.added,
        "removed": c.removed,
    }
    if counts := [f"{count:,} {reason}" for reason, count in apart.items() if count]:
        out.print(f"Left out: {', '.join(counts)}.")
    for side in (c.before, c.after):
        if side.ungraded:
            cure = "status --wait" if side.state == "running" else "resume"
            out.print(
                f"Run {side.run} is {side.state}, with {side.ungraded:,} rows failed or not "
                f"graded. See `slovka {cure} {side.run}`."
            )
    out.print(literal(_FINDINGS[c.finding], "bold red" if c.regression else "bold"))


def print_flips(title: str, flips: list[Flip], total: int) -> None:
    _print_heading(title, len(flips), total)
    for flip in flips:
        mark = " [trained on]" if flip.trained else ""
        out.print(literal(f"  {flip.id}{mark}: {_one_line(flip.text)}"))
        answers = f"before {_answer(flip.before)}; after {_answer(flip.after)}"
        out.print(literal(f"    key {flip.key}; {answers}", "dim"))


def _print_edits(c: Comparison, shown: int) -> None:
    _print_heading("Edited", len(c.edited_problems[:shown]), c.edited)
    for edit in c.edited_problems[:shown]:
        out.print(literal(f"  {_row(edit.after)}"))
        out.print(literal(f"    was {_row(edit.before)}", "dim"))
    for title, rows, total in (
        ("Added", c.added_problems[:shown], c.added),
        ("Removed", c.removed_problems[:shown], c.removed),
    ):
        _print_heading(title, len(rows), total)
        for row in rows:
            out.print(literal(f"  {_row(row)}"))


def _print_heading(title: str, listed: int, total: int) -> None:
    if listed:
        out.print()
        out.print(literal(f"{title} ({listed:,} of {total:,})", "bold"))


def _row(row: BankRow) -> str:
    name = f"{row.sheet}, {row.id}" if row.sheet else row.id
    key = f" [key {_one_line(row.key_text)}]" if row.key_text else ""
    return f"{name}: {_one_line(row.text)}{key}"


def _one_line(text: str) -> str:
    return " ".join(text.split())[:_TEXT_SHOWN]


def _answer(answer: GivenAnswer) -> str:
    return answer.working or "no answer"


def _accuracy(side: Side) -> tuple[str, str]:
    if (accuracy := side.accuracy) is None:
        return "", ""
    return f"{accuracy.value:.1%}", f"{accuracy.low:.1%} to {accuracy.high:.1%}"


def _changes(title: str, changes: dict[str, Change]) -> Table:
    listing = table(title, ">Problems", ">Before", ">After", ">Fixed", ">Broken")
    for name, change in changes.items():
        shares = (
            f"{right / max(change.problems, 1):.1%}" for right in (change.before, change.after)
        )
        flips = f"{change.fixed:,}", f"{change.broken:,}"
        listing.add_row(name, f"{change.problems:,}", *shares, *flips)
    return listing
