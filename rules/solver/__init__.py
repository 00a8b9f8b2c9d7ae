"""Whether a position can be won and how (docs/solver.md), and what a strong player would do (docs/sphinx.md).

Importing this package, or a module directly in it, loads neither Numba nor NumPy: a process that only
passes requests and results along stays small. `kernels` loads both, on the first call that needs it.
"""

from rules.solver.result import Result, Verdict
from rules.solver.search import solve
from rules.solver.sphinx.advice import advise

__all__ = ["Result", "Verdict", "advise", "solve"]
