"""What a Czech pupil writes for a word problem: zápis, výpočet and odpověď."""

from collections.abc import Iterator
from dataclasses import dataclass

from slovka_core.answers.expressions import Expression, answer_text, evaluate, leaves, steps
from slovka_core.answers.kinds import Quantity
from slovka_core.knowledge.units import Unit
from slovka_models.document import Document
from slovka_models.explanation.answer import answer_sentence
from slovka_models.explanation.counted import answer_noun
from slovka_models.explanation.facts import fact_lines
from slovka_models.explanation.wording import Rewording
from slovka_models.reading import read


@dataclass(frozen=True, slots=True)
class Explanation:
    facts: list[str]  # zápis: what is given, then the unknown as `?`
    steps: list[str]  # výpočet
    answer: str  # odpověď


def explain(document: Document, expression: Expression, unit: Unit | None = None) -> Explanation:
    """Explains any solver's expression; with the steps alone if the text cannot be analysed.

    `unit` is the answer's, where the question settles it.
    """
    value = evaluate(expression)
    if len(document.questions) != 1 or not read(document).has_verb:
        answer = str(Quantity(value, unit)) if unit else answer_text(expression)
        return Explanation([], steps(expression), answer)
    wording = Rewording(document, read(document))
    facts = fact_lines(wording, used=set(leaves(expression)))
    counted = answer_noun(wording, expression, unit)
    return Explanation(facts, steps(expression), answer_sentence(wording, counted, value))


def draw_tree(document: Document) -> str:
    """Each sentence's dependency tree, a word a line."""
    children: dict[int, list[int]] = {}
    for index, word in enumerate(document.words):
        children.setdefault(word.head, []).append(index)
    return "\n\n".join("\n".join(_draw(document, children, root)) for root in children.get(-1, []))


def _draw(document: Document, children: dict[int, list[int]], root: int) -> Iterator[str]:
    # A stack, because a list of a thousand words parses into a tree too deep for recursion.
    stack = [(root, "", "")]
    while stack:
        index, branch, indent = stack.pop()
        word = document.words[index]
        analysis = " ".join(filter(None, (word.lemma, word.upos, word.feature("Case"))))
        yield f"{branch}{word.form}  {word.deprel}  ({analysis})"
        for position, child in enumerate(reversed(children.get(index, []))):
            twig, below = ("├─ ", "│  ") if position else ("└─ ", "   ")
            stack.append((child, indent + twig, indent + below))
