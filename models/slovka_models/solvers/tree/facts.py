"""What a problem says and asks, once its grammar is gone."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache, reduce

import msgspec

from slovka_core.answers.expressions import Expression, Operation, evaluate
from slovka_core.knowledge.units import read_measure
from slovka_core.numbers import Exact
from slovka_models.reading.clauses import Clause
from slovka_models.reading.phrases import Phrase
from slovka_models.reading.terms import MONEY, Term, root
from slovka_models.reading.verbs import Verb


@dataclass(frozen=True, slots=True)
class Entity:
    """What is counted."""

    key: str = ""  # empty if the text never says
    noun: Term | None = field(default=None, compare=False)

    def __bool__(self) -> bool:
        return bool(self.key)

    def is_named(self, key: str) -> bool:
        return root(self.key) == root(key)

    @property
    def dimension(self) -> str:
        """`money`, `length` and so on; empty for things counted in pieces."""
        return _dimension(self.key)

    @property
    def lexical_class(self) -> str:
        """`person`, `animal` and so on, or empty. `plod` may mean a fruit or the tree's seed."""
        name = self.noun.noun_class if self.noun else ""
        return "plant" if name == "produce" else name

    def includes(self, other: "Entity") -> bool:
        """Whether it may be a hypernym of the other: `ovoce` of `jablko`."""
        if not (self.noun and self.noun.scope) or other.dimension or self.is_named(other.key):
            return False
        return other.lexical_class in (self.lexical_class, "") or not self.lexical_class


@lru_cache(maxsize=50_000)
def _dimension(key: str) -> str:
    unit = read_measure(key)
    return "money" if key == MONEY else unit.dimension if unit and unit.symbol == key else ""


DAY = Entity("den")


class Fact(msgspec.Struct, frozen=True, eq=False, gc=False):
    """One amount of one entity. Its owner and its verb are those of its clause."""

    amount: Expression
    entity: Entity
    labels: frozenset[str]  # the keys that tell it from other amounts: owner, place, colour
    clause: Clause
    position: int  # of its number in the text
    phrase: Phrase | None = None  # None once it has been worked out
    per: str = ""  # for a rate, the key of the group, or `UNSAID`
    is_named: bool = True  # False where its noun was restored
    is_source: bool = False  # `z 15 lodí`: what there was before the clause's verb acted
    is_described: bool = False  # `5 je červených`
    base: "Fact | None" = None  # what `o 3 více` or `třetina` was worked out from

    def follows(self, *markers: str) -> bool:
        return bool(self.phrase and self.phrase.follows(*markers))

    @property
    def verb(self) -> Verb:
        return self.clause.verb

    @property
    def is_worked_out(self) -> bool:
        return isinstance(self.amount, Operation)

    @property
    def is_price(self) -> bool:
        return self.entity.key == MONEY and self.verb.action in ("cost", "buy")

    @property
    def value(self) -> Exact:
        return evaluate(self.amount)


class Goal(msgspec.Struct, frozen=True, eq=False, gc=False):
    """What the question asks for, in the terms of the facts."""

    kind: str
    entity: Entity
    labels: frozenset[str]
    clause: Clause
    per: str  # as in `Fact`
    singulars: frozenset[str]  # the keys of its nouns in the singular
    qualities: frozenset[str]  # the keys of the adjectives that describe what is counted
    is_comparative: bool

    @property
    def verb(self) -> Verb:
        return self.clause.verb

    @property
    def asks_for_change(self) -> bool:
        """`Kolik mu vrátili?`, `Kolik dostal zpět?`"""
        return self.verb.sense == "return" or self.clause.says("back")

    @property
    def asks_what_is_left(self) -> bool:
        is_still = self.clause.says("still") and not self.verb.is_past
        return self.verb.tells_what_is_left or self.verb.is_negated or is_still


class Story(msgspec.Struct, frozen=True, eq=False, gc=False):
    facts: list[Fact]
    goal: Goal
    asides: list[Clause]  # the clauses without a number: `Několik jich odletělo.`

    @property
    def names_the_rest(self) -> bool:
        """`Ostatní jsou bílé.`"""
        return any(clause.says("other") for clause in (*self.asides, self.goal.clause))


def total(facts: Sequence[Fact]) -> Expression:
    return reduce(lambda left, right: Operation("+", left, right), (f.amount for f in facts))


def less(whole: Expression, parts: Sequence[Fact]) -> Expression:
    return reduce(lambda left, part: Operation("-", left, part.amount), parts, whole)


def largest(facts: Sequence[Fact]) -> Fact:
    return max(facts, key=lambda fact: fact.value)


def without(facts: Sequence[Fact], *omitted: Fact) -> list[Fact]:
    return [fact for fact in facts if fact not in omitted]


def difference(first: Expression, second: Expression) -> Expression:
    """The larger less the smaller."""
    return Operation("-", *sorted((first, second), key=evaluate, reverse=True))
