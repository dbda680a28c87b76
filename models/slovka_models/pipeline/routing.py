"""Splits texts into parts, and decides which questions the story solvers get for each."""

from collections.abc import Sequence
from itertools import islice

import msgspec

from slovka_core.answers.kinds import Choice, Division, Name, Quantity, TimeOfDay, Truth
from slovka_core.grading.verdicts import Category
from slovka_core.limits import MAX_NUMBERS, MAX_PARTS
from slovka_core.parts.asked import asked_by
from slovka_core.parts.forms import is_bare, leans_on_picture
from slovka_core.parts.part import Part
from slovka_core.parts.splitting import split_exercise
from slovka_core.parts.telling import told
from slovka_core.parts.words import flat, pattern
from slovka_models.answerability import untold_word
from slovka_models.document import Document
from slovka_models.parser import Parser
from slovka_models.plans import find_plan

_NUMERIC = (None, Quantity, Division, TimeOfDay, Choice)
_WANTS_NUMBER = pattern("how_many", "coaxing")
_WHICH_ONE, _COMPARATIVE = pattern("which_one"), pattern("form.comparative")


class Route(msgspec.Struct, array_like=True):
    part: Part
    questions: int = 0  # how many documents are this part's
    has_plan: bool = False
    obstacle: Category | None = None  # why the story solvers get nothing
    untold: str = ""  # see `SolvedPart`

    @property
    def goes_to_exact(self) -> bool:
        return self.obstacle is not Category.NEEDS_PICTURE


def parts_of(text: str) -> list[Part]:
    """Past the limit, the parts stay together, and no solver makes sense of them."""
    parts = split_exercise(text)
    return parts if len(parts) <= MAX_PARTS else [Part("", " ".join(p.question for p in parts))]


def route(parser: Parser, texts: Sequence[str]) -> tuple[list[list[Route]], list[Document]]:
    """Each text's routes, and the documents of them all, in order."""
    planned = [[_plan(part) for part in parts_of(text)] for text in texts]
    parsed = iter(parser.parse([q for own in planned for _, questions in own for q in questions]))
    documents: list[Document] = []
    for own in planned:
        for part_route, questions in own:
            its = list(islice(parsed, len(questions)))
            if obstacle := next(filter(None, (_obstacle(d, part_route.part) for d in its)), None):
                part_route.obstacle = obstacle
            elif its and not part_route.has_plan and (word := untold_word(its[0])):
                part_route.obstacle, part_route.untold = Category.UNANSWERABLE, word
            else:
                part_route.questions = len(its)
                documents += its
    return [[part_route for part_route, _ in own] for own in planned], documents


def _plan(part: Part) -> tuple[Route, list[str]]:
    if leans_on_picture(part):
        return Route(part, obstacle=Category.NEEDS_PICTURE), []
    if plan := find_plan(part):
        return Route(part, has_plan=True), plan.questions
    if is_bare(part) or not _may_want_number(part):
        return Route(part, obstacle=Category.NOT_UNDERSTOOD), []
    return Route(part), [told(part)]


def _may_want_number(part: Part) -> bool:
    """`Ve kterém patře bydlí?` and `Pomůžeš mu?` do, though they seem to want a name or a yes."""
    kind = asked_by(part).kind
    if kind in _NUMERIC:
        return True
    question = flat(part.question)
    if kind is Name and _WHICH_ONE.search(question):
        return not _COMPARATIVE.search(question)
    return kind in (Name, Truth) and bool(_WANTS_NUMBER.search(question))


def _obstacle(document: Document, part: Part) -> Category | None:
    is_unsplit = len(document.questions) > 1 and part.previous is None
    if is_unsplit or len(document.quantities) > MAX_NUMBERS:
        return Category.NOT_UNDERSTOOD
    return document.obstacle
