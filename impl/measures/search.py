"""Searches that can stop at any moment with a true bracket.

A task is a generator. It calls another task with `result = yield task`, and offers a pause with
a bare `yield`. So a search knows nothing of clocks, and its depth has no recursion limit.
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

from splitindex.impl.base.bracket import Bracket, N, W
from splitindex.impl.base.clock import Clock

T = TypeVar("T")
Task = Generator[Any, Any, T]

TURN_SECONDS = 0.1


class AnytimeSearch(ABC, Generic[N, W]):
    bracket: Bracket[N, W]

    @abstractmethod
    def task(self) -> Task[None]:
        """Narrow the bracket until it closes."""

    def is_done(self) -> bool:
        return self.bracket.exact

    def update(self, **changes: Any) -> None:
        """One assignment, so that Ctrl-C cannot part a bound from its witness."""
        self.bracket = replace(self.bracket, **changes)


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
    searches: Sequence[AnytimeSearch[Any, Any]],
    time_limit: float | None,
    after_turn: Callable[[], None] = lambda: None,
) -> None:
    """Share the time evenly, so that a hard search does not starve an easy one."""
    clock = Clock(time_limit)
    waiting = deque((search, steps(search.task())) for search in searches)
    try:
        while waiting and clock.left:
            search, work = waiting.popleft()
            if not clock.spend(TURN_SECONDS, work, search.is_done):
                waiting.append((search, work))
            after_turn()
        interrupted = clock.interrupted
    except KeyboardInterrupt:
        interrupted = True
    if interrupted:
        for search in searches:
            search.update(interrupted=True)
