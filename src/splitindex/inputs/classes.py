"""The classes that the command line names."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from splitindex.impl.base.errors import InputError
from splitindex.impl.classes.circle.hypotheses import Circle
from splitindex.impl.classes.lifted.hypotheses import LiftedCircle
from splitindex.impl.classes.line.hypotheses import Intervals, Thresholds
from splitindex.impl.classes.sphere.hypotheses import Sphere
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.hypothesis_class import HypothesisClass
from splitindex.inputs.user_files import is_python, load_python

CLASSES: dict[str, Callable[[], HypothesisClass[Any]]] = {
    "thresholds": Thresholds,
    "intervals": Intervals,
    "circle": Circle,
    "lifted": LiftedCircle,
    "sphere": Sphere,
}


def load_class(
    text: str, *, dimension: int | None = None, trace_mass: str | None = None
) -> HypothesisClass[Any]:
    """The class of this name, or the one at FILE.py:NAME, or else the table that the text names."""
    if dimension is not None and text != "sphere":
        raise InputError("--dimension is for the class sphere")
    if trace_mass is not None and text != "lifted":
        raise InputError("--trace-mass is for the class lifted")
    if dimension is not None:
        return Sphere(dimension)
    if trace_mass is not None:
        return LiftedCircle(trace_mass)
    if text in CLASSES:
        return CLASSES[text]()
    if is_python(text):
        return load_python(text)
    if text.isalpha() and not Path(text).exists():
        known = ", ".join(CLASSES)
        raise InputError(
            f"there is no class {text!r}; give {known}, FILE.py:NAME or a table's path"
        )
    return Table.read_csv(text)
