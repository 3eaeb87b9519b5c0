"""Reading a table from a CSV file, as people and spreadsheets save it."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain, islice
from os import PathLike
from typing import NamedTuple

import numpy as np

from impl.errors import InputError
from impl.table_input.cells import (
    UNKNOWN,
    Codes,
    Parts,
    check_size,
    code_of,
    is_mass_row,
    labels_of,
    mass_of,
    not_a_label,
    quoted,
)

MAX_BYTES = 256_000_000
SEPARATORS = "\t;,"  # the comma last: it loses a tie, since it may be a decimal comma
OPENING_ROWS = 50
"""The separator and the header are found among this many rows."""
CORNERS = ("", "hypothesis", "hypotheses", "name", "model", "id")
"""A first cell that vouches for names which look like labels, such as 0 and 1."""

LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
SPACED = re.compile(r"\d{1,3}(\s\d{3})+([.,]\d+)?")
THOUSANDS = re.compile(r"\+?[1-9]\d{0,2}[.,]\d{3}")


class Row(NamedTuple):
    line: int
    cells: list[str]
    column: int = 1
    """Where the first of the cells stands in the file."""


def read_csv(path: str | PathLike[str]) -> Parts:
    try:
        return _parse(_text_of(path))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _text_of(path: str | PathLike[str]) -> str:
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"the file is over the limit of {MAX_BYTES // 10**6} MB")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = len(error.object[: error.start + 1].splitlines())
        raise InputError(f'line {line} is not UTF-8 text; save the file as "CSV UTF-8"') from None


def _parse(text: str) -> Parts:
    separator = max(SEPARATORS, key=lambda separator: _labels_seen(text, separator))
    rows = _rows(text, separator)
    opening = list(islice(rows, OPENING_ROWS))
    margin = _margin(opening)
    opening = [_indented(row, margin) for row in opening]
    start = _find_header(opening)
    top = opening[start]
    corner, *points = (cell.strip() for cell in top.cells)
    if "" in points:
        column = top.column + 1 + points.index("")
        raise InputError(f"line {top.line}, column {column}: the point has no name")
    if "hypothesis" in points and corner.lower() != "hypothesis":
        raise InputError(f"line {top.line}: the column 'hypothesis' of names must come first")

    def place(line: int, point: int) -> str:
        return f"line {line}, column {top.column + 1 + point} ({quoted(points[point])})"

    codes, spellings, masses = bytearray(), Codes(), None
    names: list[str] = []
    lines: list[int] = []
    for row in chain(opening[start + 1 :], (_indented(row, margin) for row in rows)):
        name, cells = _name_and_cells(row, top, separator)
        if is_mass_row(name):
            if masses is not None:
                raise InputError(f"line {row.line} is a second row of masses; keep one")
            masses = _masses(cells, [place(row.line, x) for x in range(len(cells))], separator)
            if not any(masses):
                raise InputError(f"line {row.line}: some mass must be positive")
            continue
        check_size(len(names) + 1, len(points))
        coded = bytes(map(spellings.__getitem__, cells))
        if (bad := coded.find(UNKNOWN)) >= 0:
            raise not_a_label(place(row.line, bad), cells[bad])
        codes += coded
        names.append(name)
        lines.append(row.line)

    if not names:
        raise InputError(f"there are no hypotheses below the header on line {top.line}")
    if _are_labels(corner, names):
        raise InputError(
            f"there is no name column: column {top.column} ({quoted(corner)}) holds labels. Put "
            "the names of the hypotheses first, or head it 'hypothesis' if these are their names"
        )
    grid = np.frombuffer(codes, np.uint8).reshape(len(names), len(points))
    return Parts(labels_of(grid, lambda row, x: place(lines[row], x)), masses, names, points)


def _rows(text: str, separator: str) -> Iterator[Row]:
    """The rows that are not blank, without the empty cells that spreadsheets pad them with."""
    lines = (line[0] for line in LINE.finditer(text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            while cells and not cells[-1].strip():
                cells.pop()
            if cells:
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line}: {error}; is a quotation mark left open?") from None


def _margin(rows: list[Row]) -> int:
    """How many empty columns stand left of the table. A title may stand in them."""
    filled = ([at for at, cell in enumerate(row.cells) if cell.strip()] for row in rows)
    return min((columns[0] for columns in filled if len(columns) > 1), default=0)


def _indented(row: Row, margin: int) -> Row:
    if not margin or "".join(row.cells[:margin]).strip():
        return row
    return Row(row.line, row.cells[margin:], margin + 1)


def _labels_seen(text: str, separator: str) -> tuple[int, int]:
    """How many labels, and failing that how many cells, this separator shows near the top."""
    cells: list[str] = []
    with suppress(InputError):  # the wrong separator may make any mess
        for row in islice(_rows(text, separator), OPENING_ROWS):
            cells += row.cells[1:100]
    return sum(code_of(cell) != UNKNOWN for cell in cells), len(cells)


def _are_labels(corner: str, cells: Sequence[str]) -> bool:
    """Whether cells that should be names are labels instead."""
    spellings = Codes()
    labels = [cell for cell in cells if spellings[cell] != UNKNOWN]
    vouched = corner.strip().lower() in CORNERS and len(set(labels)) == len(labels)
    return 2 * len(labels) > len(cells) and not vouched


def _find_header(rows: list[Row]) -> int:
    """The first row as wide as the data, so that a faulty row is never dropped as a title."""
    if not any(cell.strip(SEPARATORS) for row in rows for cell in row.cells):
        raise InputError("the file is empty")
    widths = [len(row.cells) for row in rows]
    if max(widths) == 1:
        raise InputError(
            f"line {rows[0].line} has one column only; a table has a column of names and one for "
            "each point, separated by commas, semicolons or tabs"
        )
    data = [
        at
        for at, (_, (name, *cells), _) in enumerate(rows)
        if widths[at] >= min(3, max(widths)) and (is_mass_row(name) or _are_labels(name, cells))
    ]
    first = data[0] if data else len(rows)
    width = widths[first] if data else max(widths)
    wide = [at for at in range(first) if widths[at] >= width]
    for at in wide:  # a title with commas in it may be wide too
        corner, *cells = rows[at].cells
        if corner.strip().lower() in CORNERS[1:] and {*map(code_of, cells)} == {UNKNOWN}:
            return at
    if wide:
        return wide[0]
    if first and widths[first - 1] > 1:
        raise InputError(
            f"line {rows[first].line} has {width} cells, but line {rows[first - 1].line} has "
            f"{widths[first - 1]}; a header must head every column, the column of names too"
        )
    raise InputError(
        f"there is no header: line {rows[first].line} already holds data. Put the names of the "
        "points above it, or begin it with 'hypothesis' if these are their names"
    )


def _name_and_cells(row: Row, header: Row, separator: str) -> tuple[str, list[str]]:
    name = row.cells[0].strip()
    if separator in name and len(name.splitlines()) > 1:
        raise InputError(f"line {row.line}: a quotation mark is left open")
    found, width = len(row.cells), len(header.cells)
    if found != width:
        fault = "an extra cell" if found > width else "the cell is empty or missing"
        raise InputError(
            f"line {row.line}, column {row.column + min(found, width)}: {fault}; the header on "
            f"line {header.line} has {width} cells and this row has {found}"
        )
    if not name:
        raise InputError(f"line {row.line}, column {row.column}: the hypothesis has no name")
    return name, row.cells[1:]


def _masses(cells: list[str], places: list[str], separator: str) -> list[Fraction]:
    texts = [cell.strip().replace("−", "-") for cell in cells]
    texts = ["".join(text.split()) if SPACED.fullmatch(text) else text for text in texts]
    _refuse_thousands(texts, places, separator)
    percent = all(text.endswith("%") for text in texts)  # weights are normalised anyway
    masses = []
    for text, place in zip(texts, places, strict=True):
        if not text:
            raise InputError(f"{place}: the mass is empty")
        number = text.removesuffix("%") if percent else text
        masses.append(mass_of(number if "." in number else number.replace(",", "."), place))
    return masses


def _refuse_thousands(texts: list[str], places: list[str], separator: str) -> None:
    """1,250 may be 1250 or 5/4, and so may 1.250 where decimal commas are the custom."""
    marks = ",." if separator == ";" or any("," in text for text in texts) else ""
    for mark in marks:
        marked = [at for at, text in enumerate(texts) if mark in text]
        unclear = all(THOUSANDS.fullmatch(texts[at]) for at in marked)
        # If every mass is written so, both readings give the same proportions.
        if unclear and 0 < len(marked) < len(texts) - texts.count("0"):
            text = texts[marked[0]]
            raise InputError(
                f"{places[marked[0]]}: the mass {text} is ambiguous; write "
                f"{text.replace(mark, '')} for the count, or {text}0 for the decimal"
            )
