"""The solvers. A new one takes a module and a line in `SOLVERS`."""

from pkgutil import resolve_name

from slovka_models.solvers.base import Solver

# In the order in which they are believed when no learned combination decides.
# Named, not imported, so that a process loads only the solvers that it runs.
SOLVERS = {
    "pattern": "slovka_models.solvers.pattern:PatternSolver",
    "svm": "slovka_models.solvers.svm:SvmSolver",
    "max": "slovka_models.solvers.max:MaxSolver",
    "tree": "slovka_models.solvers.tree:TreeSolver",
    "ranker": "slovka_models.solvers.ranker:RankerSolver",
}


def solver_class(name: str) -> type[Solver]:
    found: type[Solver] = resolve_name(SOLVERS[name])
    return found
