"""Reading the masses of the points, exactly."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import lcm
from typing import Any

from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import exact
from splitindex.impl.classes.table.reading.cells import quoted

LIMIT = 10**1_000
SPACED = re.compile(r"\d{1,3}(\s\d{3})+([.,]\d+)?")
THOUSANDS = re.compile(r"\+?[1-9]\d{0,2}[.,]\d{3}")


def read_masses(given: Any, points: Sequence[str]) -> list[Fraction]:
    """Masses in the order of the points. A mapping or a series goes by its keys."""
    if hasattr(given, "items"):
        by_key = {str(key): mass for key, mass in given.items()}
        keys = points if by_key.keys() == set(points) else [str(x) for x in range(len(points))]
        if by_key.keys() != set(keys) or len(given) != len(by_key):
            raise InputError("the keys of the masses must be the points' names or positions")
        given = [by_key[key] for key in keys]
    if isinstance(given, str | bytes | set) or not isinstance(given, Iterable):
        raise InputError("the masses must be a list, with one number for each point")
    if len(values := list(given)) != len(points):
        raise InputError(f"the table has {len(points)} points, and each needs one mass")
    return _exact(values, [f"point {quoted(x)}" for x in points])


def read_mass_row(cells: Sequence[object], places: Sequence[str]) -> list[Fraction]:
    """Masses as people and spreadsheets write them."""
    texts = [str(cell).strip().replace("−", "-") for cell in cells]
    texts = ["".join(text.split()) if SPACED.fullmatch(text) else text for text in texts]
    for mark in ",.":
        marked = [x for x, text in enumerate(texts) if mark in text]
        unclear = all(isinstance(cells[x], str) and THOUSANDS.fullmatch(texts[x]) for x in marked)
        # If every mass is written so, both readings give the same proportions.
        if unclear and 0 < len(marked) < len(texts) - texts.count("0"):
            text = texts[marked[0]]
            raise InputError(
                f"{places[marked[0]]}: the mass {text} is ambiguous; write "
                f"{text.replace(mark, '')} for the count, or {text}0 for the decimal"
            )
    if all(text.endswith("%") for text in texts):  # weights are normalised anyway
        texts = [text.removesuffix("%") for text in texts]
    return _exact([text if "." in text else text.replace(",", ".") for text in texts], places)


def _exact(values: Sequence[Any], places: Sequence[str]) -> list[Fraction]:
    masses, denominator = [], 1
    for value, place in zip(values, places, strict=True):
        masses.append(mass := exact(value, f"{place}: the mass"))
        if mass < 0:
            raise InputError(f"{place}: the mass {value} is negative")
        denominator = lcm(denominator, mass.denominator)
        if max(denominator, mass.numerator) >= LIMIT:
            raise InputError(f"{place}: the masses are too fine; their limit is 1,000 digits")
    if not any(masses):
        raise InputError(f"{places[0]}: this mass and all others are 0; some mass must be positive")
    return masses
