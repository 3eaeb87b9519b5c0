"""Each benchmark races our code against a baseline, on one thread each, and prints the ratio."""

import time
from collections import defaultdict
from statistics import geometric_mean

import pytest
from threadpoolctl import threadpool_limits

RATIOS = defaultdict(list)


def pytest_itemcollected(item):
    """CPU time, so that other work on the machine changes a ratio little."""
    item.add_marker(pytest.mark.benchmark(timer=time.process_time))


def best_time(work, rounds):
    """The least CPU time over the rounds, and the answer."""
    times = []
    for _ in range(rounds):
        start = time.process_time()
        answer = work()
        times.append(time.process_time() - start)
    return min(times), answer


@pytest.fixture
def race(benchmark, request):
    """`race(row, ours, baseline)` times both and returns both answers, for the test to compare."""

    def run(row, ours, baseline, *, rounds=5, baseline_rounds=3):
        with threadpool_limits(1):
            answer = benchmark.pedantic(ours, rounds=rounds, warmup_rounds=1)
            baseline_time, expected = best_time(baseline, baseline_rounds)
        RATIOS[row].append((request.node.name, benchmark.stats.stats.min, baseline_time))
        return answer, expected

    return run


def pytest_terminal_summary(terminalreporter):
    for row, races in RATIOS.items():
        ratios = [baseline / ours for _, ours, baseline in races]
        terminalreporter.section(f"{row}: {geometric_mean(ratios):.1f}×")
        for (name, ours, baseline), ratio in zip(races, ratios, strict=True):
            terminalreporter.line(f"{ratio:8.1f}×  {ours:9.4f} s against {baseline:8.3f} s  {name}")
