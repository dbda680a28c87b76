"""`Z 25 dětí je 12 chlapců. Koho je více?` holds a part against the rest of the whole."""

from slovka_core.answers.expressions import Operation
from slovka_core.czech.number_words import Kind
from slovka_models.plans.deciding.comparison import Amount
from slovka_models.plans.deciding.names import phrases
from slovka_models.plans.deciding.passage import Passage
from slovka_models.plans.deciding.words import TABLE, compiled, is_a, says


def is_about_a_whole(passage: Passage) -> bool:
    """Whether one figure may include another, so that they are no rivals."""
    nouns = [passage.flat(passage.counted(figure)) for figure in passage.figures]
    is_class = says(nouns[0], "story.children") and _other_sex(passage) is not None
    return is_class or says(passage.told, "story.part_of")


def part_and_rest(passage: Passage) -> list[Amount] | None:
    if len(passage.figures) != 2 or not says(passage.asked, "question.of_what"):
        return None
    whole, part = passage.figures
    if {whole.kind, part.kind} != {Kind.CARDINAL} or part.unit or part.value > whole.value:
        return None
    name = next(phrases(passage, passage.rest_of_clause(part)), None)
    rest = _rest_name(passage) or _other_sex(passage)
    if not name or not rest:
        return None
    remaining = Operation("-", whole.value, part.value)
    return [Amount(passage.quote(name), part.value), Amount(rest, remaining)]


def _rest_name(passage: Passage) -> str | None:
    marks = [at for at, word in enumerate(passage.words) if is_a(word, "story.rest")]
    after = range(marks[0] + 1, passage.clause_of(marks[0]).stop) if marks else range(0)
    names = list(phrases(passage, after))
    return passage.quote(names[-1]) if names else None


def _other_sex(passage: Passage) -> str | None:
    """Of a story that counts only boys, or only girls."""
    told = " ".join(passage.flat(passage.rest_of_clause(figure)) for figure in passage.figures)
    missing = [name for name, words in TABLE["sexes"].items() if not compiled(words).search(told)]
    return missing[0] if len(missing) == 1 else None
