"""The parts of `impl` that the claims are about. docs/verify.md says why the rest is left out."""

import ast
from fnmatch import fnmatch

from tests.faults.planting import IMPL

FILES = [
    "base/logarithms.py",
    "base/ordering.py",
    "metrics/*.py",
    "core/*.py",
    "measures/*.py",
    "classes/line/*.py",
    "classes/circle/*.py",
    "classes/lifted/*.py",
    "classes/sphere/certificate.py",
    "classes/sphere/grid.py",
    "classes/sphere/hypotheses.py",
    "classes/sphere/normals.py",
    "classes/sphere/version_space.py",
    "classes/table/hypotheses.py",
    "learners/binary_search.py",
    "learners/cal.py",
    "learners/circle.py",
    "learners/oracle.py",
    "learners/passive.py",
    "learners/queries.py",
    "learners/three_stage.py",
    "learners/warm_up.py",
    "learners/figure_3/*.py",
]
FILES_LEFT_OUT = ["core/convex.py", "learners/figure_3/convex_run.py", "measures/disagreement.py"]
FUNCTIONS_LEFT_OUT = [
    *("__repr__", "describe", "shown", "parse", "read_*", "from_models"),  # text in and out
    *("draw_hypothesis", "draw_near", "draw_position", "draw_angle", "draw_length", "nudge*"),
    *("*_bound", "mean_queries", "warm_up_count"),  # the reference lines of a sweep
]


def paths():
    found = {file.relative_to(IMPL).as_posix() for glob in FILES for file in IMPL.glob(glob)}
    return sorted(found - set(FILES_LEFT_OUT))


def _left_out(node):
    """Those functions, and the error messages and type annotations of any other."""
    is_named = isinstance(node, ast.FunctionDef) and any(
        fnmatch(node.name, pattern) for pattern in FUNCTIONS_LEFT_OUT
    )
    if is_named or isinstance(node, ast.Raise):
        return [node]
    return filter(None, [getattr(node, "annotation", None), getattr(node, "returns", None)])


def spans_left_out(source):
    """Each as its first and last (line, column). As in `ast`, a column counts bytes."""
    return [
        ((part.lineno, part.col_offset), (part.end_lineno, part.end_col_offset))
        for node in ast.walk(ast.parse(source))
        for part in _left_out(node)
    ]
