"""Whether a position can be won, and how. See docs/solver.md.

Importing this package, or a module directly in it, loads neither Numba nor NumPy: a process that only
passes requests and results along stays small. `kernels` loads both, on the first call that needs it.
"""

from rules.solver.result import Result, Verdict
from rules.solver.search import solve

__all__ = ["Result", "Verdict", "solve"]
