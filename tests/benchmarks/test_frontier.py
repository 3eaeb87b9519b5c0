"""Tables at the edge of the exact search: the bracket after 30 s, and the time to check it."""

import json
import os
import time
from statistics import geometric_mean

import numpy as np

from splitindex import Table, check_certificate, splitting_index

SECONDS = 30
SEED = int(os.environ.get("FRONTIER_SEED", "1"))  # the search was tuned on 0


def coin_flips(rng, rows, points):
    return Table(rng.random((rows, points)) < 0.5)


def weighted(rng, rows, points):
    return Table(rng.random((rows, points)) < 0.5, rng.integers(1, 100, points).tolist())


def halfspaces(rng, rows, points):
    normals, sample = rng.standard_normal((rows, 3)), rng.standard_normal((3, points))
    return Table(normals @ sample >= 0)


def stumps(rng, points, features):
    """Each threshold on each feature."""
    values = rng.random((points, features)).T
    return Table((values[:, None, :] >= values[:, :, None]).reshape(-1, points))


FRONTIER = [
    (coin_flips, (200, 80), "1/4", None),
    (coin_flips, (2000, 200), "1/4", None),
    (stumps, (300, 10), "1/10", None),
    (halfspaces, (1000, 300), "1/10", None),
    (coin_flips, (100, 50), "1/4", "1/10"),
    (weighted, (100, 50), "1/4", "1/10"),
    (halfspaces, (100, 100), "1/10", "1/10"),
    (stumps, (100, 10), "1/10", "1/10"),
]


def test_the_frontier(tmp_path, capsys):
    path, ratios = tmp_path / "certificate.json", []
    splitting_index(coin_flips(np.random.default_rng(0), 20, 12), "1/4", "1/4")  # compiles
    for family, sizes, epsilon, tau in FRONTIER:
        table = family(np.random.default_rng(SEED), *sizes)
        start = time.perf_counter()
        result = splitting_index(table, epsilon, tau, time_limit=SECONDS)
        searched = time.perf_counter() - start
        path.write_text(json.dumps(result.certificate, separators=(",", ":")))
        start = time.perf_counter()
        found = check_certificate(path)
        checked = time.perf_counter() - start
        assert (found.lower, found.upper) == (result.lower, result.upper)
        ratios.append(float(found.upper / found.lower))
        with capsys.disabled():
            print(
                f"\n{family.__name__}{sizes}, τ = {tau or 0}: {float(found.lower):.4f} to "
                f"{float(found.upper):.4f}, ratio {ratios[-1]:.3f}; search {searched:.1f} s, "
                f"check {checked:.1f} s, {path.stat().st_size / 1e6:.0f} MB",
                end="",
            )
    with capsys.disabled():
        print(
            f"\nupper/lower: {geometric_mean(ratios):.3f} in the mean, {max(ratios):.3f} at worst"
        )
