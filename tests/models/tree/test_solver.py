import csv
from fractions import Fraction
from pathlib import Path

import pytest

from slovka_core.answers.expressions import evaluate, render
from slovka_models.document import Document, Word
from slovka_models.parser import load_parser
from slovka_models.solvers.base import Recipe
from slovka_models.solvers.tree import TreeSolver

CORPUS = Path(__file__).parents[3] / "models" / "corpus"

SITUATIONS = {
    "change, end unknown": (
        "Na drátě sedělo 14 vlaštovek. 5 jich odletělo. Kolik jich tam sedí?",
        "14 - 5",
    ),
    "change, two events": (
        "V autobuse jelo 20 lidí. 6 jich vystoupilo a 9 nastoupilo. Kolik lidí jede v autobuse?",
        "20 - 6 + 9",
    ),
    "change, change unknown": (
        "Olga měla 18 korálků. Několik jich ztratila a zbylo jí 11. Kolik korálků ztratila?",
        "18 - 11",
    ),
    "change, start unknown after a gain": (
        "Vojta dostal 6 známek a teď jich má 25. Kolik známek měl původně?",
        "25 - 6",
    ),
    "change, start unknown after a loss": (
        "Děti snědly 7 buchet a 9 jich zbylo. Kolik buchet bylo na začátku?",
        "9 + 7",
    ),
    "change, start told last": (
        "Martin prohrál 4 kuličky. Původně jich měl 15. Kolik kuliček má teď?",
        "15 - 4",
    ),
    "transfer, from the holder": (
        "Eva měla 12 samolepek. Dala 3 samolepky bratrovi. Kolik samolepek má Eva?",
        "12 - 3",
    ),
    "transfer, to the holder": (
        "Eva měla 12 samolepek. Bratr jí dal 3 samolepky. Kolik samolepek má Eva?",
        "12 + 3",
    ),
    "whole under a hypernym": (
        "V míse jsou 4 hrušky a 9 švestek. Kolik kusů ovoce je v míse?",
        "4 + 9",
    ),
    "part of a whole": (
        "V oddíle je 23 dětí, z toho 9 dívek. Kolik je v oddíle chlapců?",
        "23 - 9",
    ),
    "part by a new quality": (
        "V krabici je 30 žárovek. 4 jsou prasklé. Kolik žárovek je dobrých?",
        "30 - 4",
    ),
    "shortfall": ("Míč stojí 150 Kč. Ondra má 90 Kč. Kolik korun mu chybí?", "150 - 90"),
    "change from a payment": (
        "Táta koupil 3 rohlíky po 4 Kč a platil 20 Kč. Kolik korun mu vrátili?",
        "20 - 3 * 4",
    ),
    "compared amount": (
        "Adam má 8 autíček. Filip má o 3 autíčka více. Kolik autíček má Filip?",
        "8 + 3",
    ),
    "compared amount and total": (
        "Adam má 8 autíček, Filip o 3 méně. Kolik autíček mají dohromady?",
        "8 + (8 - 3)",
    ),
    "reference unknown": (
        "Adam má 8 autíček, což je o 3 více než Filip. Kolik autíček má Filip?",
        "8 - 3",
    ),
    "comparison told first": (
        "Adam má třikrát více autíček než Filip. Adam má 12 autíček. Kolik autíček má Filip?",
        "12 / 3",
    ),
    "difference among three": (
        "Iva má 9 panenek, Dana 4 a Lucie 7. O kolik panenek má Iva více než Lucie?",
        "9 - 7",
    ),
    "ratio": ("Dub měří 24 m a keř 3 m. Kolikrát je dub vyšší než keř?", "24 / 3"),
    "fraction": (
        "V košíku bylo 18 vajec. Třetina se jich rozbila. Kolik vajec zbylo?",
        "18 - 18 / 3",
    ),
    "groups, total unknown": (
        "Na stole je 5 váz. V každé váze jsou 3 růže. Kolik růží je na stole?",
        "5 * 3",
    ),
    "groups, size unknown": (
        "Babička rozdělila 24 ořechů mezi 4 vnuky. Kolik ořechů dostal každý?",
        "24 / 4",
    ),
    "groups, count unknown": ("Děda dává 35 jablek do sáčků po 5. Kolik sáčků naplní?", "35 / 5"),
    "one and the other, not a rate": (
        "V jedné misce je 6 ořechů, ve druhé 9. Kolik ořechů je v obou?",
        "6 + 9",
    ),
    "price with no cue": ("Sešit stojí 9 Kč. Kolik korun stojí 4 sešity?", "4 * 9"),
    "proportion": ("Za 3 lístky zaplatíme 60 Kč. Kolik korun zaplatíme za 5 lístků?", "60 / 3 * 5"),
    "known constant": ("Na louce je 6 krav. Kolik mají nohou?", "6 * 4"),
    "two units": ("Stuha měří 2 m 30 cm. Kolik je to centimetrů?", "2 * 100 + 30"),
    "number of another thing": (
        "Karel má 9 knih a 5 míčů. Dostal 2 knihy. Kolik knih má teď?",
        "9 + 2",
    ),
    "question first": ("Kolik jablek zbylo, když jich v míse bylo 12 a 5 jsme snědli?", "12 - 5"),
    "gap": ("V sadu roste 16 jabloní a 7 hrušní. V sadu roste ___ stromů.", "16 + 7"),
    "no accents": ("Petr mel 15 kulicek. 6 jich ztratil. Kolik kulicek mu zbylo?", "15 - 6"),
}


def solve(*texts):
    return TreeSolver().solve(load_parser().parse(texts))


@pytest.mark.parametrize(("text", "expression"), SITUATIONS.values(), ids=SITUATIONS)
def test_solves_each_situation(text, expression):
    (prediction,) = solve(text)
    assert prediction.declined is None
    assert render(prediction.expression) == expression


@pytest.mark.parametrize(
    ("text", "stage"),
    [
        ("Kolik? 5 a 7.", "parse"),
        ("Vlak odjel v 8:15 a přijel v 9:40. Kolik minut jel?", "preprocess"),
        ("Petr má 5 jablek a Jana 3 jablka.", "preprocess"),
        ("Petr má o 3 jablka více než Jana. Kolik jablek má Petr?", "structure"),
        ("Petr měl 3 jablka. Snědl 8 jablek. Kolik jablek má teď?", "evaluate"),
        ("Rozdělili jsme 12 jablek mezi 0 dětí. Kolik jablek dostalo každé?", "evaluate"),
        ("Rozdělili jsme 13 jablek mezi 4 děti. Kolik jablek dostalo každé?", "evaluate"),
        ("Obdélník má strany 5 cm a 3 cm. Jaký je jeho obsah?", "evaluate"),
    ],
)
def test_declines_with_the_stage_that_gave_up(text, stage):
    (prediction,) = solve(text)
    assert (prediction.expression, prediction.declined) == (None, stage)


@pytest.mark.parametrize(("text", "expression"), SITUATIONS.values(), ids=SITUATIONS)
def test_falls_back_on_case_and_word_order_when_the_tree_is_useless(text, expression):
    (document,) = load_parser().parse([text])
    words = [Word(w.form, w.lemma, w.upos, w.feats, -1, "root", w.sentence) for w in document.words]
    (prediction,) = TreeSolver().solve([Document.of(words)])
    assert render(prediction.expression) == expression


def test_training_learns_nothing_and_survives_storage():
    state = TreeSolver.train([], Recipe(), lambda *_: None).dump()
    assert not state.data and not state.arrays
    documents = load_parser().parse([SITUATIONS["ratio"][0]])
    assert TreeSolver.load(state).solve(documents) == TreeSolver().solve(documents)


def accuracy_and_precision(path):
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    predictions = solve(*(row["text"] for row in rows))
    verdicts = [
        evaluate(prediction.expression) == Fraction(row["answer"])
        for row, prediction in zip(rows, predictions, strict=True)
        if prediction.expression is not None
    ]
    return sum(verdicts) / len(rows), sum(verdicts) / len(verdicts)


def test_solves_most_plain_problems_that_it_was_not_built_on():
    accuracy, precision = accuracy_and_precision(CORPUS / "test" / "plain.csv")
    assert accuracy >= 0.8
    assert precision >= 0.85


def test_is_mostly_right_on_school_problems(shared):
    accuracy, precision = accuracy_and_precision(shared / "dev" / "school.csv")
    assert accuracy >= 0.75
    assert precision >= 0.8
