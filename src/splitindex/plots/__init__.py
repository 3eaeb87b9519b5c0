"""Plots. Each module draws on a Matplotlib Axes or Figure that it is given, never with pyplot."""

from io import BytesIO
from pathlib import Path

from matplotlib.figure import Figure

from splitindex.impl.base.errors import InputError
from splitindex.inputs.outputs import write_whole

FORMATS = ("png", "svg", "pdf")
MARKERS = "os^vDPX*"  # so that no line is told apart by its colour alone


class Plot(Figure):
    """A notebook shows a plain `Figure` as a picture only once pyplot has been used."""

    def _repr_png_(self) -> bytes:
        picture = BytesIO()
        self.savefig(picture, format="png")
        return picture.getvalue()


def format_of(path: Path) -> str:
    """The picture format that the suffix names. Call it before the work, to refuse early."""
    suffix = path.suffix[1:].lower()
    if suffix not in FORMATS:
        raise InputError(f"a plot's name must end in .{', .'.join(FORMATS)}, unlike {path}")
    return suffix


def save(figure: Figure, path: Path, command: str) -> None:
    """The picture's metadata names the command that made it."""
    picture, kind = BytesIO(), format_of(path)
    key = "Software" if kind == "png" else "Creator"
    figure.savefig(picture, format=kind, dpi=150, metadata={key: f"splitindex {command}"})
    write_whole({path: picture.getvalue()})


def is_png_of(command: str, path: Path) -> bool:
    """Whether `save` wrote this PNG for that command. Its text chunks come before the pixels."""
    with path.open("rb") as file:
        return f"tEXtSoftware\0splitindex {command}".encode() in file.read(256)
