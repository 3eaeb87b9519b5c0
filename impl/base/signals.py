"""Stopping on Ctrl-C and SIGTERM without an exception, which any code on the way could swallow."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import active_children
from time import monotonic
from types import FrameType
from typing import NoReturn

Handler = Callable[[int, FrameType | None], None] | signal.Handlers

STOPS = signal.SIGINT, signal.SIGTERM
# `timeout` and other wrappers send one request twice: to the process, and to its group.
ECHO_SECONDS = 0.5

_pending: dict[int, float] = {}  # when each deferred signal first came


def end(number: int, _frame: FrameType | None = None) -> NoReturn:
    """End the workers, and then this process by the signal, so that a shell's loop stops too."""
    for child in active_children():
        if child.pid is not None:
            with suppress(OSError):  # it has just ended
                os.kill(child.pid, signal.SIGKILL if os.name == "posix" else signal.SIGTERM)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    os._exit(128 + number)


# The system's own action stops even compiled code, but spares a container's first process.
AT_ONCE: Handler = end if os.getpid() == 1 else signal.SIG_DFL


def handle(handler: Handler) -> dict[int, Handler]:
    """Set the handler of both signals, and give the earlier ones. An ignored signal stays so."""
    earlier: dict[int, Handler] = {}
    if threading.current_thread() is threading.main_thread():
        for number in STOPS:
            current = signal.getsignal(number)
            if callable(current) or current is signal.SIG_DFL:
                earlier[number] = current
                signal.signal(number, handler)
    return earlier


@contextmanager
def handled_by(handler: Handler) -> Iterator[None]:
    earlier = handle(handler)
    try:
        yield
    finally:
        for number, before in earlier.items():
            signal.signal(number, before)


@contextmanager
def held() -> Iterator[None]:
    """For a short step that must not be cut in two: any signal takes effect after it."""
    received: list[int] = []
    try:
        with handled_by(lambda number, _: received.append(number)):
            yield
    finally:
        if received:
            signal.raise_signal(received[0])


@contextmanager
def deferred() -> Iterator[None]:
    """For work that looks at `stop_requested`: a signal takes effect after it, a second at once."""
    try:
        with handled_by(_note):
            yield
    finally:
        if _pending:
            number = next(iter(_pending))
            _pending.clear()
            signal.raise_signal(number)


def stop_requested() -> bool:
    return bool(_pending)


def _note(number: int, _frame: FrameType | None) -> None:
    if monotonic() - _pending.setdefault(number, monotonic()) > ECHO_SECONDS:
        end(number)


@contextmanager
def on_stop(save: Callable[[], None]) -> Iterator[None]:
    """For work that cannot look: a signal calls `save` wherever it strikes, and then `end`."""

    def stop(number: int, frame: FrameType | None) -> None:
        try:
            handle(_note)
            _note(number, frame)
            save()
        except OSError as error:
            print(f"error: {error}", file=sys.stderr)
        finally:
            end(number)

    with handled_by(stop):
        if _pending:
            stop(next(iter(_pending)), None)
        yield
