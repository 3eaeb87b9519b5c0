"""Searches that can stop at any moment with a true bracket.

A task is a generator. It calls another task with `result = yield task`, and offers a pause with
a bare `yield`. So a search knows nothing of clocks, and its depth has no recursion limit.
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from time import monotonic
from typing import Any, Generic, TypeVar

from splitindex.impl.base.exact import seconds

T = TypeVar("T")
W = TypeVar("W")
N = TypeVar("N", int, Fraction)
Task = Generator[Any, Any, T]

TURN_SECONDS = 0.1


@dataclass(frozen=True)
class Bracket(Generic[N, W]):
    """lower ≤ the true value ≤ upper. The ends are equal unless the search was stopped."""

    lower: N
    upper: N
    witness: W
    interrupted: bool = False

    @property
    def exact(self) -> bool:
        return self.lower == self.upper

    @property
    def value(self) -> N:
        """The exact value. If Ctrl-C kept it from being found, the interruption goes on here."""
        if self.exact:
            return self.lower
        if self.interrupted:
            raise KeyboardInterrupt
        raise TimeoutError(f"at the time limit the value lay in [{self.lower}, {self.upper}]")


class Search(ABC, Generic[N, W]):
    bracket: Bracket[N, W]

    @abstractmethod
    def task(self) -> Task[None]:
        """Narrow the bracket until it closes."""

    @property
    def done(self) -> bool:
        return self.bracket.exact

    def update(self, **changes: Any) -> None:
        """One assignment, so that Ctrl-C cannot part a bound from its witness."""
        self.bracket = replace(self.bracket, **changes)

    def solve(self, time_limit: float | None) -> Bracket[N, W]:
        run([self], time_limit)
        return self.bracket


def steps(task: Task[Any]) -> Iterator[None]:
    """Carry out a task, pausing at each call and each bare `yield`."""
    stack, result = [task], None
    while stack:
        try:
            called, result = stack[-1].send(result), None
        except StopIteration as finished:
            stack.pop()
            result = finished.value
        else:
            if called is not None:
                stack.append(called)
            yield


def race(*tasks: Task[Any]) -> Task[None]:
    """A step of each task in turn, until one of them ends."""
    for _ in zip(*map(steps, tasks), strict=False):
        yield


def run(
    searches: Sequence[Search[Any, Any]],
    time_limit: float | None,
    after_turn: Callable[[], None] = lambda: None,
) -> None:
    """Share the time evenly, so that a hard search does not starve an easy one."""
    deadline = monotonic() + seconds(time_limit)
    waiting = deque((search, steps(search.task())) for search in searches)
    try:
        while waiting and monotonic() < deadline:
            search, work = waiting.popleft()
            turn_ends = min(deadline, monotonic() + TURN_SECONDS)
            for _ in work:
                if search.done:
                    break
                if monotonic() >= turn_ends:
                    waiting.append((search, work))
                    break
            after_turn()
    except KeyboardInterrupt:
        for search in searches:
            search.update(interrupted=True)
