"""A genetic search for the integer weights α."""

from collections.abc import Callable
from functools import cache
from random import Random
from typing import TypeAlias

from slovka_models.solvers.base import OnProgress

Weights: TypeAlias = tuple[int, ...]

MAX_WEIGHT = 10
_POPULATION = 16
_GENERATIONS = 12
_ELITE = 2
_TOURNAMENT = 3
_MUTATION_RATE = 0.2
_MUTATIONS = (-3, -2, -1, 1, 2, 3)


def evolve(
    fitness: Callable[[Weights], float], start: Weights, seed: int, progress: OnProgress
) -> Weights:
    """The fittest weights found, which are `start` unless others do better."""
    random = Random(seed)
    fitness = cache(fitness)

    def mutate(weights: Weights) -> Weights:
        return tuple(
            min(max(weight + random.choice(_MUTATIONS), 0), MAX_WEIGHT)
            if random.random() < _MUTATION_RATE
            else weight
            for weight in weights
        )

    def breed(population: list[Weights]) -> Weights:
        parents = [max(random.sample(population, _TOURNAMENT), key=fitness) for _ in range(2)]
        return mutate(tuple(map(random.choice, zip(*parents, strict=True))))

    population = [start, *(mutate(mutate(start)) for _ in range(_POPULATION - 1))]
    for generation in range(_GENERATIONS):
        progress("evolving weights", generation, _GENERATIONS)
        elite = sorted(population, key=fitness, reverse=True)[:_ELITE]
        population = elite + [breed(population) for _ in range(_POPULATION - _ELITE)]
    fittest = max(population, key=fitness)
    progress("evolving weights", _GENERATIONS, _GENERATIONS)
    return fittest
