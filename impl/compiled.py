"""The one way to compile a kernel. Import this module late: Numba is slow to load."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Kernel = TypeVar("Kernel", bound=Callable[..., Any])


def compiled(function: Kernel) -> Kernel:
    """Compile on first call, and cache on disk if there is anywhere to write.

    Keep a kernel and its callees in one file: the cache misses an edit made in another.
    """
    try:
        return cast(Kernel, njit(function, cache=True, nogil=True))
    except RuntimeError:  # neither the install nor the home folder is writable
        return cast(Kernel, njit(function, nogil=True))
