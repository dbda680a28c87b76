import numpy as np
import pytest

from slovka_models.solvers.classic.support_vectors import Machine, fit_svc


def clouds(classes, seed):
    """Overlapping, so that there are many support vectors and many close contests."""
    random = np.random.default_rng(seed)
    labels = random.choice(classes, 600)
    return 3 * np.eye(8)[labels] + 2 * random.normal(size=(600, 8)), labels


@pytest.mark.parametrize("classes", [[0, 1], [0, 1, 2], [1, 4, 5, 7], range(8)])
def test_the_stored_machine_predicts_what_scikit_learn_does(classes):
    (vectors, labels), (fresh, _) = clouds(classes, 1), clouds(classes, 2)
    machine = Machine.fit(vectors, labels)
    svc = fit_svc((vectors / machine.scale).astype(np.float16).astype(float), labels)
    votes = machine.votes(fresh, np.ones(fresh.shape, bool))
    assert votes.argmax(axis=1).tolist() == svc.predict(fresh / machine.scale).tolist()


def test_a_class_earns_no_vote_by_beating_one_that_is_not_allowed():
    vectors, labels = clouds(range(8), 1)
    allowed = np.zeros(vectors.shape, bool)
    allowed[:, [2, 5]] = True
    votes = Machine.fit(vectors, labels).votes(vectors, allowed)
    assert (votes[:, 2] + votes[:, 5] == 1).all()
