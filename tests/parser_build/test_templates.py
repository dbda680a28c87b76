from contextlib import suppress
from itertools import islice

import pytest
from parser_build import heldout
from parser_build.grammar import Grammar, NoWordError
from parser_build.heldout import LabelledSentence, unseen_trees
from parser_build.lexicon import load_lexicon

LEXICON = load_lexicon()


def test_every_word_reaches_the_single_root() -> None:
    for tree in islice(unseen_trees(LEXICON, seed=1), 200):
        assert [token.deprel for token in tree if token.head == 0] == ["root"]
        for token in tree:
            for _ in tree:
                token = tree[token.head - 1] if token.head else token
            assert token.head == 0


def test_every_template_can_be_filled() -> None:
    grammar = Grammar(LEXICON, seed=1)
    for name, lines in grammar.rules.items():
        for items in lines:
            for _ in range(50):
                with suppress(NoWordError):
                    grammar.line(items, frozenset())
                    break
            else:
                pytest.fail(f"no words fit {name}: {items}")


def test_a_seed_always_gives_the_same_trees() -> None:
    assert list(islice(unseen_trees(LEXICON, 2), 20)) == list(islice(unseen_trees(LEXICON, 2), 20))


def test_a_held_out_template_is_left_out_whatever_its_words(
    monkeypatch: pytest.MonkeyPatch,
) -> None:
    first, second = islice(unseen_trees(LEXICON, seed=3), 2)
    reworded = ["jiné" if token.upos == "VERB" else token.form for token in first]
    monkeypatch.setattr(
        heldout, "load_heldout", lambda: [LabelledSentence(reworded, set(), {}, {})]
    )
    assert next(unseen_trees(LEXICON, seed=3)) == second
