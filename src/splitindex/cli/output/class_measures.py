"""What `splitindex measure` prints for a class that is no table, as text and as JSON."""

from typing import Any

from splitindex.cli.output.index_claim import number
from splitindex.cli.output.measure import TITLES
from splitindex.impl.core.hypothesis_class import HypothesisClass, provides, shown
from splitindex.impl.estimate.measures import AtLeast, ClassMeasures, Shown
from splitindex.impl.estimate.witness import RISK


def class_object(space: HypothesisClass[Any], found: ClassMeasures, name: str) -> dict[str, Any]:
    """As for a table, a measure's own key holds its exact value, or null."""
    bounds = _bounds(found).items()
    return {
        **dict.fromkeys(TITLES),
        **{key: bound.lower for key, bound in bounds if bound.exact},
        "brackets": {key: {"lower": bound.lower, "upper": bound.upper} for key, bound in bounds},
        "witnesses": {key: bound.witness and _named(space, bound.witness) for key, bound in bounds},
        "class": name,
        "stopped": found.stopped,
    }


def class_text(space: HypothesisClass[Any], found: ClassMeasures, name: str) -> str:
    lines = [f"class: {name}", ""]
    for key, bound in _bounds(found).items():
        lines.append(f"{TITLES[key]}: at least {number(bound.lower)}")
        if bound.upper is not None:
            lines[-1] += f", and at most {bound.upper} as the class declares"
    if found.disagreement_coefficient and not provides(space, "cells"):
        lines.append(f"    judged on fresh points, and wrong with chance at most {float(RISK):g}")
    lines += ["", "Each lower bound is shown by members of the class, which --json gives."]
    if found.stopped:
        lines.append("The search was stopped. More time may raise them.")
    return "\n".join([*lines, "The teaching dimensions and the optimal queries need a table."])


def _bounds(found: ClassMeasures) -> dict[str, AtLeast[Any]]:
    return {key: bound for key, bound in vars(found).items() if isinstance(bound, AtLeast)}


def _named(space: HypothesisClass[Any], witness: Shown) -> dict[str, Any]:
    named = {"hypotheses": [shown(space, member) for member in witness.hypotheses]}
    if witness.points is not None:
        named["points"] = [str(point) for point in witness.points.tolist()]
    return named
