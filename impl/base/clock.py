"""What ends a search early: a time limit, or Ctrl-C."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from math import inf
from time import monotonic

from splitindex.impl.base.exact import seconds
from splitindex.impl.base.signals import stop_requested

Progress = Callable[[Fraction, Fraction], None]
"""Called a few times a second with the bracket so far."""


class Stopped(Exception):
    """The search must hand back what it has."""


class Clock:
    """Inside `with`, Ctrl-C counts as the end of the time, and a second one interrupts.

    With no limit the caller wants the exact answer, and Ctrl-C is left alone. A signal that
    a command has deferred ends the time too.
    """

    def __init__(self, limit: float | None, progress: Progress | None = None) -> None:
        self.deadline = monotonic() + seconds(limit)
        self._turn_ends = inf
        self.progress = progress
        self._next_report = monotonic() + 0.25
        self._listens = (
            limit is not None
            and threading.current_thread() is threading.main_thread()
            and signal.getsignal(signal.SIGINT) is signal.default_int_handler
        )

    def __enter__(self) -> "Clock":
        if self._listens:
            signal.signal(signal.SIGINT, self._interrupt)
        return self

    def __exit__(self, *_: object) -> None:
        if self._listens:
            signal.signal(signal.SIGINT, signal.default_int_handler)

    def _interrupt(self, *_: object) -> None:
        self.deadline = -inf
        self.__exit__()

    @property
    def interrupted(self) -> bool:
        return self.deadline == -inf or stop_requested()

    @property
    def left(self) -> float:
        if stop_requested():
            return 0.0
        return max(0.0, min(self.deadline, self._turn_ends) - monotonic())

    def extend(self, seconds: float) -> None:
        self.deadline += seconds
        self._turn_ends += seconds

    @contextmanager
    def share(self, parts: int) -> Iterator[None]:
        """For a while, allow only one of so many equal parts of the time that is left."""
        self._turn_ends = monotonic() + self.left / parts
        yield
        self._turn_ends = inf

    def spend(self, most: float, work: Iterator[None], is_done: Callable[[], bool]) -> bool:
        """Step through the work for at most so many seconds, and say whether it is finished."""
        turn_ends = min(self.deadline, monotonic() + most)
        for _ in work:
            if is_done():
                break
            if monotonic() >= turn_ends:
                return False
        return True

    def check(self, bracket: Callable[[], tuple[Fraction, Fraction]] | None = None) -> None:
        now = monotonic()
        if now >= self.deadline or now >= self._turn_ends or stop_requested():
            raise Stopped
        if bracket and self.progress and now >= self._next_report:
            self._next_report = now + 0.25
            self.progress(*bracket())
