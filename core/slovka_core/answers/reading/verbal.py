"""Reads the answers that are not numbers. Each reader gives None if the text is not its kind."""

import re
from collections.abc import Sequence

from slovka_core.answers.kinds import Choice, Name, Sign, Spelling, Truth
from slovka_core.answers.reading.amounts import terms_of
from slovka_core.answers.reading.clauses import OPERATORS, RELATIONS, AnswerClause, mentions_of
from slovka_core.answers.reading.faults import unclear
from slovka_core.answers.reading.results import is_denied
from slovka_core.answers.reading.terms import WrittenTerm
from slovka_core.answers.reading.words import SIGN_WORDS, WORDS
from slovka_core.czech.text import unaccented
from slovka_core.parts.asked import Asked

ROMAN = re.compile(r"\b[IVXLCDM]+\b")
_SCHOOL_SIGNS = {"+": "+", "-": "-", "*": "·", "/": ":"}
_LETTERS = {"a": True, "p": True, "✓": True, "✔": True, "n": False, "✗": False, "✘": False}
_CHOICE = re.compile(
    r"""(?:[^\W0-9]{2,}[ :]+){0,4}?\(?
        (?:(?P<letter>[A-Ha-h])(?:\)|[.:]|\ ?[-–=(]|$|(?<=[A-H])\ (?=[0-9]|je\ spr))
          | (?P<digit>[1-8])\))
        \s*(?P<rest>.*)""",
    re.X | re.S,
)
_ANOTHER_CHOICE = re.compile(r"(?:,|a|i|nebo)\s*\(?[A-Ha-h]\)?\.?$|(?:.*\s)?[A-Ha-h]\)", re.S)


def read_truth(text: str, clauses: Sequence[AnswerClause], asked: Asked) -> Truth | None:
    said = {
        word in WORDS["yes"]
        for clause in clauses
        for word in clause.words[: 1 if clause.mentions else 3]
        if word in WORDS["yes"] | WORDS["no"] and (clause is clauses[0] or not clause.mentions)
    }
    if len(said) > 1:
        raise unclear("several")
    if said:
        return Truth(said.pop())
    if asked.kind is not Truth:
        return None
    if (letter := unaccented(text).strip(".() ")) in _LETTERS:
        return Truth(_LETTERS[letter])
    # With a number, the verb says something else: "Vejde se 20."
    spoken = (clause.words for clause in clauses if not any(t.amount for t in clause.terms))
    return next((truth for words in spoken if (truth := _echo(words, asked))), None)


def _echo(words: list[str], asked: Asked) -> Truth | None:
    """Czech answers with the question's own verb: "Stačí to?" "Nestačí." """
    questions = re.findall(r"(?:^|(?<=[.:?!] ))[^.:?!]*\?", asked.phrasing.question)
    asking = re.findall(r"[a-z]+", questions[0] if questions else asked.phrasing.question)
    if not asking or asking[0].startswith("ne"):
        return None
    stems = {word.removeprefix("vy").removeprefix("po")[:4] for word in asking}

    def is_echo(word: str) -> bool:
        return word.removeprefix("vy").removeprefix("po")[:4] in stems or word in WORDS["true"]

    negated = [word for word in words if word.startswith("ne") and word not in asking]
    if not WORDS["false"].isdisjoint(words) or any(is_echo(word[2:]) for word in negated):
        return Truth(False)
    if not words or negated or "jen" in words:
        return None
    has_verb = asking[0] in words and asking[0] not in WORDS["auxiliaries"] and "by" not in words
    is_only_echo = all(is_echo(word) or word in WORDS["fillers"] for word in words)
    is_approval = words[-1] in WORDS["true"]
    is_yes = has_verb or is_approval or (is_only_echo and any(map(is_echo, words)))
    return Truth(True) if is_yes else None


def sign_of(term: WrittenTerm) -> Sign | None:
    if term.text in RELATIONS:
        return Sign(term.text)
    if term.text in SIGN_WORDS:
        return Sign(SIGN_WORDS[term.text])
    is_operator = term.text in OPERATORS and term.text not in ("z", "ze")
    return Sign(_SCHOOL_SIGNS[OPERATORS[term.text]]) if is_operator else None


def read_sign(text: str, clauses: Sequence[AnswerClause], asked: Asked) -> Sign | None:
    terms = terms_of(text, asked)
    if len(terms) == 1:
        return sign_of(terms[0])
    for clause in clauses:
        signs = [term for term in clause.terms if term.text in ("<", ">")]
        signs = signs or [term for term in clause.terms if term.text in SIGN_WORDS]
        signs = signs or [term for term in clause.terms if term.text == "="][-1:]
        signs = signs or [term for term in clause.terms if sign_of(term) and not clause.mentions]
        if len(signs) == 1 and (sign := sign_of(signs[0])):
            return _as_asked(sign, clause, asked)
    return None


def _as_asked(sign: Sign, clause: AnswerClause, asked: Asked) -> Sign:
    """`86 > 68` answers `68 … 86` with `<`."""
    written = [term.amount for term in clause.terms if term.amount]
    given = [term.amount for term in terms_of(asked.phrasing.part.question, asked) if term.amount]
    if sign.symbol in "<>" and len(written) == 1 and clause.words:
        raise unclear("no_answer")  # "větší je 86" names a side, not a sign
    if len(written) == 2 and written != given[-2:] and written[::-1] == given[-2:]:
        return Sign({"<": ">", ">": "<"}.get(sign.symbol, sign.symbol))
    return sign


def read_choice(text: str, clauses: Sequence[AnswerClause], asked: Asked) -> Choice | None:
    options = {option.letter: option.text for option in asked.options}
    letters = {_squeezed(option): letter for letter, option in options.items()}
    if not (match := _CHOICE.fullmatch(text)):
        letter = letters.get(_squeezed(text)) if len(letters) == len(options) else None
        return Choice(letter, options[letter]) if letter else None
    letter = (match["letter"] or match["digit"]).upper()
    if match["digit"] and letter not in options:
        letter = "ABCDEFGH"[int(letter) - 1]
    rest = match["rest"]
    if options and letter not in options and rest:
        return None
    names_another = _squeezed(rest) != _squeezed(options.get(letter, rest)) and (
        _squeezed(rest) in letters or _ANOTHER_CHOICE.match(rest)
    )
    if rest and (names_another or _is_other_number(rest, options.get(letter, ""), asked)):
        raise unclear("several")
    return Choice(letter, options.get(letter, rest))


def _is_other_number(written: str, option: str, asked: Asked) -> bool:
    """`B) 41`, where B is 42."""
    values = [
        [t.amount.value for t in terms_of(text, asked) if t.amount] for text in (written, option)
    ]
    return len(values[0]) == len(values[1]) == 1 and values[0] != values[1]


def _squeezed(text: str) -> str:
    return unaccented(text).replace(" ", "").rstrip(".,;") or text


def read_spelling(text: str, clauses: Sequence[AnswerClause], asked: Asked) -> Spelling | None:
    if romans := ROMAN.findall(text.upper() if text.strip(".").isalpha() else text):
        new = [roman for roman in romans if roman not in ROMAN.findall(asked.phrasing.part.text)]
        if len(new or romans) == 1 or "=" in text:
            return Spelling((new or romans)[-1])
        return None
    spelled = re.split(r"[=:–] ", text)[-1].rstrip(".")
    is_words = len(clauses) == 1 and all(word.isalpha() for word in spelled.split())
    return Spelling(spelled) if spelled and is_words else None


def read_name(text: str, clauses: Sequence[AnswerClause], asked: Asked) -> Name | None:
    """The clause that names it, without the working around it."""
    if not WORDS["alternatives"].isdisjoint(word for clause in clauses for word in clause.words):
        raise unclear("several")
    naming = [clause for clause in clauses if _naming_terms(clause)]
    if not naming:
        return None
    first = naming[0]
    if not first.is_conclusion:
        first = next(filter(_names_the_winner, naming), first)
    if is_denied(first.words, asked):
        raise unclear("no_answer")
    end = first.terms[-1].end
    if not mentions_of(naming) and len(first.words) == 1:  # "Petr a Pavel"
        end = max(clause.terms[-1].end for clause in naming if len(clause.words) == 1)
    return Name(text[first.terms[0].start : end])


def _names_the_winner(clause: AnswerClause) -> bool:
    """After `Pavel má 11, Petr 14`, it is `víc má Petr` or `Petr o 3`."""
    has_margin = any(mention.before[-1:] == ["o"] for mention in clause.mentions)
    compares = not (WORDS["more"] | WORDS["less"]).isdisjoint(clause.words)
    return clause.is_conclusion and (has_margin or compares)


def _naming_terms(clause: AnswerClause) -> list[WrittenTerm]:
    return [
        term
        for term in clause.terms
        if (term.amount and term.text.endswith("."))
        or (
            term.text.isalpha()
            and not term.text[0].isdecimal()
            and term.text not in WORDS["fillers"]
        )
    ]
