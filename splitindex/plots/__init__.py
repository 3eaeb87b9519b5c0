"""Plots. Each module draws on a Matplotlib Axes or Figure that it is given, never with pyplot."""

from io import BytesIO
from pathlib import Path

from matplotlib.figure import Figure

from impl.errors import InputError

FORMATS = ("png", "svg", "pdf")


def format_of(path: Path) -> str:
    """The picture format that the suffix names. Call it before the work, to refuse early."""
    suffix = path.suffix[1:].lower()
    if suffix not in FORMATS:
        raise InputError(f"a plot's name must end in .{', .'.join(FORMATS)}, unlike {path}")
    return suffix


def save(figure: Figure, path: Path) -> None:
    """Draw the figure in full before writing it, so that a failure spoils no earlier file."""
    picture = BytesIO()
    figure.savefig(picture, format=format_of(path), dpi=150)
    path.write_bytes(picture.getvalue())
