from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from slovka_models.parser import load_parser
from slovka_models.solvers.classic.pattern.sequences import contains, longest_common_subsequence
from slovka_models.solvers.classic.problem_types import family_of
from slovka_models.solvers.classic.wording import Symbolised
from slovka_paper.literal_patterns import Miner, choose_threshold

letters = st.text("abcž", max_size=80)


def is_subsequence(pattern, sequence):
    remaining = iter(sequence)
    return all(letter in remaining for letter in pattern)


@given(st.lists(letters, max_size=4), st.lists(letters, max_size=4))
def test_a_pattern_matches_exactly_where_it_is_a_subsequence(sequences, patterns):
    expected = [[is_subsequence(p, sequence) for p in patterns] for sequence in sequences]
    assert contains(sequences, patterns).tolist() == expected


def test_the_common_subsequence_is_the_longest():
    assert longest_common_subsequence("xaybzc", "cabqc") == "abc"


def test_wording_keeps_the_direction_of_a_comparison_and_what_is_asked_about():
    text = "Ota má dvacet pět známek a Iva o 3 méně. Kolik známek má Iva?"
    body, question = Symbolised.of(*load_parser().parse([text])).sequences()
    assert " ".join(body[:-3]) == "BE NUM ASKED a ASKED o NUM LESS"
    assert (body[-1], question) == ("[LESS]", ["BE", "[]"])


def comparisons():
    """Neither the body nor the question alone tells the type."""
    for a in range(20, 60):
        for word, sign in (("více", "+"), ("méně", "-")):
            body = f"Ota má {a} známek a Iva má o 3 {word}."
            yield f"{body} Kolik známek má Iva?", f"{a} {sign} 3"
            yield f"{body} Kolik známek mají dohromady?", f"{a} + ({a} {sign} 3)"


def test_a_body_pattern_composes_with_a_question_pattern(train, examples_of, answers):
    solver = train("pattern", examples_of(comparisons()))
    texts = [
        f"Eva má 10 korálků a Jana má o 4 {word}. Kolik korálků {question}?"
        for word in ("více", "méně")
        for question in ("má Jana", "mají celkem")
    ]
    assert answers(solver, *texts) == [14, 24, 6, 16]


def test_wording_that_two_types_share_gives_no_pattern(train, examples_of, answers):
    text = "Ota má 8 známek a 3 pohledy. Kolik je to?"
    solver = train("pattern", examples_of([(text, "8 + 3"), (text, "8 - 3")] * 30))
    assert answers(solver, text) == ["no_match"]


def test_the_literal_miner_drops_shared_and_rare_sequences(examples_of):
    gains = [(f"Ota našel {n} hub a 2 šišky. Kolik má?", f"{n} + 2") for n in (5, 6, 7)]
    losses = [(f"Ota měl {n} hub a 2 prodal. Kolik má?", f"{n} - 2") for n in (5, 6, 7)]
    miner = Miner(family_of(examples_of(gains + losses)), seed=0)
    found = {p.formula[0]: p for p in miner.patterns(threshold=2.9)}
    assert [pattern.question for pattern in miner.patterns(threshold=2.9)] == [(), ()]
    assert "najít" in found["+"].body
    assert "prodat" in found["-"].body
    assert miner.patterns(threshold=3) == []  # three pairs a type, and one distinct sequence


def test_cross_validation_picks_the_strictest_threshold_that_keeps_the_good_patterns(examples_of):
    verbs = {"našel": "+", "prodal": "-"}
    pairs = [(f"Ota měl 9 hub a 2 {v}. Kolik má?", f"9 {sign} 2") for v, sign in verbs.items()]
    examples = [replace(e, story=n) for n, e in enumerate(examples_of(sorted(pairs * 3)))]
    # Every fold leaves a type with two or three problems, and so with one pair or three.
    assert choose_threshold(family_of(examples), seed=0) == 0.5
