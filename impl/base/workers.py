"""The one place that starts worker processes. Their number changes nothing but the time."""

import gc
import os
import pickle
import signal
import threading
import time
import warnings
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from multiprocessing import resource_tracker
from typing import Any, TypeVar
from unittest.mock import patch

import cloudpickle  # type: ignore[import-untyped]
from joblib import Parallel, delayed
from joblib.externals.loky.backend import resource_tracker as loky_tracker

from splitindex.impl.base import signals
from splitindex.impl.base.garbage import collect_seldom
from splitindex.impl.base.streams import prepare_streams

Item = TypeVar("Item")
Value = TypeVar("Value")

_work: Any = None  # in a worker: the function and the items, pickled until the first call


def as_finished(
    function: Callable[[Item], Value], items: Sequence[Item], jobs: int
) -> Iterator[tuple[int, Value]]:
    """Each item's position and value, as they come. Each worker has its own copy of `function`.

    What fails in a worker is done again here, in its turn, so the error and its traceback are
    those of a run without workers.
    """
    jobs = min(jobs, len(items))
    work = _pickled((function, items)) if jobs > 1 else None
    if work is None:
        yield from enumerate(map(function, items))
        return
    succeeded: dict[int, bool] = {}
    turn = 0
    with _attempts(work, len(items), jobs) as attempts:
        for position, success, value in attempts:
            succeeded[position] = success
            if success:
                yield position, value
            while turn in succeeded:
                if not succeeded.pop(turn):
                    yield turn, function(items[turn])
                turn += 1


def _pickled(work: object) -> bytes | None:
    """None if it cannot be sent to another process, as a class with an open file cannot."""
    try:
        return bytes(cloudpickle.dumps(work))
    except Exception:
        return None


@contextmanager
def _attempts(work: bytes, count: int, jobs: int) -> Iterator[Iterator[tuple[int, bool, Any]]]:
    parallel = Parallel(
        jobs,
        backend="loky",
        return_as="generator_unordered",
        batch_size=1,
        initializer=_start_worker,
        initargs=(os.getpid(), work),
    )
    attempts: Generator[tuple[int, bool, Any]]
    with signals.deferred(), _sheltered():
        attempts = parallel(delayed(_attempt)(position) for position in range(count))
    try:
        yield attempts
    except BrokenExecutor:
        raise ChildProcessError("a worker process crashed, or was killed") from None
    finally:
        with warnings.catch_warnings(action="ignore"):  # that tasks were cancelled
            attempts.close()


@contextmanager
def _sheltered() -> Iterator[None]:
    """Workers that start inside never see Ctrl-C, and see SIGTERM only once they are ready.

    Ctrl-C would print a traceback, and joblib waits forever on a worker that dies as it starts.
    """
    if os.name != "posix":
        yield
        return
    # These two clean up after a process that a signal ended, and need not warn of it.
    # They come first because starting one unblocks the signals.
    with patch.dict(os.environ, PYTHONWARNINGS="ignore"):
        resource_tracker.ensure_running()
        loky_tracker.ensure_running()
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, signals.STOPS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _start_worker(parent: int, work: bytes) -> None:
    global _work
    _work = work
    prepare_streams()
    collect_seldom()
    if os.name == "posix":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()


def _end_with(parent: int) -> None:
    while os.name != "posix" or os.getppid() == parent:  # Windows may put a launcher between
        time.sleep(0.1)
    os._exit(1)


def _attempt(position: int) -> tuple[int, bool, Any]:
    global _work
    try:
        if isinstance(_work, bytes):
            _work = pickle.loads(_work)
        function, items = _work
        return position, True, function(items[position])
    except BaseException:
        return position, False, None
    finally:
        # Between tasks joblib has all garbage collected, which need not visit what lives on.
        gc.collect()
        gc.freeze()
