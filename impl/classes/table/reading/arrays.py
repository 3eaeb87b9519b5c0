"""Reading a table from memory: an array, a data frame, or the predictions of fitted models."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from splitindex.impl.base.arrays import Labels
from splitindex.impl.base.errors import InputError
from splitindex.impl.classes.table.reading.cells import (
    MINUS_ONE,
    UNKNOWN,
    Codes,
    check_size,
    code_of,
    labels_of,
    quoted,
)
from splitindex.impl.classes.table.reading.sheet import TableParts, read_sheet


def read_array(source: Any) -> TableParts:
    """Anything with `columns` is a data frame."""
    cells = _matrix(source)
    if not hasattr(source, "columns"):
        return TableParts(_labels(cells))
    header = [str(column).strip() for column in source.columns]
    index = getattr(source, "index", range(len(cells)))
    rows = [str(row) for row in index]
    names = rows if any(isinstance(row, str) for row in index) else None
    left = source.iloc[:, 0].astype("string").fillna("") if hasattr(source, "iloc") else cells[:, 0]
    column = [str(cell).strip() for cell in left]
    place = partial(_place, rows, header)
    parts = read_sheet(header, names, column, _codes(cells), cells.__getitem__, place)
    return parts._replace(names=parts.names or rows)


def read_models(models: Any, points: Any) -> TableParts:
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
    point_names = [str(x) for x in points.index] if is_frame else []
    labels = _labels(_two_classes(_matrix(rows)), names, point_names)
    return TableParts(labels, None, names, point_names or None)


def _two_classes(cells: NDArray[Any]) -> NDArray[Any]:
    """Of two classes with names of their own (ham and spam, 1 and 2), the later is label 1."""
    if (_codes(cells) <= MINUS_ONE).all():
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
        raise InputError(f"the labels must be hypotheses by points, not shape {cells.shape}{hint}")
    check_size(*cells.shape)
    return cells


def _place(rows: Sequence[object], columns: Sequence[object], row: int, x: int) -> str:
    return f"row {rows[row]!r:.50}, column {columns[x]!r:.50}"


def _labels(cells: NDArray[Any], names: Sequence[str] = (), points: Sequence[str] = ()) -> Labels:
    place = partial(_place, names or range(len(cells)), points or range(cells.shape[1]))
    return cells if cells.dtype == bool else labels_of(_codes(cells), place, cells.item)


def _codes(cells: NDArray[Any]) -> NDArray[np.uint8]:
    if cells.dtype.kind not in "biuf":
        spelled = bytes(map(Codes().__getitem__, map(str, cells.flat)))
        return np.frombuffer(spelled, np.uint8).reshape(cells.shape)
    if cells.dtype.kind != "f" and cells.min() >= 0 and cells.max() <= 1:
        return cells.astype(np.uint8)
    codes = np.full_like(cells, UNKNOWN, np.uint8)
    for value in (0, 1, -1):
        codes -= (cells == value) * np.uint8(UNKNOWN - code_of(str(value)))
    return codes
