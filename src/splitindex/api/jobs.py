"""Work in as many processes as a user's `jobs` asks for."""

import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from typing import TypeVar

from splitindex.impl.base import signals

Item = TypeVar("Item")
Value = TypeVar("Value")


def in_processes(
    function: Callable[[Item], Value], items: Sequence[Item], jobs: int | None
) -> Iterator[tuple[int, Value]]:
    """Each item's position and value, as they come. None means one process a core."""
    from joblib import cpu_count

    from splitindex.impl.base.workers import as_finished

    jobs = jobs or cpu_count()
    # A signal that ends this process must end its workers. A caller's own handler stays.
    is_fatal = jobs > 1 and not callable(signal.getsignal(signal.SIGINT))
    with signals.handled_by(signals.end) if is_fatal else nullcontext():
        yield from as_finished(function, items, jobs)


def shared_out(
    function: Callable[[Item], Value], items: Sequence[Item], jobs: int | None
) -> list[Value]:
    """The values in order. A worker gets one share, so that what items share is sent once."""
    from joblib import cpu_count

    count = min(jobs or cpu_count(), len(items))
    shares = [items[start::count] for start in range(count)]
    done = dict(in_processes(lambda share: list(map(function, share)), shares, count))
    return [done[position % count][position // count] for position in range(len(items))]
