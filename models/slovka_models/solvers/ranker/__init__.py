"""The ranker: composes expressions step by step, and ranks their values by probability.

A problem's reading goes through `features` (with `operands` and `matching`), `encoding`
and `search`, which asks a `network` or the `linear` scorer about each step. `training` fits those
on a `curriculum`.
"""

from slovka_models.solvers.ranker.solver import RankerSolver

__all__ = ["RankerSolver"]
