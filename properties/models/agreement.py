"""Checks that tie a result of `impl` to its definition, for a property's `checks`."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from splitindex.impl.sampling.confidence import clopper_pearson
from splitindex.theory import definitions as the
from splitindex.theory.kernel.terms import INT, REAL, Term
from splitindex.theory.language import equal, every, variable
from splitindex.theory.language.evaluation import Values


def _sides(name: str) -> tuple[Term, Term]:
    return variable(f"computed_{name}", REAL), variable(f"defined_{name}", REAL)


def agree(*names: str) -> dict[str, Term]:
    """For each result, the check that the code gives what the definition gives."""
    return {f"the code's {name.replace('_', ' ')}": equal(*_sides(name)) for name in names}


def compared(**results: tuple[Any, Any]) -> Values:
    """The values for `agree`: each result as computed, and as defined. Lists will do."""
    return {
        side: value
        for name, pair in results.items()
        for side, value in zip(_sides(name), pair, strict=True)
    }


_EVENTS = variable("Events", INT)
_CHANCE, _LOW, _HIGH = (variable(name, INT, REAL) for name in ("Chance", "Low", "High"))
AS_OFTEN = {
    "that draws hit each event as often as its mass says": every(
        the.i, _EVENTS, (_LOW(the.i) <= _CHANCE(the.i)) & (_CHANCE(the.i) <= _HIGH(the.i))
    )
}


def observed(chances: Sequence[Fraction], hits: Sequence[int], trials: int) -> Values:
    """The values for `AS_OFTEN`: each event's exact chance, and its hits in so many trials."""
    lows, highs = zip(*(clopper_pearson(int(count), trials) for count in hits), strict=True)
    return {
        _EVENTS: len(chances),
        _CHANCE: chances.__getitem__,
        _LOW: lows.__getitem__,
        _HIGH: highs.__getitem__,
    }
