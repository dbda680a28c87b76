import pytest

from slovka_core.answers.expressions import Operation, evaluate
from slovka_models.explanation import Explanation, draw_tree, explain
from slovka_models.parser import load_parser
from slovka_models.solvers.tree import TreeSolver


def parse(text):
    return load_parser().parse([text])[0]


def explained(text):
    document = parse(text)
    return explain(document, TreeSolver().solve([document])[0].expression)


def test_writes_facts_steps_and_answer():
    text = "V parku roste 30 stromů. Vítr 9 stromů zlomil, lesník osm vysadil. Kolik jich roste?"
    assert explained(text) == Explanation(
        facts=[
            "V parku roste ... 30 stromů",
            "Vítr zlomil ... 9 stromů",
            "Lesník vysadil ... 8",
            "Roste jich ... ?",
        ],
        steps=["30 - 9 = 21", "21 + 8 = 29"],
        answer="Roste 29 stromů.",
    )


def test_leaves_an_unused_number_out_of_the_facts():
    facts = explained("Karel má 9 knih a 5 míčů. Dostal 2 knihy. Kolik knih má teď?").facts
    assert facts == ["Karel má ... 9 knih", "Dostal ... 2 knihy", "Teď má ... ? knih"]


@pytest.mark.parametrize(
    ("question", "value", "answer"),
    [
        ("Kolik hrušek má Olga?", 7, "Olga má 7 hrušek."),
        ("Kolik hrušek má Olga?", 3, "Olga má 3 hrušky."),
        ("Kolik hrušek má Olga?", 1, "Počet hrušek je 1."),
        ("Kolik hrušek má Olga?", 0, "Olga má 0 hrušek."),
        ("Kolik hrušek zůstalo?", 2, "Zůstaly 2 hrušky."),
        ("Kolik červených jablek zůstalo?", 4, "Zůstala 4 červená jablka."),
        ("Kolik jablek je v míse?", 3, "V míse jsou 3 jablka."),
        ("Kolik ptáků viděl Petr?", 3, "Petr viděl 3 ptáky."),
        ("Kolik ptáků odletělo?", 3, "Počet ptáků je 3."),
        ("Kolik jich zbylo?", 5, "Zbylo 5 hrušek."),
        ("Kolik hrušek si koupila?", 6, "Koupila si 6 hrušek."),
        ("Kolik hrušek jsme snědli?", 6, "Snědli jsme 6 hrušek."),
        ("Kolik korun zaplatila Olga?", 2, "Olga zaplatila 2 Kč."),
        ("Kolik hodin trvala cesta?", 3, "Cesta trvala 3 hodiny."),
        ("Kolik dní trvala cesta?", 5, "Cesta trvala 5 dní."),
        ("O kolik centimetrů je Olga vyšší než Petr?", 4, "Olga je o 4 cm vyšší než Petr."),
        ("Kolikrát více hrušek má Olga?", 3, "Olga má 3krát více hrušek."),
        ("Vypočítej, kolik hrušek má Olga.", 9, "Olga má 9 hrušek."),
        ("Olga má teď ___ hrušek.", 2, "Olga má teď 2 hrušky."),
        ("Urči počet hrušek.", 2, "Počet hrušek je 2."),
    ],
)
def test_answer_agrees_with_the_number(question, value, answer):
    document = parse(f"Olga měla 10 hrušek. {question}")
    assert explain(document, Operation("+", value, 0)).answer == answer


def test_answer_takes_the_storys_unit_when_the_question_has_none():
    assert (
        explained("Bříza měří 9 m a smrk je o 6 m vyšší. Jak vysoký je smrk?").answer
        == "Smrk je vysoký 15 m."
    )
    assert explained("Koupil 3 sešity po 8 Kč. Kolik zaplatil?").answer == "Zaplatil 24 Kč."


def test_gives_the_steps_alone_for_a_text_that_cannot_be_analysed():
    explanation = explain(parse("Kolik? 5 a 7."), Operation("*", 5, 7))
    assert explanation == Explanation([], ["5 · 7 = 35"], "35")


def test_draws_every_word_under_its_head():
    assert draw_tree(parse("Olga má 10 hrušek. Kolik?")).splitlines()[:5] == [
        "má  root  (mít VERB)",
        "├─ Olga  nsubj  (olga PROPN Nom)",
        "├─ hrušek  obj  (hruška NOUN Gen)",
        "│  └─ 10  nummod:gov  (10 NUM)",
        "└─ .  punct  (. PUNCT)",
    ]


def test_explains_the_papers_four_problems(shared):
    lines = (shared / "dev" / "paper.txt").read_text(encoding="utf-8").splitlines()
    assert len(lines) == 4
    for text, key, _ in (line.split(" | ") for line in lines):
        document = parse(text)
        expression = TreeSolver().solve([document])[0].expression
        explanation = explain(document, expression)
        assert evaluate(expression) == int(key)
        assert len(explanation.facts) == len(document.numbers) + 1
        assert "?" in explanation.facts[-1]
        assert f" {key} " in explanation.answer
        assert not explanation.answer.startswith(("Počet", "Výsledek"))
