"""Reading a table from memory: an array, a data frame, or the predictions of fitted models."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import Any

import numpy as np
from numpy.typing import NDArray

from impl.errors import InputError
from impl.hypothesis_class import Labels
from impl.table_input.cells import (
    MINUS_ONE,
    ONE,
    UNKNOWN,
    ZERO,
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

MAX_MASS_DIGITS = 1_000
MASS_LIMIT = 10**MAX_MASS_DIGITS


def read_array(source: Any) -> Parts:
    """Anything with `columns` is a data frame."""
    cells = _matrix(source)
    if not hasattr(source, "columns"):
        return Parts(_labels(cells))
    points = [str(column) for column in source.columns]
    names = [str(row) for row in getattr(source, "index", range(len(cells)))]
    if not any(isinstance(row, str) for row in getattr(source, "index", ())) and all(
        isinstance(cell, str) and code_of(cell) == UNKNOWN for cell in cells[:, 0]
    ):  # the names are still a column, as `pandas.read_csv` leaves them
        names, points, cells = list(cells[:, 0]), points[1:], cells[:, 1:]
    mass_rows = [row for row, name in enumerate(names) if is_mass_row(name)]
    if len(mass_rows) > 1:
        raise InputError("the data frame has several rows of masses; keep one")
    masses = None
    for row in mass_rows:
        masses = read_masses(cells[row], points)
        cells = np.delete(cells, row, axis=0)
        del names[row]
    return Parts(_labels(cells, names, points), masses, names, points)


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
    values = list(given)
    if len(values) != len(points):
        raise InputError(f"the table has {len(points)} points, and each needs one mass")
    masses = [mass_of(mass, f"point {quoted(x)}") for mass, x in zip(values, points, strict=True)]
    denominator = 1
    for mass in masses:
        denominator = lcm(denominator, mass.denominator)
        if max(denominator, mass.numerator) >= MASS_LIMIT:
            raise InputError(
                f"the masses are too fine: a numerator or their common denominator has over "
                f"{MAX_MASS_DIGITS:,} digits"
            )
    return masses


def read_models(models: Any, points: Any) -> Parts:
    """The predictions of models, which a mapping names, on a pool of points."""
    if hasattr(models, "predict") and not isinstance(models, Iterable):
        raise InputError("pass a list or a dict of models, not one model")
    named = list(models.items() if isinstance(models, Mapping) else enumerate(models))
    names = [str(key) if isinstance(models, Mapping) else f"h{key}" for key, _ in named]
    size = points.shape[0] if hasattr(points, "shape") else len(points)  # sparse pools lack len
    check_size(len(named), size)
    rows = []
    for name, (_, model) in zip(names, named, strict=True):
        if not hasattr(model, "predict"):
            raise InputError(f"model {quoted(name)} has no `predict` method")
        row = np.array(model.predict(points))
        if row.shape not in ((size,), (size, 1)):
            raise InputError(
                f"model {quoted(name)} must predict one label for each of the {size} points, "
                f"but gave an array of shape {row.shape}"
            )
        rows.append(row.ravel())
    is_frame = hasattr(points, "columns") and hasattr(points, "index")
    point_names = [str(x) for x in points.index] if is_frame else None
    return Parts(_labels(_two_classes(_matrix(rows)), names, point_names), None, names, point_names)


def _two_classes(cells: NDArray[Any]) -> NDArray[Any]:
    """Of two classes with names of their own (ham and spam, 1 and 2), the later is label 1."""
    if (_codes(cells) != UNKNOWN).all():
        return cells
    classes = set(cells.flat)
    named = all(isinstance(name, str) for name in classes)
    numbered = all(isinstance(name, int | np.integer) for name in classes)
    if len(classes) > 2:
        some = ", ".join(map(quoted, sorted(map(str, classes))[:3]))
        raise InputError(f"the models must predict two classes, not {len(classes)} ({some}, …)")
    return np.asarray(cells == max(classes)) if named or numbered else cells


def _matrix(source: Any) -> NDArray[Any]:
    if hasattr(source, "toarray"):  # a sparse matrix
        check_size(source.shape[0], source.shape[-1])
        source = source.toarray()
    if hasattr(source, "filled") and source.mask.any():  # `asarray` would drop the mask
        raise InputError("some labels are masked; every cell needs a label")
    try:
        cells = np.asarray(source)
    except ValueError:
        raise InputError("the rows of labels differ in length") from None
    if cells.ndim != 2:
        hint = "; for a file, use Table.read_csv" if cells.ndim == 0 else ""
        raise InputError(
            f"the labels must be an array of hypotheses by points, not of shape {cells.shape}{hint}"
        )
    check_size(*cells.shape)
    _refuse_empty(cells)
    return cells


def _refuse_empty(cells: NDArray[Any]) -> None:
    if not cells.size:
        raise InputError("a table needs at least one hypothesis and one point")


def _labels(
    cells: NDArray[Any], names: Sequence[str] | None = None, points: Sequence[str] | None = None
) -> Labels:
    def place(row: int, x: int) -> str:
        row_name, point = quoted(names[row]) if names else row, quoted(points[x]) if points else x
        return f"row {row_name}, column {point}"

    _refuse_empty(cells)
    if cells.dtype == bool:
        return cells
    if cells.dtype.kind in "iu" and cells.min() >= 0 and cells.max() <= 1:
        return cells.astype(bool)
    codes = _codes(cells)
    if codes.max() == UNKNOWN:
        row, x = divmod(int(codes.argmax()), codes.shape[1])
        raise not_a_label(place(row, x), str(cells[row, x]))
    return labels_of(codes, place)


def _codes(cells: NDArray[Any]) -> NDArray[np.uint8]:
    if cells.dtype.kind not in "biuf":
        spelled = bytes(map(Codes().__getitem__, map(str, cells.flat)))
        return np.frombuffer(spelled, np.uint8).reshape(cells.shape)
    codes = np.full_like(cells, UNKNOWN, np.uint8)
    for value, code in ((0, ZERO), (1, ONE), (-1, MINUS_ONE)):
        codes -= (cells == value) * np.uint8(UNKNOWN - code)
    return codes
