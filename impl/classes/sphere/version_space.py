"""The version spaces of homogeneous separators: a cone in floats, and in the plane an arc."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from splitindex.impl.base.arrays import Labels, Points
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.logarithms import ceil_ln
from splitindex.impl.classes.circle.directions import ANY, facing, meet
from splitindex.impl.classes.sphere.normals import Floats
from splitindex.impl.core.version_space import VersionSpace, vc_sample_size

ROUNDING = 1e-13  # a point this near the cone of the answers counts as inside it
NEWTON_STEPS = 200
MOST_DIMENSIONS = 16  # beyond it the prefilter clears few points, and a run takes minutes


class ConeVersions(VersionSpace[tuple[float, ...]]):
    """The normals w with a·w ≥ 0 for each row a of `signed`: a point, negated if it is negative.

    By Farkas's lemma they all agree on x when x or −x is a non-negative mixture of the rows.
    """

    def __init__(self, dimension: int) -> None:
        self.width = dimension
        self.signed: Floats = np.empty((0, dimension))
        self._normal: Floats | None = np.eye(1, dimension)[0]

    def sample_size(self, epsilon: Fraction, delta: Fraction) -> int:
        return vc_sample_size(self.width, epsilon, delta)

    def add(self, point: Floats, answer: bool) -> None:
        self.add_all(np.array([point]), np.array([answer]))

    def add_all(self, points: Points, answers: Labels) -> None:
        self.signed = np.vstack([self.signed, np.where(answers[:, None], points, -points)])
        self._normal = None

    @property
    def normal(self) -> Floats:
        """The normal of greatest margin: towards the nearest point of the rows' convex hull."""
        if self._normal is None:
            lifted = np.vstack([self.signed.T, np.ones(len(self.signed))])
            mixture, _ = _nnls(lifted, np.eye(len(lifted))[-1])
            support = self.signed[mixture > 0]
            # That point is tiny, and rounding swamps its direction. Equal margins recover it.
            normal = np.linalg.lstsq(support, np.ones(len(support)))[0]
            self._normal = normal / np.linalg.norm(normal) if normal.any() else support[0]
        return self._normal

    def is_uncertain(self, point: Floats) -> bool:
        if not len(self.signed):
            return True
        positive = np.asarray(point) * (1 if point @ self.normal >= 0 else -1)
        return bool(_nnls(self.signed.T, positive)[1] > ROUNDING)

    def uncertain(self, points: Points) -> Iterator[int]:
        if self.width > MOST_DIMENSIONS:
            raise InputError(f"CAL runs on the sphere up to dimension {MOST_DIMENSIONS}")
        return (
            int(i) for i in np.flatnonzero(~self._clear(points)) if self.is_uncertain(points[i])
        )

    def _clear(self, points: Points) -> Labels:
        """Most of the certain points, at once.

        Scale the n rows to B, with Bc = 1 for a member c. Each member has |Bw|₂ ≤ |Bw|₁ = 1·Bw,
        which is a round cone. It misses the plane of x if (x·c)² > (n−1) xᵀ(BᵀB)⁻¹x. Any c will
        do, but the cone is narrow only near the analytic centre, so Newton's method moves there.
        """
        count, centre = len(self.signed), self.normal
        if count < self.width or np.linalg.matrix_rank(self.signed) < self.width:
            return np.zeros(len(points), bool)
        for _ in range(NEWTON_STEPS):
            scaled = self.signed / (self.signed @ centre)[:, None]
            slope = scaled.sum(axis=0) - count * centre
            step = np.linalg.solve(scaled.T @ scaled + count * np.eye(self.width), slope)
            if slope @ step < 0.01:
                break
            centre = centre + step / (1 + np.sqrt(slope @ step))
        factor = np.linalg.qr(self.signed / (self.signed @ centre)[:, None], mode="r")
        spread = np.square(points @ np.linalg.inv(factor)).sum(axis=1)
        return np.asarray(np.square(points @ centre) > (count - 0.99) * spread)

    def member(self) -> tuple[float, ...]:
        return tuple(self.normal.tolist())


def _nnls(matrix: Floats, target: Floats) -> tuple[Floats, float]:
    from scipy.optimize import nnls  # slow to load

    return nnls(matrix, target)


class SemicircleVersions(VersionSpace[Fraction]):
    """The directions of the half circles that are left."""

    def __init__(self) -> None:
        self.directions = ANY
        self.answered: set[float] = set()  # rounding may leave them both answers

    def sample_size(self, epsilon: Fraction, delta: Fraction) -> int:
        """⌈ln(2/δ)/ε⌉ draws tell the target from its turns by ε/2, one each way."""
        return ceil_ln(2 / delta, epsilon)

    def add(self, point: float, answer: bool) -> None:
        self.answered.add(point)
        low, high = meet(self.directions, facing(point, answer))
        if low < high:
            self.directions = low, high

    def is_uncertain(self, point: float) -> bool:
        low, high = self.directions
        return 0 < (point + 0.25 - low) % 0.5 < high - low and point not in self.answered

    def member(self) -> Fraction:
        return Fraction(sum(self.directions) / 2) % 1
