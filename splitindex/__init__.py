"""Proofs, tests and an exact solver for the splitting index (Dasgupta, NIPS 2005).

The public names are listed in `__init__.pyi`. Each is imported when it is first used, so that
light commands start at once.
"""

import re
from importlib import import_module
from pathlib import Path
from typing import Any

_STUB = Path(__file__).with_suffix(".pyi").read_text(encoding="utf-8")
_LEDGER = {name: module for module, name in re.findall(r"from (\S+) import (\w+)", _STUB)}
__all__ = sorted(_LEDGER)


def __getattr__(name: str) -> Any:
    if name not in _LEDGER:
        raise AttributeError(f"module 'splitindex' has no attribute {name!r}")
    return getattr(import_module(_LEDGER[name]), name)


def __dir__() -> list[str]:
    return __all__
