"""The solvers. A new story solver takes a module and a line in `SOLVERS`."""

from collections.abc import Collection, Sequence
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from slovka_core.errors import SlovkaError
from slovka_core.grading.predictions import EXACT

if TYPE_CHECKING:
    from slovka_models.solvers.base import Solver

# In the order in which they are believed when no learned combination decides.
# Named, not imported, so that a process loads only the solvers that it runs.
SOLVERS = {
    "pattern": "slovka_models.solvers.classic.pattern:PatternSolver",
    "svm": "slovka_models.solvers.classic.svm:SvmSolver",
    "max": "slovka_models.solvers.classic.max:MaxSolver",
    "tree": "slovka_models.solvers.tree:TreeSolver",
    "ranker": "slovka_models.solvers.ranker:RankerSolver",
}


def solver_class(name: str) -> "type[Solver]":
    found: type[Solver] = resolve_name(SOLVERS[name])
    return found


def choose_solvers(asked: Sequence[str] | None, available: Collection[str] = SOLVERS) -> list[str]:
    """The solvers asked for, or all that are available, in the order in which they count."""
    names = [name for name in (EXACT, *SOLVERS) if name in available]
    if asked is None:
        return names
    missing = [name for name in asked if name not in names]
    if missing or not asked:
        cause = f"The model has no solver {missing[0]!r}" if missing else "No solver was named"
        raise SlovkaError(f"{cause}. Choose from: {', '.join(names)}.")
    return [name for name in names if name in asked]


def grading_solvers(asked: Sequence[str] | None, trained: Collection[str] = SOLVERS) -> list[str]:
    """The exact solver needs no training, so it goes with every model."""
    return choose_solvers(asked, [EXACT, *trained])
