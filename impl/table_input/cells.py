"""What one cell may hold, and how large a table may be. Files and arrays share these rules."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from impl.errors import InputError
from impl.exact import exact
from impl.hypothesis_class import Labels

MAX_HYPOTHESES = 1_000_000
MAX_POINTS = 100_000
MAX_CELLS = 100_000_000

ZERO, ONE, MINUS_ONE, UNKNOWN = range(4)
WORDS = {"no": ZERO, "false": ZERO, "yes": ONE, "true": ONE}
NUMERAL = re.compile(r"([-+−]?)([01])(?:[.,]0*)?(?:e[-+]?0+)?")

Place = Callable[[int, int], str]
"""Words for where the cell of a row and a column is."""


class Parts(NamedTuple):
    labels: Labels
    masses: list[Fraction] | None = None
    names: Sequence[str] | None = None
    point_names: Sequence[str] | None = None


class Codes(dict[str, int]):
    """The code of each spelling. A table has few spellings, and each is parsed once."""

    def __missing__(self, cell: str) -> int:
        self[cell] = code = code_of(cell)
        return code


def code_of(cell: str) -> int:
    text = unicodedata.normalize("NFKC", cell).strip().lower()
    if not (numeral := NUMERAL.fullmatch(text)):
        return WORDS.get(text, UNKNOWN)
    if numeral[2] == "0":
        return ZERO
    return ONE if numeral[1] in ("", "+") else MINUS_ONE


def not_a_label(place: str, cell: str) -> InputError:
    found = f"{quoted(cell)} is not a label" if cell.strip() else "the cell is empty"
    hint = ", and name a row of weights 'mass'" if cell.strip()[:1].isdigit() else ""
    return InputError(f"{place}: {found}; write 0/1, -1/+1, yes/no or true/false{hint}")


def labels_of(codes: NDArray[np.uint8], place: Place) -> Labels:
    """Known codes as labels. Beside -1, a 0 may mean "no answer", so the two never mix."""
    if codes.max() == MINUS_ONE and codes.min() == ZERO:
        minus, zero = (divmod(int(at), codes.shape[1]) for at in (codes.argmax(), codes.argmin()))
        raise InputError(
            f"{place(*minus)} holds -1 and {place(*zero)} holds 0, no or false; "
            "labels have two values, so write the negative one in one way"
        )
    return np.asarray(codes == ONE)


def is_mass_row(name: str) -> bool:
    return name.strip().lower() == "mass"


def mass_of(value: Any, place: str) -> Fraction:
    mass = exact(value, f"{place}: the mass")
    if mass < 0:
        raise InputError(f"{place}: the mass {value} is negative")
    return mass


def check_size(hypotheses: int, points: int) -> None:
    if hypotheses > MAX_HYPOTHESES or points > MAX_POINTS or hypotheses * points > MAX_CELLS:
        raise InputError(
            f"{hypotheses:,} rows by {points:,} points is too large: the limits are "
            f"{MAX_HYPOTHESES:,} rows, {MAX_POINTS:,} points and {MAX_CELLS:,} cells"
        )


def quoted(text: str) -> str:
    """A user's text, short and harmless enough for a message."""
    return repr(text if len(text) <= 40 else text[:40] + "…")
