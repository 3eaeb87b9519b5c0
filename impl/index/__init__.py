"""The exact splitting index of a finite class."""

from impl.index.solver import splitting_index

__all__ = ["splitting_index"]
