"""The version space of separators as a cone of normals: its centre, its chords, and its size."""

from fractions import Fraction
from math import asin, inf, pi, sqrt

import numpy as np

from splitindex.impl.base.arrays import Labels, Points, Positions
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import brief
from splitindex.impl.classes.sphere.certificate import is_valid, sine
from splitindex.impl.classes.sphere.normals import Floats, Normal, sides, unit
from splitindex.impl.classes.sphere.relaxation import bound_angle
from splitindex.impl.classes.sphere.version_space import ConeVersions
from splitindex.impl.core.convex import Chords, ConvexVersions

MOST_DIMENSIONS = 200  # the time grows with nearly the fourth power
LEAST_EPSILON = Fraction(1, 10**7)  # for each dimension: a run draws some d/ε points at least
CHORDS, EDGES = 128, 1024
NEWTON_STEPS = 100
SUPPORT = 4  # rows for each dimension that may have multipliers; more hardly tighten the bound


class Cone(ConvexVersions[Normal]):
    """The normals w with a·w ≥ 0 for each of the rows a: a point, negated if it is negative.

    The centre maximises Σ τ_i ln(a_i·w) − |w|²/2. With each weight τ_i the root of its row's
    leverage, old answers count for little, and the centre is near the centre of mass. The inverse
    of the Hessian there is FFᵀ, so the frame F has about the shape of the cone.
    """

    def __init__(self, dimension: int, epsilon: Fraction) -> None:
        if dimension > MOST_DIMENSIONS:
            raise InputError(f"this learner runs on the sphere up to dimension {MOST_DIMENSIONS}")
        if epsilon < (least := dimension * LEAST_EPSILON):
            raise InputError(
                f"epsilon = {brief(epsilon)} needs too many draws; "
                f"in dimension {dimension} the least is {float(least):g}"
            )
        self.dimension, self.epsilon = dimension, epsilon
        self.rows: Floats = np.empty((0, dimension))
        self._weights: Floats = np.empty(0)
        self._centre: Floats = np.eye(dimension)[0]
        self._frame: Floats = np.eye(dimension)
        self._hopeful_spread = inf

    def resume_with(self, points: Points, answers: Labels) -> bool:
        if not len(answers):
            return True
        versions = ConeVersions(self.dimension)
        versions.add_all(points, answers)
        if not (versions.signed @ versions.normal > 0).all():
            return False
        self.rows, self._weights = versions.signed, np.ones(len(answers))
        self._recentre(versions.normal)
        return True

    def chords(self, coins: np.random.Generator) -> Chords:
        """Go both ways from the centre, in random directions, until just short of a wall."""
        directions = coins.standard_normal((CHORDS, self.dimension)) @ self._frame.T
        directions = np.vstack([directions, -directions])
        shortfalls = -(directions @ self.rows.T) / (self.rows @ self._centre)
        shares = shortfalls.max(axis=1, initial=0) + 0.05
        ends = unit(directions + np.outer(shares, self._centre))

        offsets = ends - ends[0]  # or rounding would swamp the lengths in a narrow cone
        products = offsets @ offsets.T
        first, second = np.triu_indices(len(ends), 1)
        squares = products[first, first] + products[second, second] - 2 * products[first, second]
        longest = np.argpartition(squares, -EDGES)[-EDGES:]
        angle = 2 * asin(min(1, sqrt(squares[longest].min()) / 2))
        return Chords(ends, np.array([first[longest], second[longest]]), Fraction(angle / pi))

    def predict(self, ends: Floats, points: Points) -> Labels:
        return sides(ends, points)

    def most_doubtful(self, points: Points, count: int) -> Positions:
        return np.argsort(abs(points @ self._centre))[:count]

    def add(self, point: Floats, answer: bool, survivors: Floats) -> None:
        self.rows = np.vstack([self.rows, point if answer else -point])
        self._weights = np.append(self._weights, 1)
        self._recentre(survivors.mean(axis=0))

    def _recentre(self, inside: Floats) -> None:
        """Newton's method, with steps so damped that the centre stays inside."""
        centre = inside
        for _ in range(NEWTON_STEPS):
            centre = unit(centre) * sqrt(self._weights.sum())  # the best length for a direction
            scaled = self.rows / (self.rows @ centre)[:, None]
            root = np.vstack([scaled * np.sqrt(self._weights)[:, None], np.eye(self.dimension)])
            self._frame = np.linalg.inv(np.linalg.qr(root, mode="r"))
            slope = (self._weights @ scaled - centre) @ self._frame
            step = self._frame @ slope
            centre = centre + step / (1 + max(0, -(scaled @ step).min()))
            self._weights = np.linalg.norm(scaled @ self._frame, axis=1)
            if slope @ slope < 0.01:
                break
        self._centre = centre

    def centre(self) -> Normal:
        return tuple(unit(self._centre).tolist())

    def certify(self) -> bool:
        """A search is dear, so after a failure the next waits until the cone has shrunk enough."""
        centre, wanted = np.array(self.centre()), float(sine(self.epsilon))
        across = self._frame - np.outer(centre, centre @ self._frame)
        spread = float(np.linalg.norm(across) / np.linalg.norm(self._centre))
        if spread > min(wanted, self._hopeful_spread):
            return False
        support = np.argsort(-self._weights)[: SUPPORT * self.dimension].tolist()
        angle, certificate = bound_angle(self.rows, support, centre, wanted)
        # Less than the whole gap, as the bound and the spread do not fall quite in step.
        self._hopeful_spread = spread * (asin(wanted) / max(angle, asin(wanted))) ** 0.7
        return certificate is not None and is_valid(certificate, self.rows, centre, self.epsilon)
