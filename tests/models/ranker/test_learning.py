import random

import numpy as np
import pytest

from slovka_core.answers.expressions import Operation, evaluate, leaves
from slovka_core.czech.numerals import read_numerals
from slovka_models.parser import load_parser
from slovka_models.solvers.base import Recipe, State
from slovka_models.solvers.ranker import RankerSolver
from slovka_models.solvers.ranker.accents import restore_accents
from slovka_models.solvers.ranker.augmentation import Reteller
from slovka_models.solvers.ranker.curriculum import Curriculum
from slovka_models.solvers.ranker.elaboration import elaborate
from slovka_models.solvers.ranker.features import describe
from slovka_models.solvers.ranker.generator import generate
from slovka_models.solvers.ranker.linear import train_linear
from slovka_models.solvers.ranker.network import Network
from slovka_models.solvers.ranker.numpy_backend import NumpyBackend
from slovka_models.solvers.ranker.training import state_of

NO_TORCH = "the `network` extra is not installed"


@pytest.fixture(scope="module")
def curriculum(examples):
    return Curriculum.of(examples("train/plain", 60), copies=1, seed=0)


def accuracy(solver, examples):
    predictions = solver.solve([example.document for example in examples])
    return np.mean(
        [
            evaluate(p.expression) == evaluate(e.expression)
            for p, e in zip(predictions, examples, strict=True)
        ]
    )


def test_the_linear_ranker_learns_from_few_problems_and_survives_storage(examples):
    trained = RankerSolver.train(examples("train/plain", 150), Recipe(), lambda *_: None)
    loaded = RankerSolver.load(State.from_bytes(*trained.dump().to_bytes()))
    assert accuracy(loaded, examples("test/plain", 120)) > 0.7


def test_the_seed_decides_the_linear_weights(curriculum):
    first, again, other = (
        train_linear([curriculum.corpus], seed, lambda _: None) for seed in (1, 1, 2)
    )
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_the_network_learns_and_the_seed_decides_its_weights(curriculum, examples):
    pytest.importorskip("torch", reason=NO_TORCH)
    from slovka_models.solvers.ranker.network_training import train_network

    counts = curriculum.feature_counts() + 50
    first, again = (train_network([curriculum.corpus], counts, seed=1) for _ in range(2))
    assert all(np.array_equal(first[name], again[name]) for name in first)
    weights = train_network([curriculum.corpus] * 50, counts, seed=1)
    solver = RankerSolver.load(state_of(curriculum, [weights]))
    assert accuracy(solver, examples("train/plain", 60)) > 0.8


@pytest.mark.parametrize("shape", [(32, 96), (96, 32)])
def test_an_orthogonalised_update_keeps_its_directions_and_evens_out_their_sizes(shape):
    torch = pytest.importorskip("torch", reason=NO_TORCH)
    from slovka_models.solvers.ranker.muon import orthogonalised

    left, _, right = np.linalg.svd(np.random.default_rng(0).normal(size=shape), full_matrices=False)
    uneven = left * np.geomspace(1, 50, 32) @ right
    sizes = left.T @ orthogonalised(torch.from_numpy(uneven)).numpy() @ right.T
    assert np.allclose(sizes, np.eye(32), atol=0.35)


def test_numpy_computes_what_pytorch_trained(curriculum, monkeypatch):
    pytest.importorskip("torch", reason=NO_TORCH)
    from slovka_models.solvers.ranker import torch_backend

    monkeypatch.setattr(torch_backend, "_DROPOUT", 0)
    monkeypatch.setattr(torch_backend, "_FEATURE_DROPOUT", -1)
    counts = np.full(curriculum.vocabulary.size, 1000)
    trained = torch_backend.TorchBackend(counts, np.random.default_rng(0))
    graded = NumpyBackend({name: w.detach().numpy() for name, w in trained.weights.items()})
    for name, weights in trained.weights.items():  # as NumPy has rounded them
        weights.data = trained.tensor(graded.weights[name])
    problems = [lesson.problem for lesson in curriculum.corpus if len(lesson.problem.values) == 4]
    step = np.array([[0, 1], [0, 1], [1, 2], [2, 0]])
    theirs, ours = (
        Network(b).begin(problems).after(*step).select(step[0]) for b in (trained, graded)
    )
    assert np.allclose(theirs.next_steps().detach().numpy(), ours.next_steps(), atol=0.03)
    assert np.allclose(theirs.finished().detach().numpy(), ours.finished(), atol=0.03)


def test_generated_problems_are_seeded_and_can_be_solved_from_their_text():
    problems = list(generate(400, random.Random(3)))
    assert problems == list(generate(400, random.Random(3)))
    assert len({text for text, _ in problems}) > 380
    documents = load_parser().parse([text for text, _ in problems])
    for (text, expression), document in zip(problems, documents, strict=True):
        assert not set(text) & set("[]{}<>|#"), text
        assert set(leaves(expression)) <= {*describe(document).values, 1, 2}, text
        assert evaluate(expression) > 0


def test_a_retelling_changes_the_words_and_keeps_the_numbers(examples):
    texts = [example.text for example in examples("train/early", 300)]
    reteller = Reteller(texts, random.Random(0))
    retold = [reteller.retell(text) for text in texts]

    def numbers(text):
        return {quantity.value for quantity in read_numerals(text)}

    pairs = list(zip(texts, retold, strict=True))
    assert sum(text != new for text, new in pairs) > 150
    assert sum(numbers(text) <= numbers(new) for text, new in pairs) > 290


@pytest.mark.parametrize("seed", range(10))
def test_an_amount_given_in_parts_keeps_the_answer(seed):
    text = "Olda měl 36 známek. O 15 známek přišel. Kolik mu zbylo?"
    longer, expression = elaborate(text, Operation("-", 36, 15), random.Random(seed))
    assert evaluate(expression) == 21
    assert leaves(expression) == [quantity.value for quantity in read_numerals(longer)]


def test_accents_are_restored_only_where_there_are_none():
    spellings = {"deti": "děti dítě NOUN Case=Nom"}
    bare, partly = load_parser().parse(["Prisly 3 deti.", "Přišly 3 deti."])
    assert restore_accents(bare, spellings).words[2].lemma == "dítě"
    assert restore_accents(partly, spellings) is partly
