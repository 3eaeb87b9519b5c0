"""Any value of a user's as text, for a message."""

import sys
from inspect import getclosurevars, isfunction
from typing import Any

import numpy as np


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
