"""Writes a bank of any size: the corpus's test problems with other numbers, all distinct.

python -m bench.banks 20000 bank.csv
"""

import csv
import re
import sys
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from slovka_core.answers.expression_parser import parse_expression
from slovka_core.answers.expressions import evaluate
from slovka_core.czech.numerals import read_numerals
from slovka_core.numbers import write_number

CORPUS = Path(__file__).parent.parent / "models" / "corpus"
_INTEGER = re.compile(r"(?<![\d,.:/])\d+(?![\d,:/]|\.\d| \d)")

Row = tuple[str, str, str]  # text, key, expression


def distinct_problems() -> Iterator[Row]:
    """Scaling every number alike keeps a story's sense and its divisions exact."""
    originals = [
        (row["text"], row["expression"])
        for path in sorted((CORPUS / "test").glob("*.csv"))
        for row in csv.DictReader(path.read_text(encoding="utf-8").splitlines())
        if _is_scalable(row["text"], row["expression"])
    ]
    # Mixed by a fixed rule, so that a short bank has every kind of problem.
    originals.sort(key=lambda original: original[0][::-1][8:])
    for factor in count(1):
        for text, expression in originals:
            written = set(_INTEGER.findall(text))
            scaled = _scale(expression, written, factor)
            key = write_number(evaluate(parse_expression(scaled)))
            yield _scale(text, written, factor), key, scaled


def _is_scalable(text: str, expression: str) -> bool:
    written = set(_INTEGER.findall(text))
    is_plain = all(quantity.is_operand for quantity in read_numerals(text))
    is_used = bool(written & set(_INTEGER.findall(expression)) - {"0"})
    return is_plain and is_used and not re.search(r"\d[ ,:/.]\d", text)


def _scale(text: str, written: set[str], factor: int) -> str:
    return _INTEGER.sub(lambda m: str(int(m[0]) * factor) if m[0] in written else m[0], text)


def write_bank(path: Path, size: int, changed_every: int = 0) -> Path:
    """With `changed_every=100`, each hundredth row is replaced by a problem not seen before."""
    spare = islice(distinct_problems(), size, None)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "text", "answer", "expression"])
        for number, row in enumerate(islice(distinct_problems(), size), 1):
            is_changed = changed_every and number % changed_every == 0
            writer.writerow([number, *(next(spare) if is_changed else row)])
    return path


if __name__ == "__main__":
    write_bank(Path(sys.argv[2]), int(sys.argv[1]))
