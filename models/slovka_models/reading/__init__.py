"""What a parsed problem says: the one place that knows Czech grammar.

The tree solver reasons over a reading, the ranker turns it into features and the explanation words
it. It is built from the bottom up: `terms` (a word alone), `text` (words that name one thing),
`phrases` (the words around a number), `verbs` and `clauses`, then `amounts`, `constants` and the
`question`. The word lists are in `slovka_models.lexicon`.

The ranker's features are made of all this, so a change here may outdate trained models. The
classes of which every text makes many are msgspec's, which are several times quicker to make.
"""

import msgspec

from slovka_models.document import Document, per_document
from slovka_models.reading.amounts import Given, find_amounts
from slovka_models.reading.clauses import Clause, find_clauses
from slovka_models.reading.question import Question, find_asking_word, question_span, read_question
from slovka_models.reading.text import Text


class Reading(msgspec.Struct, frozen=True, eq=False, gc=False):
    text: Text
    clauses: list[Clause]
    amounts: list[Given]  # in the order of the text
    question: Question

    @property
    def has_verb(self) -> bool:
        return any(clause.has_verb for clause in self.clauses)


@per_document
def read(document: Document) -> Reading:
    """Of a document that has words. Where it asks several things, the question is the last."""
    text = Text.of(document)
    span = question_span(text, document)
    asking = find_asking_word(text, span)
    clauses = find_clauses(text, document.quantities, span, asking)
    return Reading(
        text, clauses, find_amounts(text, clauses, span), read_question(text, span, clauses)
    )
