"""Shares that are told only by one another: `třikrát víc, dohromady 48`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from slovka_core.answers.expressions import Expression, Operation, evaluate, steps
from slovka_core.answers.kinds import Listing, Quantity
from slovka_core.answers.working import Working
from slovka_core.numbers import Exact
from slovka_models.plans.plan import GUESSED, LIKELY, Plan, stated
from slovka_models.plans.unknowns.cast import Cast
from slovka_models.plans.unknowns.equations import Link, Total, added, by_size, find_shares, plus
from slovka_models.plans.unknowns.relations import Tie, named_alike, read_tie
from slovka_models.plans.unknowns.retelling import AMOUNT, CUES, Retelling, value_of

_YEARS = re.compile(r"\b(?:(za)|pred) (\d+) (?:let|lety|roky|rok)\b")
_ONE_OF_TWO = re.compile(r"(?<!\bo )(?<!\S)1 (?=[a-z].* 2\.)")
_IN_A_ROW = re.compile(r"\b([2-9]) (?:\w+ )?po sobe (?:jdoucich|nasledujicich) (?:\w+ )?cisel")
_THAN_ELSEWHERE = re.compile(r"si (?:, )?nez|\b(?:nez|co|jako) (?:ve?|na|do|ze?|u|za|o) ")
_PAIR_TOGETHER = re.compile(r"(?:[a-z]+ ){1,2}a (?:jeho|jeji) (?:[a-z]+ ){2}dohromady")
_RECTANGLE = re.compile(r"obdelnik.* obvod|obvod.* obdelnik")


@dataclass(slots=True)
class _Facts:
    ties: list[Tie] = field(default_factory=list)
    others: list[str] = field(default_factory=list)  # what else each sentence with a number says
    years: int = 0  # from now until the time of the total


def plan_shares(story: Retelling) -> Plan | None:
    question = re.sub(r"\b1 ", "", story.question)
    if AMOUNT.search(question) or CUES["event"].search(f"{story.text} {question}"):
        return None
    facts = _read_facts(story)
    cast = facts and Cast.of(story, facts.ties, " ".join(facts.others))
    if not (facts and cast):
        return None
    total = _total(story, facts, cast) if facts.others else None
    if facts.others and total is None:
        return None
    links = [
        Link(*pair, tie.factor, tie.offset)
        for pair, tie in zip(cast.pairs, facts.ties, strict=True)
    ]
    shares = find_shares(len(cast.shares), links, total)
    if not shares or not all(story.is_possible(evaluate(share)) for share in shares):
        return None
    return _answer(story, cast, shares, has_total=bool(total))


def _read_facts(story: Retelling) -> _Facts | None:
    facts = _Facts()
    for sentence in story.sentences:
        whole, years = " # ".join(sentence), 0
        if found := _YEARS.search(whole):
            years, whole = int(found[2]) * (1 if found[1] else -1), whole.replace(found[0], "")
        if found := _IN_A_ROW.search(whole):
            step = 2 if re.search("sudych|lichych", whole) else 1
            facts.ties += [Tie(f"{n + 1}.", f"{n}.", 1, step) for n in range(1, int(found[1]))]
        clauses = _ONE_OF_TWO.sub("1. ", whole).split(" # ")
        others = []
        for clause, following in zip(clauses, [*clauses[1:], ""], strict=True):
            if not (tie := read_tie(clause, following)):
                others.append(clause)
                continue
            if re.match(r"(?:a )?(?:coz|to|je to)\b", clause):  # of the amount just told
                return None
            is_of_same_pair = facts.ties and tie.other in ("", facts.ties[-1].other)
            if is_of_same_pair and not story.naming(tie.one):  # Před 6 lety byl pětkrát starší.
                tie = tie._replace(one=facts.ties[-1].one, other=facts.ties[-1].other)
            facts.ties.append(tie._replace(offset=tie.offset + years * (tie.factor - 1)))
        if AMOUNT.search(said := " , ".join(others)):
            facts.others.append(said)
            facts.years = years or facts.years
    facts.ties = named_alike(facts.ties)
    return facts if facts.ties else None


def _total(story: Retelling, facts: _Facts, cast: Cast) -> Total | None:
    """The one amount that is in no tie, if it belongs to all the shares and not to one."""
    said, size = " ".join(facts.others), len(cast.shares)
    counts: list[Exact] = [1] * size
    amounts = []
    for amount in AMOUNT.finditer(said):
        if "/" in amount[0] or "krat" in amount[0]:
            return None
        value, noun = value_of(amount[0]), " ".join(said[amount.end() :].split()[:1])
        if CUES["buying"].search(said) and (share := cast.named_by(story.naming(noun))) is not None:
            counts[share] = value  # Tři sešity a pero stojí 95 Kč.
        else:
            amounts.append(value)
    is_counted = size in amounts and len(amounts) == 2 and _heads_count(story, said, size)
    if is_counted:
        amounts.remove(size)
    if len(amounts) != 1 or amounts == [size] or not _is_of_all(story, cast, said, is_counted):
        return None
    total = plus(amounts[0], -facts.years * size)
    if "obvod" in said and size == 2:
        return Total(Operation("/", total, 2), counts) if _RECTANGLE.search(said) else None
    return None if "rovnoram" in story.text else Total(total, counts)


def _heads_count(story: Retelling, said: str, size: int) -> bool:
    """`Ve dvou krabicích` counts the shares, but `a dvě ztratil` does not."""
    found = re.search(rf"(?<!\S){size} (po sobe|\S+)", said)
    is_named = found and (story.naming(found[1]) or found[1] in ("dny", "tydny"))
    return bool(is_named or re.search(rf"\bvsechn\w {size} |\bvsichni {size} ", said))


def _is_of_all(story: Retelling, cast: Cast, said: str, is_counted: bool) -> bool:
    mentioned = cast.mentioned_in(said)
    is_together = bool(CUES["together"].search(said))
    is_list = bool(re.search(r" (?:a|s|se|i) ", said))
    if cast.has_unsaid_share:
        return is_together and (is_counted or (is_list and bool(mentioned)))
    if mentioned:
        is_of_pair = len(cast.shares) == 2 and bool(_PAIR_TOGETHER.match(said))
        return is_of_pair or (len(mentioned) == len(cast.shares) and (is_list or is_together))
    if is_together or is_counted:
        return True
    # `Ve třídě je 28 dětí` holds the girls and the boys, but a day or a person holds no others.
    is_of_kinds = story.names.isdisjoint(set().union(*cast.shares))
    is_of_kinds &= not (CUES["moment"].search(story.text) or _THAN_ELSEWHERE.search(story.text))
    return is_of_kinds and not story.asked.phrasing.units and bool(story.naming(said))


def _answer(
    story: Retelling, cast: Cast, shares: Sequence[Expression], has_total: bool
) -> Plan | None:
    question, ordered = story.question, by_size(shares)
    is_neat = "," in "".join(AMOUNT.findall(story.text)) or evaluate(ordered[0]).denominator == 1
    trust = LIKELY if is_neat and not story.asks_of_something_new else GUESSED
    if re.search(r"\bo kolik", question):
        return story.answer(Operation("-", *ordered[::-1]), trust) if len(shares) == 2 else None
    if "obsah" in question and _RECTANGLE.search(story.text):
        return story.answer(Operation("*", *ordered), LIKELY)
    if _RECTANGLE.search(story.text):
        question = question.replace(" dlouh", " delk").replace(" sirok", " sirk")
    share = cast.named_by(story.naming(question))
    if CUES["together"].search(question) and (share is None or " a " in question):
        is_of_all = len(cast.mentioned_in(question)) in (0, len(shares))
        return story.answer(added(shares), trust) if is_of_all and not has_total else None
    if share is not None:
        return story.answer(shares[share], trust)
    for cue, extreme in (("largest", ordered[-1]), ("smallest", ordered[0])):
        if CUES[cue].search(question):
            return story.answer(extreme, trust)
    if not CUES["each"].search(question):
        return None
    items = tuple(Quantity(evaluate(share), story.asked.unit) for share in shares)
    lines = dict.fromkeys(line for share in ordered for line in steps(share))
    return stated(Working(Listing(items, is_ordered=False), list(lines)), trust)
