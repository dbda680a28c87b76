"""Plain one-number problems for the story solvers, made of the passage's own words."""

from collections.abc import Iterable

from slovka_core.czech.number_words import Kind
from slovka_core.knowledge.units import Unit
from slovka_models.plans.deciding.contest import Contest
from slovka_models.plans.deciding.passage import Figure, Passage
from slovka_models.plans.deciding.rivals import Rival
from slovka_models.plans.deciding.scales import find_scale
from slovka_models.plans.deciding.words import is_a, says, stem


def ask_about_rival(contest: Contest, rival: Rival) -> str | None:
    """What is told of this rival alone, or the whole story where it leans on the others."""
    passage, field = contest.passage, contest.field
    if contest.scale.name in ("speed", "timing") or contest.main.kind in (Kind.TIME, Kind.YEAR):
        return None
    is_leaning = field.is_tangled or any(
        says(passage.flat(passage.rest_of_clause(figure)), "story.comparative")
        for figure in rival.figures
    )
    story = [at for at in range(len(passage.words)) if at not in passage.question]
    told = story if is_leaning else [*field.shared, *rival.span]
    figures = {*passage.within(told), *contest.common}
    if len(figures) < 2 and not says(passage.text, "story.indirect"):
        return None
    question = _how_much(contest, passage.quote(rival.name) if is_leaning else "")
    return f"{passage.retell(told, _elided(passage, field.rivals[0], rival))} {question}"


def _elided(passage: Passage, first: Rival, rival: Rival) -> dict[int, str]:
    """The verb that `Adéla přečetla 74, Bruno 59` leaves out."""
    start = rival.figures[0].start
    between = range(first.name.stop, first.figures[0].start)
    is_bare = rival.name.stop == start and not passage.verbs(passage.clause_of(start))
    is_verb_phrase = between.start in passage.clause_of(between.stop) and passage.verbs(between)
    return {start: passage.quote(between)} if is_bare and is_verb_phrase else {}


def _how_much(contest: Contest, name: str) -> str:
    """`Komu zbylo více peněz?` becomes `Kolik peněz zbylo?`."""
    passage, unit = contest.passage, _many(contest.unit)
    if template := contest.scale.question:
        asked = [f for f in contest.common if f.start in passage.question]
        given = [passage.quote(range(f.start - 1, passage.counted(f).stop)) for f in asked]
        after = "po slevě" if says(passage.text, "story.discount") else ""
        return _question(template.format(unit=unit), after, *given, name)
    span = [at for at in passage.question if passage.words[at][0].isalnum()]
    word = next((at for at in span if find_scale(passage.words[at])), span[-1] + 1)
    verb = next((at for at in span[1:] if passage.is_verb(at)), span[0] + 1)
    clause = passage.clause_of(min(word, span[-1]))
    end = next((at for at in clause if at > word and passage.words[at] == "nez"), clause.stop)
    things = passage.quote(at for at in span if word < at < end)
    doing = passage.quote(at for at in span if verb <= at < word)
    if passage.word(word).endswith("si") and things:  # větší obvod
        return _question("Jaký", things, doing, name)
    return _question("Kolik", things or unit, doing, name)


def ask_about_side(passage: Passage, limit: Figure, ending: str) -> str:
    """The story without the limit, and a question for what is held against it."""
    things, clause = passage.counted(limit), passage.clause_of(limit.start)
    is_alone = passage.within(clause) == [limit]
    dropped = clause if is_alone else range(limit.start, things.stop)
    kept = (c for c in passage.clauses if c.start < passage.question.start or passage.within(c))
    told = [at for other in kept for at in other if at not in dropped]
    purpose = [at for at in dropped if is_a(passage.words[at], "story.indirect")]
    question = _question(
        "Kolik",
        _many(limit.unit),
        passage.quote(things),
        ending,
        f"na {passage.quote(purpose)}" if purpose else "",
        _person_asked(passage, told),
    )
    return f"{passage.retell(told)} {question}"


def _person_asked(passage: Passage, told: Iterable[int]) -> str:
    """As the story names whom the question names."""
    asked = passage.proper_names(passage.question[1:])
    names = (at for at in told if passage.tokens[at].istitle() and at not in passage.question)
    return next((passage.tokens[at] for at in names if stem(passage.words[at]) in asked), "")


def ask_about_claim(passage: Passage, claimed: Figure, start: int) -> str:
    """`Prodavač mu vrátil 28 Kč` becomes `Kolik Kč prodavač mu vrátil?`."""
    clause, things = passage.clause_of(claimed.start), passage.counted(claimed)
    opening = "Kolikrát" if claimed.kind is Kind.FACTOR else "Kolik"
    if start - 1 in clause and is_a(passage.words[start - 1], "word.preposition"):
        start -= 1
        opening = f"{passage.tokens[start].capitalize()} kolik"
    rest = [
        at
        for at in clause
        if not start <= at < things.stop
        if passage.words[at][0].isalnum() and not is_a(passage.words[at], "question.padding")
    ]
    told = [
        at
        for other in passage.clauses
        if other != clause
        if passage.within(other)
        or (other.stop < clause.start and not says(passage.flat(other), "story.reporting"))
        for at in other
    ]
    words = passage.quote(rest)
    if rest and passage.is_verb(rest[0]):
        words = words[0].lower() + words[1:]
    question = _question(opening, _many(claimed.unit), passage.quote(things), words)
    return f"{passage.retell(told)} {question}".lstrip()


def _many(unit: Unit | None) -> str:
    return unit.after(5) if unit else ""


def _question(*pieces: str) -> str:
    return " ".join(" ".join(pieces).split()) + "?"
