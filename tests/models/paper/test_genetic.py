from slovka_models.solvers.classic.genetic import MAX_WEIGHT, evolve

BEST = (0, 10, 2, 8, 5, 7)
START = (5,) * 6


def closeness(weights):
    return -sum(abs(weight - best) for weight, best in zip(weights, BEST, strict=True))


def search(fitness, seed=0):
    return evolve(fitness, START, seed, lambda *_: None)


def test_the_search_climbs_and_stays_in_range():
    found = search(closeness)
    assert closeness(START) == -18
    assert closeness(found) >= -5
    assert all(0 <= weight <= MAX_WEIGHT for weight in found)


def test_the_start_is_kept_unless_something_does_better():
    assert search(lambda _: 1) == START


def test_the_seed_decides_the_result():
    assert search(hash, seed=1) == search(hash, seed=1) != search(hash, seed=2)


def test_evolving_is_opt_in_and_reports_its_progress(train, plain):
    def trained(name, **recipe):
        steps = []
        solver = train(name, plain[::5], lambda *step: steps.append(step), **recipe)
        return solver.dump().data["2"]["weights"], [s[1:] for s in steps if "evolving" in s[0]]

    for name in ("svm", "max"):
        (shipped, silence), (evolved, steps) = trained(name), trained(name, evolve=True)
        assert silence == []
        assert evolved != shipped
        assert steps == [(done, len(steps) - 1) for done in range(len(steps))]
