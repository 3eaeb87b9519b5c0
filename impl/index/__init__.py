"""The exact splitting index of a finite class. docs/methods.md describes the method."""

from splitindex.impl.index.profiles import index_by_scale
from splitindex.impl.index.solver import best_tau, splitting_index

__all__ = ["best_tau", "index_by_scale", "splitting_index"]
