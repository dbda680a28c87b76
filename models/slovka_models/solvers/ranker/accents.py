"""Gives text typed without accents the analysis that its words usually have with them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

import msgspec

from slovka_core.czech.text import fold
from slovka_models.document import Document

# By a word without accents: its usual form, lemma, tag and features, with spaces between them.
Spellings = dict[str, str]


def usual_spellings(documents: Iterable[Document]) -> Spellings:
    analyses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for document in documents:
        if not _lacks_accents(document):
            for word in document.words:
                analysis = f"{word.form.lower()} {word.lemma} {word.upos} {word.feats}"
                analyses[fold(word.form)][analysis] += 1
    # Sorted, because the order in which words were first met would retell the problems.
    usual = {bare: analyses[bare].most_common(1)[0][0] for bare in sorted(analyses)}
    return {bare: analysis for bare, analysis in usual.items() if bare != analysis.split()[0]}


def restore_accents(document: Document, spellings: Spellings) -> Document:
    if not _lacks_accents(document):
        return document
    words = list(document.words)
    for index, word in enumerate(words):
        if analysis := spellings.get(word.form.lower()):
            form, lemma, upos, feats = analysis.split(" ", 3)
            words[index] = msgspec.structs.replace(
                word, form=form, lemma=lemma, upos=upos, feats=feats
            )
    return replace(document, words=words, analyses={})  # other words, so another reading


def _lacks_accents(document: Document) -> bool:
    return all(word.form.isascii() or not word.form.isalpha() for word in document.words)
