"""One true label for each point of a table: in a row or a column, with or without names."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from os import PathLike
from typing import Any, NamedTuple

import numpy as np

from splitindex.impl.base.arrays import Labels
from splitindex.impl.base.errors import InputError
from splitindex.impl.classes.table.reading.cells import (
    CROSS,
    MAX_POINTS,
    MINUS_ONE,
    Codes,
    are_labels,
    code_of,
    labels_of,
    quoted,
)
from splitindex.impl.classes.table.reading.csv_file import Row, read_rows, reading
from splitindex.impl.classes.table.reading.names import Names, printable
from splitindex.impl.classes.table.reading.sheet import CORNERS


class Entry(NamedTuple):
    name: str | None  # of the point
    cell: str
    place: str


def read_true_labels(source: Any, points: Sequence[str], are_named: bool) -> Labels:
    """From a file's path, a mapping from the points' names, or a sequence in their order."""
    if isinstance(source, str | PathLike):
        with reading(source) as text:
            rows = read_rows(text, 2 * MAX_POINTS)
            if len(rows) == 2 * MAX_POINTS:
                raise InputError(f"it has far more lines than the table's {len(points):,} points")
            return _in_order(_entries(rows, points), points, are_named)
    if hasattr(source, "items"):
        entries = [Entry(str(x), str(cell), f"point {x}") for x, cell in source.items()]
    elif np.iterable(source) and not hasattr(source, "read"):
        entries = [Entry(None, str(cell), f"label {at}") for at, cell in enumerate(source)]
    else:
        raise InputError(f"labels must be a path, a sequence or a mapping, not {source!r}")
    return _in_order(entries, points, are_named)


def _entries(rows: list[Row], points: Sequence[str]) -> list[Entry]:
    """The labels run along the longer side. Rows that are narrower, above them, are titles."""
    rows = [row._replace(cells=[cell.strip() for cell in row.cells]) for row in rows]
    if not any(code_of(cell) < CROSS for row in rows for cell in row.cells):
        raise InputError("it holds no labels; write 0/1, -1/+1, yes/no or true/false")
    width = [len(row.cells) for row in rows if min(map(code_of, row.cells)) < CROSS][-1]
    full = [row for row in rows if len(row.cells) >= width]
    if len(full) > width or (len(full) == width and code_of(full[0].cells[-1]) < CROSS):
        return _column(rows, points)
    return _row(rows, width, points)


def _row(rows: list[Row], width: int, points: Sequence[str]) -> list[Entry]:
    *above, (line, cells, _) = rows
    if len(cells) < width - 1:
        raise InputError(f"line {line} looks like a note; remove it")
    headers = [row for row in above if len(row.cells) >= max(2, len(cells) - 1)]
    for row in headers:
        spellings = [cell for cell in row.cells if code_of(cell) < CROSS]
        if not _are_distinct(spellings):  # a name may look like a label, but only once
            raise InputError(f"lines {row.line} and {line} are both rows of labels; keep one")
    header = max((row.cells for row in reversed(headers)), key=partial(_known, points), default=[])
    has_corner = len(header) == len(cells) == len(points) + 1 and header[0].lower() in (
        "",
        *CORNERS,
    )
    start = 1 if has_corner or _is_heading(cells[0], cells[1:]) else 0
    if len(header) == len(cells):
        header = header[start:]
    if header and len(header) != len(cells) - start:
        raise InputError(f"line {line} must have one label for each of the {len(header)} names")
    return [
        Entry(header[at] if header else None, cell, f"line {line}, column {start + at + 1}")
        for at, cell in enumerate(cells[start:])
    ]


def _column(rows: list[Row], points: Sequence[str]) -> list[Entry]:
    width = Counter(len(row.cells) for row in reversed(rows)).most_common(1)[0][0]
    known = set(points)
    while len(rows[0].cells) != width and not known.intersection(rows[0].cells):
        rows = rows[1:]
    for line, cells, _ in rows:
        if len(cells) != width:
            raise InputError(f"line {line} must have as many cells as the others: {width}")
    columns = list(zip(*(row.cells for row in rows), strict=True))
    label_counts = [sum(code_of(cell) < CROSS for cell in column) for column in columns]
    at = max(reversed(range(width)), key=label_counts.__getitem__)
    others = columns[:at] + columns[at + 1 :]
    if sum(count >= max(3, len(rows) - 1) for count in label_counts) > 1:
        raise InputError("it has several columns of labels; keep one")
    may_name = (column for column in others if _known(points, column) or _are_distinct(column))
    names = max(may_name, key=partial(_known, points), default=None)
    entries = [
        Entry(names[row] if names else None, cell, f"line {rows[row].line}")
        for row, cell in enumerate(columns[at])
    ]
    for start, (name, cell, _) in enumerate(entries):
        is_header = name == "" or _is_heading(cell, columns[at][start + 1 :])
        if name in known or not is_header:
            return entries[start:]
    return []


def _known(points: Sequence[str], cells: Sequence[str]) -> int:
    return len(set(points).intersection(cells))


def _are_distinct(cells: Sequence[str]) -> bool:
    return len(set(cells)) == len(cells)


def _is_heading(cell: str, rest: Sequence[str]) -> bool:
    """Beside digits, y is a heading and no label."""
    highest = max((code for code in map(code_of, set(rest)) if code < CROSS), default=MINUS_ONE)
    return not are_labels([cell], highest)


def _in_order(entries: list[Entry], points: Sequence[str], are_named: bool) -> Labels:
    if not entries:
        raise InputError("there are no labels")
    spellings = Codes()
    codes = np.array([[spellings[entry.cell] for entry in entries]], dtype=np.uint8)
    labels = labels_of(codes, lambda _, x: entries[x].place, lambda _, x: entries[x].cell)[0]
    if entries[0].name is not None:
        labels = labels[_positions(entries, points, are_named)]
    if len(labels) != len(points):
        one_over = len(labels) == len(points) + 1
        hint = f"; if {entries[0].place} is a heading, remove it" if one_over else ""
        raise InputError(
            f"the table has {len(points):,} points, but there are {len(labels):,} labels{hint}"
        )
    return np.asarray(labels)


def _positions(entries: list[Entry], points: Sequence[str], are_named: bool) -> list[int]:
    """Where each point's entry is. Numbers from 0 or 1 may stand for the table's own names."""
    given = [entry.name or "" for entry in entries]
    if Names(given, range(len(given))).shown == list(points):
        return list(range(len(given)))
    position: dict[str, int] = {}
    for at, name in enumerate(map(printable, given)):
        if position.setdefault(name, at) != at:
            raise InputError(f"{entries[at].place}: a second label for {quoted(name)}")
    numbers = [str(number) for number in range(len(points) + 1)]
    for names in points, numbers[:-1], numbers[1:]:
        if position.keys() == set(names):
            return [position[name] for name in names]
    if not are_named and position.keys().isdisjoint(points):
        return list(range(len(given)))
    if strangers := position.keys() - set(points):
        at = min(position[name] for name in strangers)
        raise InputError(f"{entries[at].place}: the table has no point {quoted(given[at])}")
    missing = next(name for name in points if name not in position)
    raise InputError(f"the point {quoted(missing)} has no label")
