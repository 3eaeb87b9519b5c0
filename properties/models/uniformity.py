"""That the sphere's draws are uniform, and its distance an angle, on normals at known angles."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, product
from math import cos, pi, sin

import numpy as np

from splitindex.impl.classes.sphere.hypotheses import Sphere
from splitindex.properties.models.agreement import AS_OFTEN, agree, compared, observed
from splitindex.properties.models.crowds import distances_among, rational
from splitindex.theory.language.evaluation import Values

UNIFORMITY = {**agree("labels", "distances", "bounds", "other_angles", "lengths"), **AS_OFTEN}

_DRAWS, _ROTATIONS = 60_000, 3
_ANGLE_OF_SQUARED_COSINE = {
    Fraction(1): Fraction(0),
    Fraction(1, 2): Fraction(1, 4),
    Fraction(1, 4): Fraction(1, 3),
    Fraction(0): Fraction(1, 2),
}


def rational_normals(dimension: int) -> list[tuple[int, ...]]:
    """Normals of different lengths, whose angles are all rational multiples of π."""
    heads = [(1, 0, 0), (-3, 0, 0), (2, 2, 0), (0, 1, 1), (0, -1, 1), (-(2**600), 0, 2**600)]
    return [(a, b, *[0] * (dimension - 3), c) for a, b, c in heads]


def _dot(first: Sequence[int], second: Sequence[int]) -> int:
    return sum(a * b for a, b in zip(first, second, strict=True))


def _angle(first: Sequence[int], second: Sequence[int]) -> Fraction:
    """The angle over π."""
    inner = _dot(first, second)
    acute = _ANGLE_OF_SQUARED_COSINE[Fraction(inner**2, _dot(first, first) * _dot(second, second))]
    return acute if inner >= 0 else 1 - acute


def uniformity_values(dimension: int, rng: np.random.Generator) -> Values:
    """Each cone has the mass that its angle gives, as it stands and after random rotations.

    A cone here is a half space, or a wedge between two. Wedges of 1/16 of a turn, beside the axes,
    tell the sphere from a cube.
    """
    space, normals = Sphere(dimension), rational_normals(dimension)
    points = space.draw_points(rng, _DRAWS)
    fan = np.zeros((8, dimension))
    fan[:, 0], fan[:, -1] = np.cos(np.arange(8) * np.pi / 8), np.sin(np.arange(8) * np.pi / 8)
    turns = [np.linalg.qr(rng.standard_normal((dimension, dimension))).Q for _ in range(_ROTATIONS)]
    chances, hits = [], []
    for turn in [np.eye(dimension), *turns]:
        labels = space.predict((fan @ turn).tolist(), points)
        for one, other in combinations(range(len(fan)), 2):
            if other == one + 1 or not one:
                chances.append(Fraction(other - one, 16))
                hits.append(np.sum(labels[one] & ~labels[other]))
        chances += [Fraction(1, 2)] * len(fan)
        hits += labels.sum(axis=1).tolist()

    corners = [(a, b, *[0] * (dimension - 3), c) for a, b, c in product([-1, 0, 1], repeat=3)]
    pairs = list(combinations(normals, 2))
    bounds = [space.distance_bounds(*pair) for pair in pairs]
    # Rounded normals have irrational angles, and the last is at a twelfth of a turn.
    shares = [Fraction(k, 7) for k in range(1, 7)]
    others = [(cos(pi * share), *[0] * (dimension - 2), sin(pi * share)) for share in shares]
    tilted = [(normals[0], w) for w in others] + [(normals[2], (2, 1, *[0] * (dimension - 3), 1))]
    found = [(space.distance(*pair), *space.distance_bounds(*pair)) for pair in tilted]
    results = compared(
        other_angles=(
            [{rational(space, value) for value in values} for values in found],
            [{share} for share in [*shares, Fraction(1, 6)]],
        ),
        labels=(
            [space.label(w, np.array(corners)).tolist() for w in normals],
            [[_dot(w, x) >= 0 for x in corners] for w in normals],
        ),
        distances=(
            distances_among(space, normals),
            [[_angle(v, w) for w in normals] for v in normals],
        ),
        bounds=(
            [
                min(max(low, _angle(*pair)), high)
                for pair, (low, high) in zip(pairs, bounds, strict=True)
            ],
            [_angle(*pair) for pair in pairs],
        ),
        lengths=(set(np.linalg.norm(points, axis=1).astype(np.float32).tolist()), {1}),
    )
    return {**results, **observed(chances, hits, _DRAWS)}
