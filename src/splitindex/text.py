"""Values as text: in columns, as JSON, and cut to a screen."""

import json
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

WIDTH, HEIGHT = 100, 20


def aligned(rows: Sequence[Sequence[str]], pad: Callable[[str, int], str] = str.ljust) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(pad, row, widths)).rstrip() for row in rows]


def one_screen(lines: Sequence[str]) -> str:
    """For a repr. Its object's `str` must be whole, as the last line sends the reader there."""
    shown = [line if len(line) <= WIDTH else f"{line[: WIDTH - 1]}…" for line in lines[:HEIGHT]]
    if len(lines) > HEIGHT:
        shown.append(f"… and {len(lines) - HEIGHT:,} more, which print() shows")
    return "\n".join(shown)


def to_json(value: Any) -> str:
    """JSON text, with rationals as strings."""

    def rational(number: object) -> str:
        if not isinstance(number, Fraction):
            raise TypeError(f"{type(number).__name__} has no JSON form")
        return str(number)

    return json.dumps(value, default=rational, indent=2, ensure_ascii=False)
