"""Telling names, labels and masses apart. Files and data frames both come this way."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from splitindex.impl.base.arrays import Labels
from splitindex.impl.base.errors import InputError
from splitindex.impl.classes.table.reading.cells import (
    CROSS,
    ONE,
    are_labels,
    check_size,
    labels_of,
    quoted,
)
from splitindex.impl.classes.table.reading.masses import read_mass_row

CORNERS = ("hypothesis", "hypotheses", "name", "model", "id", "index")
WEIGHTS = re.compile(
    r"(point|sample)?[\W_]*((?P<plural>masses|weights|probabilities)|mass|weight|wt|probs?"
    r"|probability|p\(x\)|freq|frequency|frequencies|counts?|prior)\W*(\(.*\))?",
    re.IGNORECASE,
)


class TableParts(NamedTuple):
    labels: Labels
    masses: list[Fraction] | None = None
    names: Sequence[str] | None = None
    point_names: Sequence[str] | None = None


def read_sheet(
    header: list[str] | None,
    names: list[str] | None,
    first_column: list[str],
    codes: NDArray[np.uint8],
    cells_of: Callable[[int], Sequence[object]],
    place: Callable[[int, int], str],
) -> TableParts:
    """The rows below the header. If no names are given, the first column may hold them."""
    start = 0
    highest = int(codes[[not is_mass(cell) for cell in first_column], 1:].max(initial=0))
    named = (header and vouches(header[0], first_column)) or not are_labels(first_column, highest)
    if named and not names and codes.shape[1] > 1:
        start, names = 1, first_column
        if "" in names:
            raise InputError(f"{place(names.index(''), 0)}: the hypothesis has no name")
    columns, points = range(start, codes.shape[1]), header and header[start:]
    rows, masses = [], None
    for row in range(len(codes)):
        if not (names and is_mass(names[row])):
            rows.append(row)
        elif masses:
            raise InputError(f"{place(row, 0)}: this is a second row of masses; keep one")
        else:
            masses = read_mass_row(cells_of(row)[start:], [place(row, x) for x in columns])
    check_size(len(rows), len(columns))
    codes, names = codes[rows, start:], names and [names[row] for row in rows]
    labels = labels_of(
        codes, lambda h, x: place(rows[h], start + x), lambda h, x: cells_of(rows[h])[start + x]
    )
    if codes[0, 0] >= CROSS and not (names and points):  # a blank row may be a hypothesis
        raise InputError("a table of crosses needs a header and a column of names; add them")
    for kind, titles, lines in ("row", names, codes), ("column", points, codes.T):
        for title, line in zip(titles or [], lines, strict=False):
            near = not masses and WEIGHTS.fullmatch(title)
            if near and (near["plural"] or (line == ONE).all()):
                raise InputError(
                    f"the {kind} {quoted(title)} may hold weights or labels. Points are columns, "
                    "and their weights go in a row named 'mass'; if these are labels, rename it"
                )
    return TableParts(labels, masses, names, points)


def is_mass(name: str) -> bool:
    return name.strip().lower() == "mass"


def vouches(corner: str, names: Sequence[str]) -> bool:
    """Whether a first cell shows that these are names, even if they look like labels."""
    sure = corner.lower() in ("", "unnamed: 0", "hypothesis")  # pandas fills an empty corner
    return sure or (corner.lower() in CORNERS and len(set(names)) == len(names))
