"""Tells whether today's code can still follow a bundle, by what it does and not by a version.

Training records, for each of the problems in `probes.txt`, a digest of the features that a solver
sees and of the answer that it gives. A bundle is outdated once either differs for too many of them.
A new verb touches a probe or two, and a changed feature most of them.

Probes may be added at the end of the file. Editing or removing one outdates every bundle.
"""

import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from textwrap import wrap
from typing import NamedTuple
from zipfile import BadZipFile

from slovka_core.answers.expressions import evaluate
from slovka_models.bundle import Bundle, Fingerprint, damaged
from slovka_models.combination import COMBINATION, Combination
from slovka_models.document import Document
from slovka_models.parser import load_parser
from slovka_models.solvers import choose_solvers, solver_class
from slovka_models.solvers.base import Learner, Solver, State

# Of the probes. Were every changed problem answered wrongly, three points would be lost.
TOLERANCE = 0.03
_DIGITS = 4
_FOLDER = Path(__file__).parent
# What reading a part raises if its files match their hashes but were not written by training.
_MALFORMED = (LookupError, TypeError, ValueError, EOFError, BadZipFile, zlib.error)


class Drift(NamedTuple):
    solver: str
    aspect: str  # `features` or `answers`
    share: float  # of the probes, for which it is not what it was in training


def take_fingerprint(states: Mapping[str, State]) -> Fingerprint:
    return {
        name: {"features": _features(name), "answers": _answers(solver_class(name).load(state))}
        for name, state in states.items()
        if _learns(name)
    }


def find_drift(bundle: Bundle, name: str) -> Drift | None:
    """The first that is past the tolerance. Refuses a bundle whose weights cannot work."""
    try:
        return next((drift for drift in drifts(bundle) if drift.share > TOLERANCE), None)
    except _MALFORMED as error:
        raise damaged(name, f"its weights cannot be used ({error})") from error


def drifts(bundle: Bundle) -> Iterator[Drift]:
    """Features come first, because weights for other features may not even load."""
    manifest = bundle.manifest
    recorded = _format_1() if manifest.format == 1 else manifest.fingerprint or {}
    names = choose_solvers(manifest.solvers)
    for name in filter(_learns, names):
        then = recorded.get(name, {}).get("features", "")
        yield Drift(name, "features", _changed(then, _features(name)))
    for name in names:
        solver = solver_class(name).load(bundle.state(name))
        if then := recorded.get(name, {}).get("answers", ""):
            yield Drift(name, "answers", _changed(then, _answers(solver)))
    if bundle.has(COMBINATION):
        Combination.load(bundle.state(COMBINATION))


def _learns(name: str) -> bool:
    return issubclass(solver_class(name), Learner)


def _format_1() -> Fingerprint:
    """Such a bundle records nothing, but one release wrote them all. These were its features."""
    features: Fingerprint = json.loads((_FOLDER / "format_1.json").read_bytes())
    return features


@cache
def _probes() -> list[Document]:
    """Always by the bundled parser, so that a user's choice of parser outdates nothing."""
    return load_parser().parse((_FOLDER / "probes.txt").read_text("utf-8").splitlines())


def _features(name: str) -> str:
    learner = solver_class(name)
    assert issubclass(learner, Learner)
    return _digests(map(learner.features, _probes()))


def _answers(solver: Solver) -> str:
    expressions = (prediction.expression for prediction in solver.solve(_probes()))
    return _digests(None if e is None else str(evaluate(e)) for e in expressions)


def _digests(observations: Iterable[object]) -> str:
    spelt = (json.dumps(observation).encode() for observation in observations)
    return "".join(hashlib.sha256(content).hexdigest()[:_DIGITS] for content in spelt)


def _changed(then: str, now: str) -> float:
    pairs = zip(wrap(then, _DIGITS), wrap(now, _DIGITS), strict=False)
    return 1 - sum(old == new for old, new in pairs) * _DIGITS / max(len(then), 1)
