import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slovka_core.answers.expressions import evaluate, operations
from slovka_models.parser import load_parser

WORDS = """Kolik o po za každý než víc jich a , . ? ___ 0 1 2 7 0,5 -3 3/4 8:15 999999999999999999
    polovina třikrát 3. oba m cm týden dní Petr má jablek nohou psů když Vypočítej""".split()


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Olina má 14 sponek, což je o 5 více než Dita. Kolik sponek má Dita?", 9),
        ("Na louce je 12 koz, 7 ovcí a 3 stromy. Odešly 4 kozy. Kolik koz zůstalo?", 8),
        ("Poník dostane denně 3 mrkve. Kolik mrkví dostane za 2 týdny?", 42),
        ("Prkno měří 2 m. Truhlář odřízl 45 cm. Kolik centimetrů zbylo?", 155),
        ("Do loďky se vejdou 4 děti. Kolik loděk je potřeba pro 22 dětí, aby jely všechny?", 6),
        ("Z 36 žáků jsou tři čtvrtiny plavci. Kolik žáků neumí plavat?", 9),
        ("Obdélníkový záhon je 7 m dlouhý a 3 m široký. Vypočítej jeho obvod.", 20),
        ("V kosiku bylo 18 hrusek. Deti jich 5 snedly. Kolik hrusek zbylo?", 13),
        ("MÁM 6 SÁČKŮ PO 8 KULIČKÁCH. KOLIK MÁM KULIČEK?", 48),
    ],
)
def test_it_solves_each_kind_of_problem(decide, text, answer):
    assert evaluate(decide(text).expression) == answer


def test_it_composes_five_operations(decide):
    decision = decide(
        "Iva koupila 3 sešity po 14 Kč, 4 tužky po 9 Kč a pravítko za 25 Kč. Platila 200 Kč. "
        "Kolik korun jí vrátili?"
    )
    assert evaluate(decision.expression) == 97
    assert len(list(operations(decision.expression))) == 5


def test_it_is_sure_of_a_plain_problem(decide):
    decision = decide("Na větvi sedělo 9 vrabců. 4 vrabci odletěli. Kolik vrabců zůstalo?")
    assert decision.is_calibrated
    assert decision.confidence >= 0.95


@pytest.mark.parametrize(
    "text",
    [
        "Tom has 12 apples and eats 5 of them. How many apples are left?",
        "Anna hat 12 Äpfel und isst 5 davon. Wie viele Äpfel bleiben übrig?",
        "Podívej se na obrázek. Kolik trojúhelníků vidíš na obrázku 2?",
        "Jana má o 5 kuliček více než Petr. Kolik kuliček má Jana?",
        "Janko mal 12 jabĺk a 5 zjedol. Koľko jabĺk mu zostalo?",
        "Na lodi je 26 ovcí a 10 koz. Kolik let je kapitánovi?",
        "Kolik korun zaplatíš za 3 míče a 2 panenky?",
        "Doplň: 2, 4, 8, 16, ___",
        "Kolika způsoby si může 5 dětí sednout na 3 židle?",
    ],
)
def test_it_is_unsure_of_what_it_cannot_solve(decide, text):
    assert decide(text).confidence < 0.5


def test_a_prediction_does_not_depend_on_its_batch(model, examples):
    documents = [example.document for example in examples("test/worksheet", 90)]
    alone = [model.predict("ranker", [document])[0] for document in documents]
    assert model.predict("ranker", documents) == alone


def test_the_longest_text_with_the_most_numbers_gets_an_unsure_answer(decide):
    text = " ".join(f"Pak dal {number} Kč." for number in range(3, 125)) + " Kolik dal?"
    assert decide(text).confidence < 0.5


@settings(max_examples=150)
@given(st.lists(st.sampled_from(WORDS), max_size=25))
def test_any_text_gets_an_answer_that_can_be_worked_out_or_a_reason(model, words):
    [prediction] = model.predict("ranker", load_parser().parse([" ".join(words)]))
    if prediction.expression is None:
        assert prediction.declined
    else:
        evaluate(prediction.expression)
        assert 0 <= prediction.confidence <= 1


def test_grading_imports_no_training_library():
    program = (
        "import sys, slovka; slovka.solve('Mám 3 psy a 2 kočky. Kolik mám zvířat?');"
        "print(sorted({'torch', 'scipy', 'sklearn'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
