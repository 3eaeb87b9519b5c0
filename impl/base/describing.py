"""Values as text, for a message or a repr."""

import sys
from hashlib import sha256
from inspect import getclosurevars, isfunction
from typing import Any

import numpy as np

SCREEN = 2000  # characters


def contents(value: Any) -> str:
    """The value with all its digits. What would print as a memory address prints what it holds."""
    with np.printoptions(floatmode="unique", threshold=sys.maxsize, legacy="1.25"):
        if isfunction(value):
            return f"function({getclosurevars(value).nonlocals or value.__defaults__ or ''})"
        if (text := str(value)) == object.__repr__(value):
            return f"{type(value).__name__}({getattr(value, '__dict__', '')})"
    return text


def form_of(value: object) -> str:
    if isinstance(value, np.ndarray):
        return f"an array of shape {value.shape}"
    return "None" if value is None else f"a {type(value).__name__}"


def abridged(text: str, summary: str) -> str:
    """The text if it fits a screen, and otherwise the summary."""
    return text if len(text) <= SCREEN else summarised(summary, text.encode(errors="replace"))


def summarised(summary: str, content: bytes) -> str:
    """The hash keeps different values apart, since cases are told apart by their reprs."""
    return f"<{summary}, #{sha256(content).hexdigest()[:12]}>"


def clipped(text: str, width: int = 200) -> str:
    return text if len(text) <= width else f"{text[: width - 1]}…"
