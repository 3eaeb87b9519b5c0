"""What one cell may hold, and how large a table may be. Files and arrays share these rules."""

import re
import unicodedata
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from splitindex.impl.base.arrays import Labels
from splitindex.impl.base.errors import InputError

MAX_HYPOTHESES = 1_000_000
MAX_POINTS = 100_000
MAX_CELLS = 100_000_000

ZERO, ONE, MINUS_ONE, NO_LETTER, YES_LETTER, CROSS, BLANK, UNKNOWN = range(8)
WORDS = {"no": ZERO, "false": ZERO, "yes": ONE, "true": ONE, "x": CROSS, "×": CROSS}
WORDS |= {"n": NO_LETTER, "f": NO_LETTER, "y": YES_LETTER, "t": YES_LETTER}
BLANKS = ("", ".", "nan", "None", "<NA>")  # the last three are the gaps of a data frame
NUMERAL = re.compile(r"([-+−]?)([01])(?:[.,]0*)?(?:e[-+]?0+)?")


class Codes(dict[str, int]):
    """The code of each spelling. A table has few spellings, and each is parsed once."""

    def __missing__(self, cell: str) -> int:
        self[cell] = code = code_of(cell)
        return code


def code_of(cell: str) -> int:
    text = unicodedata.normalize("NFKC", cell).strip().lower()
    if not (numeral := NUMERAL.fullmatch(text)):
        return BLANK if cell.strip() in BLANKS else WORDS.get(text, UNKNOWN)
    if numeral[2] == "0":
        return ZERO
    return ONE if numeral[1] in ("", "+") else MINUS_ONE


def are_labels(cells: Sequence[str], highest: int) -> bool:
    """Whether most cells, gaps aside, are labels of a table whose highest code is given."""
    spellings = Codes()
    codes = [spellings[cell] for cell in cells if cell not in (*BLANKS, "?", "NA")]
    last = YES_LETTER if highest > MINUS_ONE else MINUS_ONE  # among digits, f and y are names
    kinds = [CROSS] if highest in (CROSS, BLANK) else range(last + 1)
    return 2 * sum(code in kinds for code in codes) > len(codes)


def labels_of(
    codes: NDArray[np.uint8], place: Callable[[int, int], str], text: Callable[[int, int], object]
) -> Labels:
    """`place` and `text` give a message the whereabouts and content of a row and a column."""

    def first(where: Labels) -> tuple[int, int]:
        return divmod(int(where.argmax()), len(codes[0]))

    if codes.max() <= ONE:
        return codes.astype(bool)
    if codes.min() == CROSS and codes.max() <= BLANK:
        return np.asarray(codes == CROSS)
    if (bad := codes == UNKNOWN if codes.max() == UNKNOWN else codes >= CROSS).any():
        cell = str(text(*first(bad))).strip()
        found = f"{quoted(cell)} is not a label" if cell else "the cell is empty"
        hint = ", and put any weights in a row named 'mass'" if cell[:1].isdigit() else ""
        raise InputError(
            f"{place(*first(bad))}: {found}; write 0/1, -1/+1, yes/no, true/false, or only "
            f"crosses and blanks{hint}"
        )
    minus, zero = codes == MINUS_ONE, (codes == ZERO) | (codes == NO_LETTER)
    if minus.any() and zero.any():  # beside -1, a 0 may mean "no answer"
        raise InputError(
            f"{place(*first(minus))} holds -1 and {place(*first(zero))} holds 0, no or false; "
            "labels have two values, so write the negative one in one way"
        )
    return np.asarray(~(minus | zero))


def check_size(hypotheses: int, points: int) -> None:
    if not hypotheses or not points:
        raise InputError("a table needs at least one hypothesis and one point")
    if hypotheses > MAX_HYPOTHESES or points > MAX_POINTS or hypotheses * points > MAX_CELLS:
        raise InputError(
            f"{hypotheses:,} rows by {points:,} points is too large: the limits are "
            f"{MAX_HYPOTHESES:,} rows, {MAX_POINTS:,} points and {MAX_CELLS:,} cells"
        )


def quoted(text: str) -> str:
    """A user's text, short and harmless enough for a message."""
    return repr(text if len(text) <= 40 else text[:40] + "…")
