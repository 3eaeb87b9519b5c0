"""Proofs, tests and an exact solver for the splitting index (Dasgupta, NIPS 2005).

Each public name is imported when it is first used, so that light commands start at once.
"""

from importlib import import_module
from typing import Any

_EXPORTS = {
    "impl.errors": "InputError",
    "impl.distributions": "Cells FiniteDistribution LineDistribution",
    "impl.hypothesis_class": "HypothesisClass",
    "impl.classes.line": "Interval Intervals Thresholds",
    "impl.classes.table": "Table",
    "impl.classes.circle": "Arc Circle",
    "impl.classes.lifted": "LiftedCircle",
    "impl.classes.sphere": "Sphere",
    "impl.geometry": "ball diameter disagreement_region version_space",
    "impl.edges": "Edges star",
    "impl.constructions": "Boxes median_region",
    "impl.index": "splitting_index best_tau index_by_scale",
    "theory.certificate": "check_certificate",
    "impl.measures": "measure",
    "impl.learners.oracle": "Oracle",
    "impl.learners.catalogue": "learn",
}
_MODULE_OF = {name: module for module, names in _EXPORTS.items() for name in names.split()}
__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'splitindex' has no attribute {name!r}")
    return getattr(import_module(_MODULE_OF[name]), name)


def __dir__() -> list[str]:
    return __all__
