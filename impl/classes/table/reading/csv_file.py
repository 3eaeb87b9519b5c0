"""Finding the cells and the header in a text file, as people and programs save it."""

import csv
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO, TextIOWrapper
from itertools import chain, islice
from os import PathLike
from typing import NamedTuple

import numpy as np
from charset_normalizer import from_bytes

from splitindex.impl.base.errors import InputError
from splitindex.impl.classes.table.reading.cells import (
    BLANK,
    CROSS,
    Codes,
    are_labels,
    check_size,
    code_of,
    quoted,
)
from splitindex.impl.classes.table.reading.sheet import (
    CORNERS,
    TableParts,
    is_mass,
    read_sheet,
    vouches,
)

MAX_BYTES = 256_000_000
ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # in order of preference
SEPARATORS = "\t;,"  # the comma last: it loses a tie, since it may be a decimal comma
OPENING_ROWS = 50  # the separator and the header are found among these


class Row(NamedTuple):
    line: int
    cells: list[str]
    padded: int  # the width with the empty cells at the end, which `cells` leaves out


def read_csv(path: str | PathLike[str]) -> TableParts:
    with reading(path) as text:
        return _parse(text)


@contextmanager
def reading(path: str | PathLike[str]) -> Iterator[bytes]:
    """The file's text, in UTF-8. Any bad input that is found in it gains the file's name."""
    try:
        with open(path, "rb") as file:
            yield _as_utf_8(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _as_utf_8(data: bytes) -> bytes:
    if len(data) > MAX_BYTES:
        raise InputError(f"the file is over the limit of {MAX_BYTES // 10**6} MB")
    # A table is not prose, so the library's scores of how much it looks like prose are not used.
    readings = from_bytes(
        data, threshold=np.inf, cp_isolation=ENCODINGS, preemptive_behaviour=False
    )
    text = min(readings, key=lambda reading: ENCODINGS.index(reading.encoding), default=None)
    if text is None or "\0" in str(text):
        raise InputError('this is not text in a known encoding; save it as "CSV UTF-8"')
    return str(text).encode()


def read_rows(text: bytes, most: int) -> list[Row]:
    """The first rows that are not blank."""
    return list(islice(_rows(text, *_layout(text)), most))


def _layout(text: bytes) -> tuple[str, int]:
    """The separator, and the margin."""
    separator = max(SEPARATORS, key=lambda separator: _labels_seen(text, separator))
    if not _labels_seen(text, separator)[0] and _labels_seen(text, " ")[0]:
        separator = " "
    return separator, _margin(list(islice(_rows(text, separator), OPENING_ROWS)))


def _parse(text: bytes) -> TableParts:
    separator, margin = _layout(text)
    rows = _rows(text, separator, margin)
    opening = list(islice(rows, OPENING_ROWS))
    header, start = _find_header(opening)
    width = len(header or opening[start].cells)
    if header and "" in header[1:]:
        column = margin + header.index("", 1) + 1
        raise InputError(f"line {opening[start - 1].line}, column {column}: the point has no name")

    codes, spellings, names, joined = bytearray(), Codes(), [], []
    lines: list[int] = []
    for line, cells, padded in chain(opening[start:], rows):
        if separator in cells[0] and len(cells[0].strip().splitlines()) > 1:
            raise InputError(f"line {line}: a quotation mark is left open")
        if len(cells) == 1 and lines and line > lines[-1] + 1:
            raise InputError(f"line {line} looks like a note; remove it, or the blank row above")
        if not len(cells) <= width <= padded:
            fault = "an extra cell" if len(cells) > width else "the cell is missing"
            raise InputError(f"line {line}, column {margin + min(len(cells), width) + 1}: {fault}")
        check_size(len(lines) or 1, width - 1)  # a row may hold masses, and a column names
        cells += [""] * (width - len(cells))
        codes += bytes(map(spellings.__getitem__, cells))
        lines.append(line)
        names.append(cells[0].strip())
        joined.append("\0".join(cells))  # a list of cells would take far more memory

    def place(row: int, x: int) -> str:
        point = f" ({quoted(header[x])})" if header and x else ""
        return f"line {lines[row]}, column {margin + x + 1}{point}"

    grid = np.frombuffer(codes, np.uint8).reshape(len(lines), width)
    return read_sheet(header, None, names, grid, lambda row: joined[row].split("\0"), place)


def _rows(text: bytes, separator: str, margin: int = 0) -> Iterator[Row]:
    """The rows that are not blank, without the empty cells that spreadsheets pad them with."""
    lines: Iterator[str] = TextIOWrapper(BytesIO(text), "utf-8", newline="")
    if separator == " ":  # np.savetxt puts "# " before its header
        lines = (" ".join(line.removeprefix("# ").split()) for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if not "".join(cells[:margin]).strip():
                del cells[:margin]
            padded = len(cells)
            while cells and not cells[-1].strip():
                cells.pop()
            if cells:
                yield Row(line, cells, padded)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line}: {error}; is a quotation mark left open?") from None


def _margin(rows: list[Row]) -> int:
    """How many empty columns stand left of the table. A title may stand in them."""
    filled = ([at for at, cell in enumerate(row.cells) if cell.strip()] for row in rows)
    return min((columns[0] for columns in filled if len(columns) > 1), default=0)


def _labels_seen(text: bytes, separator: str) -> tuple[int, int]:
    """How many labels, and failing that how many cells, this separator shows near the top."""
    cells: list[str] = []
    with suppress(InputError):  # the wrong separator may make any mess
        for row in islice(_rows(text, separator), OPENING_ROWS):
            cells += row.cells[1:100]
    return sum(code_of(cell) < BLANK for cell in cells), len(cells)


def _find_header(rows: list[Row]) -> tuple[list[str] | None, int]:
    """The header, if any, and where the data start. A faulty row is never dropped as a title."""
    table = [[cell.strip() for cell in row.cells] for row in rows]
    widest = max(map(len, table), default=0)
    if widest < 2:
        raise InputError("no row has cells separated by commas, semicolons, tabs or spaces")
    last = next((row for row in reversed(table) if row[1:] and not is_mass(row[0])), [])
    highest = max(map(code_of, set(last[1:])), default=BLANK)
    data = (at for at, row in enumerate(table) if len(row) >= min(3, widest))
    first = next((at for at in data if _is_data(table[at], highest)), len(table))
    width = widest if first == len(table) or highest in (CROSS, BLANK) else len(table[first])
    if wide := [at for at in range(first) if len(table[at]) >= width]:
        headed = (at for at in wide if table[at][0].lower() in CORNERS)  # a title may be wide too
        at = next((at for at in headed if not are_labels(table[at][1:], highest)), wide[0])
        return [table[at][0].removeprefix("# "), *table[at][1:]], at + 1
    if first and (len(above := table[first - 1]) > 1 or are_labels(above, highest)):
        named = not are_labels([row[0] for row in table[first:]], highest)
        if named and len(above) == width - 1 and above[0].lower() not in ("", *CORNERS):
            return ["", *above], first  # R heads only the points
        upper, lower = rows[first - 1].line, rows[first].line
        raise InputError(f"line {lower} has {width} cells, but line {upper} has {len(above)}")
    top = table[first]
    named = code_of(top[0]) > BLANK and not is_mass(top[0])
    if top == ["0", "1"] or (named and len(set(top)) == width <= 3):
        raise InputError(f"line {rows[first].line} may be names or labels; add a header of words")
    return None, first


def _is_data(row: list[str], highest: int) -> bool:
    vouched = vouches(row[0], row[1:]) if row[0] else len(set(row)) == len(row)
    labels = is_mass(row[0]) or are_labels(row[1:], highest) or are_labels(row, highest)
    return labels and not vouched and row != ["0", "1", "2"]  # as pandas heads three points
