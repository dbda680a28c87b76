"""Stories with percent. The story solvers know fractions, so most are retold with one."""

import re
from fractions import Fraction

from slovka_core.answers.expressions import Expression, Operation, evaluate
from slovka_core.answers.kinds import Quantity
from slovka_core.czech.numerals import read_numerals
from slovka_core.knowledge.units import UNITS, Unit
from slovka_core.numbers import Exact, read_decimal
from slovka_core.parts.asked import asked_by
from slovka_core.parts.forms import is_bare
from slovka_core.parts.part import Part
from slovka_models.plans.measures.words import CUES
from slovka_models.plans.measures.workings import worked_out
from slovka_models.plans.plain import plain_plan
from slovka_models.plans.plan import GUESSED, LIKELY, Plan, stated
from slovka_models.plans.transcript import NUMBER, Edit, Transcript, stems, transcribe

_PERCENT = re.compile(rf"(?<!\S)({NUMBER}) (?:%(?: ni\w*)?|procent\w*)(?!\S)")
_PERCENT_WORD = re.compile(r"(?<!\S)(?:%|procent\w*)(?!\S)")
_ASKS_PERCENT = re.compile(r"kolika? (?:je to )?(?:%|procent\w*)|v procentech|___ %")
_PERIOD = re.compile(r"\b(?:za|po|behem) \d+ (?:let\w*|rok\w*|mesic\w+)")
_NEGATION = re.compile(r"\bne(?!j|z\b|bo\b|del)\w{2,}")


def plan_percent(part: Part) -> Plan | None:
    if ("%" not in part.text and "procent" not in part.text) or is_bare(part):
        return None
    asked = asked_by(part)
    if asked.kind not in (Quantity, None) and not part.options:
        return None
    transcript, question = transcribe(part.text), transcribe(part.question).text
    shares = list(_PERCENT.finditer(transcript.text))
    asides = _PERIOD.finditer(transcript.text.removesuffix(question))
    without_shares = transcript.rewritten(Edit(*one.span(), "") for one in (*shares, *asides))
    amounts = [one.value for one in read_numerals(without_shares) if one.is_operand]
    if _ASKS_PERCENT.search(question):
        if shares and not amounts:
            return _rest_of_whole(shares, question) or _in_parts(part, transcript)
        if shares:
            return None
        return _share(amounts, transcript.text, question) if len(amounts) == 2 else None
    if not shares or not amounts:
        return None
    is_less, is_more = (
        bool(CUES[cue].search(transcript.text)) for cue in ("reduction", "increase")
    )
    if len(shares) == len(amounts) == 1 and is_less != is_more:
        changed = _change(amounts[0], shares[0], "-" if is_less else "+", transcript, question)
        return _stated(changed, asked.unit, LIKELY if "nez" not in transcript.text else GUESSED)
    if len(shares) == len(amounts) == 1 and CUES["is_share_of"].search(transcript.text):
        if not (percent := read_decimal(shares[0][1])):
            return None
        whole = Operation("*", Operation("/", amounts[0], percent), 100)
        is_rest = CUES["rest"].search(question)
        return _stated(Operation("-", whole, amounts[0]) if is_rest else whole, asked.unit, LIKELY)
    edits = [Edit(*share.span(), _as_fraction(read_decimal(share[1]))) for share in shares]
    return plain_plan(part)._replace(questions=[transcript.rewritten(edits)])


def _in_parts(part: Part, transcript: Transcript) -> Plan:
    """Percents are only added and compared here, so the solvers are offered no hundred."""
    edits = [Edit(*word.span(), "dílů") for word in _PERCENT_WORD.finditer(transcript.text)]
    return plain_plan(part)._replace(questions=[transcript.rewritten(edits)])


def _as_fraction(percent: Exact) -> str:
    share = Fraction(percent) / 100
    return f"{share.numerator}/{share.denominator}"


def _change(
    amount: Exact, share: re.Match[str], sign: str, transcript: Transcript, question: str
) -> Expression:
    """A discount or a rise, from the amount before it, the amount after it, or its own size."""
    percent = read_decimal(share[1])
    before_question = transcript.text.removesuffix(question)
    is_of_change = re.search(
        r"\b(?:coz|tedy|tj|to je|usetr\w+|cin\w+) (?:\w+ ){0,2}\d+ (?!%)", before_question
    )
    if is_of_change and percent:
        original: Expression = Operation("*", Operation("/", amount, percent), 100)
    elif percent != 100 and (
        CUES["asks_original"].search(question) or CUES["afterwards"].search(before_question)
    ):
        original = Operation("*", Operation("/", amount, Operation(sign, 100, percent)), 100)
    else:
        original = amount
    change = Operation("*", Operation("/", original, 100), percent)
    if CUES["asks_change"].search(question):
        return change
    is_original_asked = original != amount and not CUES["afterwards"].search(question)
    return original if is_original_asked else Operation(sign, original, change)


def _rest_of_whole(shares: list[re.Match[str]], question: str) -> Plan | None:
    """`Přečetl 35 % knihy. Kolik procent mu zbývá?` Sums and differences are plain stories."""
    story = shares[0].string.removesuffix(question)
    if len(shares) > 1 and _starts_from_level(shares):
        return None
    is_rest = CUES["rest"].search(shares[0].string) or _NEGATION.search(question)
    clauses = " ".join(re.findall(r"[^|,]*(?:%|procent)[^|,]*", story))
    asks_of_others = stems(_ASKS_PERCENT.split(question)[-1].replace(" tvori", "")) - stems(clauses)
    if re.search(r"celkem|dohromady|o kolik", question) or not (is_rest or asks_of_others):
        return None
    rest: Expression = 100
    for share in shares:
        rest = Operation("-", rest, read_decimal(share[1]))
    return (
        _stated(rest, UNITS["%"], LIKELY if is_rest else GUESSED) if evaluate(rest) >= 0 else None
    )


def _starts_from_level(shares: list[re.Match[str]]) -> bool:
    """`Byla nabitá na 60 %. Ubylo 35 %.` The first is what there is, and no part of a whole."""
    text, first = shares[0].string, shares[0]
    before, after = text[: first.start()], text[first.end() : shares[-1].end()]
    is_changed = CUES["level_change"].search(after) and not CUES["level_change"].search(before)
    return bool(CUES["level"].search(before) or (is_changed and CUES["has_level"].search(before)))


def _share(amounts: list[Exact], text: str, question: str) -> Plan | None:
    """How many percent the smaller of two amounts, or their difference, is."""
    first, second = amounts
    smaller, larger = sorted(amounts)
    if smaller <= 0:
        return None
    story = text.removesuffix(question)
    part: Expression = smaller
    whole: Expression = larger
    trust = LIKELY
    if "o kolik" in question or CUES["asks_change"].search(question) or "slev" in question:
        is_told = re.search(r"\bo \d|usetr|slev\w+ (?:\w+ )?\d", story)
        part = smaller if is_told else Operation("-", larger, smaller)
        whole = larger if is_told or CUES["reduction"].search(text) else first
        trust = GUESSED if "nez" in question or CUES["afterwards"].match(story) else LIKELY
    elif pair := re.search(r"\d+ (\w+ )(?:\w+ )?a \d+ (\w+)", story):
        named = [bool(stems(noun) & stems(question)) for noun in pair.groups()]
        if named.count(True) != 1:
            return None
        part, whole = amounts[named.index(True)], Operation("+", first, second)
    elif any(
        bool(cue.search(question)) != bool(cue.search(story)) for cue in (CUES["rest"], _NEGATION)
    ):
        part = Operation("-", larger, smaller)
    elif story and not stems(_ASKS_PERCENT.split(question)[-1]) <= stems(story):
        trust = GUESSED
    return _stated(Operation("*", Operation("/", part, whole), 100), UNITS["%"], trust)


def _stated(expression: Expression, unit: Unit | None, trust: float) -> Plan:
    return stated(worked_out(expression, unit), trust)
