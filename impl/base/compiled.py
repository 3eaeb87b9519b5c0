"""The one way to compile a kernel. Import this module late: Numba is slow to load."""

import inspect
import pickle
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from hashlib import sha256
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar, cast

from numba import njit
from numba.core import event
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.serialize import dumps

Kernel = TypeVar("Kernel", bound=Callable[..., Any])


class CheckedFiles:
    """Numba's cache files for one kernel, where any failure counts as a miss.

    Numba runs whatever machine code it finds, so each entry carries its key and a checksum.
    """

    def __init__(self, files: Any) -> None:
        self.files = files

    def load(self, key: object) -> object:
        try:
            if (entry := self.files.load(key)) is None:
                return None
            checksum, content = entry
            if sha256(content).digest() != checksum:
                return None
            saved_key, code = pickle.loads(content)
        except Exception:
            self.flush()  # saving reads the index too
            return None
        return code if saved_key == key else None

    def save(self, key: object, code: object) -> None:
        content = dumps((key, code))
        self.files.save(key, (sha256(content).digest(), content))

    def flush(self) -> None:
        with suppress(OSError):
            self.files.flush()


class Cache(FunctionCache):  # type: ignore[misc]
    """Machine code holds a kernel's callees and constants too, while Numba watches one file."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        sources = sorted(Path(inspect.getfile(function)).parent.glob("[!.]*.py"))
        folder = sha256(b"".join(source.read_bytes() for source in sources)).digest()
        stamp = self._impl.locator.get_source_stamp(), folder
        files = IndexDataCacheFile(self.cache_path, self._impl.filename_base, stamp)
        self._cache_file = CheckedFiles(files)

    def save_overload(self, signature: object, code: object) -> None:
        with suppress(Exception):  # a full disk, or a damaged index that cannot be replaced
            super().save_overload(signature, code)


def compiled(function: Kernel) -> Kernel:
    """Compile on first call, and cache on disk if there is anywhere to write.

    An edit to any file in the kernel's folder renews the cache, so its callees belong there.
    """
    kernel = njit(function, nogil=True)
    with suppress(RuntimeError):  # neither the install nor the home folder is writable
        kernel._cache = Cache(function)  # as `cache=True` does, which has no way to choose a class
    return cast(Kernel, kernel)


class _Compiling(event.Listener):  # type: ignore[misc]
    """Numba holds its compiler's lock while it compiles, or loads from the cache. It may nest."""

    def __init__(self, spent: Callable[[float], None]) -> None:
        self.spent, self.starts = spent, list[float]()

    def on_start(self, _: object) -> None:
        self.starts.append(monotonic())

    def on_end(self, _: object) -> None:
        start = self.starts.pop()
        if not self.starts:
            self.spent(monotonic() - start)


def timing_compiler(spent: Callable[[float], None]) -> AbstractContextManager[object]:
    """Within this, `spent` is told the seconds that each compilation took, as it ends."""
    listening = event.install_listener("numba:compiler_lock", _Compiling(spent))
    return cast(AbstractContextManager[object], listening)
