"""The tagger's form dictionary: our word lists, then simplemma's forms tagged by analogy."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from importlib.metadata import version

from parser_build.analogy import Analogy, word_class
from parser_build.expansion import VERB, Classes, Forms, completed_forms, prefixed_verbs
from parser_build.trees import Token, Tree

# The Czech data of 2.0 appears to draw on non-commercial treebanks.
SIMPLEMMA = "1.2.0"
_OPEN = {"NOUN", "PROPN", "ADJ", "VERB", "ADV"}


def simplemma_lemmas() -> dict[str, str]:
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    if version("simplemma") != SIMPLEMMA:
        raise ValueError(f"the build needs simplemma=={SIMPLEMMA}, not {version('simplemma')}")
    lemmas = DefaultDictionaryFactory().get_dictionary("cs")
    return {form: lemma for form, lemma in lemmas.items() if form.isalpha() and lemma.isalpha()}


def entries(treebank: list[Tree], listed: list[Token], lemmas: Mapping[str, str]) -> Iterator[str]:
    """Lines for UDPipe's dictionary_file."""
    attested = [token for tree in treebank for token in tree]
    closed = {token.form.lower() for token in attested + listed if token.upos not in _OPEN}
    examples = list(dict.fromkeys(_plain(t) for t in attested + listed if _inflects(t)))
    analogy = Analogy(examples)

    forms: Forms = defaultdict(set)
    known: Classes = defaultdict(set)
    for token in examples:
        forms[token.lemma].add(token.form)
        known[token.lemma].add(word_class(token))
    for form, lemma in lemmas.items():
        forms[lemma] |= {form, lemma}
    classes = {lemma: known.get(lemma) or analogy.classes(lemma, forms[lemma]) for lemma in forms}

    # A guess must not compete with a word whose forms are all spelt out.
    listed_forms = {token.form for token in listed}
    for guess in (completed_forms, prefixed_verbs):
        for lemma, guessed in guess(forms, classes).items():
            forms[lemma] |= guessed - listed_forms
            classes.setdefault(lemma, {VERB})

    exact = {(token.form, token.lemma) for token in listed}
    nouns = {token.form for token in listed if token.upos == "NOUN"}
    yield from dict.fromkeys(f"{t.form}\t{t.lemma}\t{t.upos}\t_\t{t.feats}\n" for t in listed)
    for lemma in sorted(forms):
        for form in sorted(forms[lemma]):
            if form.lower() in closed or (form, lemma) in exact:
                continue
            # simplemma has rare or invented rivals for common nouns: číslo from čísnout.
            if form in nouns and lemma not in known:
                continue
            for kind in sorted(classes[lemma]):
                for feats in analogy.feats(form, lemma, kind):
                    yield f"{form}\t{lemma}\t{kind[0]}\t_\t{feats}\n"


def _inflects(token: Token) -> bool:
    if token.upos not in _OPEN or not token.form.isalpha():
        return False
    if token.upos in ("NOUN", "PROPN"):
        return "Case" in token.feats
    return token.upos == "ADV" or token.feats != "_"


def _plain(token: Token) -> Token:
    """Without its place in a sentence, or the capital that the place gave it."""
    form = token.form.lower() if token.lemma.islower() else token.form.capitalize()
    return Token(form, token.lemma, token.upos, token.feats)
