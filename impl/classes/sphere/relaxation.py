"""The search, in floats, for the multipliers that `certificate` checks.

On the plane that touches the sphere at the centre, a member is v = (1, y), and its angle from the
centre has tangent |y|. The greatest |y|² is hard to find. Its semidefinite relaxation puts any
X ⪰ 0 in place of vvᵀ, and keeps the product of each pair of constraints. The multipliers are the
solution of its dual.
"""

from math import atan, inf, pi, sqrt
from typing import NamedTuple

import numpy as np

from splitindex.impl.classes.sphere.certificate import Certificate
from splitindex.impl.classes.sphere.normals import Floats

ITERATIONS = 150
STEP = 2.0  # the inverse of ADMM's penalty
OVER_RELAXATION = 1.6


class Bound(NamedTuple):
    angle: float  # about the least that these multipliers show, and a right angle if they show none
    certificate: Certificate | None  # if that is under the angle wanted


def bound_angle(rows: Floats, support: list[int], centre: Floats, sine: float) -> Bound:
    """Try to put the cone of the supporting rows within arcsin(sine) of a unit vector inside it."""
    dimension, tangent = len(centre), sine / sqrt(1 - sine**2)
    # In this frame the bound wanted is |y| < 1, and the numbers are near 1 however small ε is.
    frame = np.column_stack([centre, tangent * np.linalg.svd(centre[None])[2][1:].T])
    slacks = rows[support] @ centre
    scaled = rows[support] @ frame / slacks[:, None]
    if np.linalg.matrix_rank(scaled) < dimension:
        return Bound(pi / 2, None)
    multipliers = _multipliers(scaled) if dimension > 1 else np.zeros((len(scaled),) * 2)
    products = scaled.T @ multipliers @ scaled
    reach, factor = _reach(products)
    if reach >= 1:
        return Bound(atan(tangent * reach), None)
    form = np.diag([1.0] + [-1.0] * (dimension - 1)) - factor * products
    values, vectors = np.linalg.eigh(form)
    multipliers *= factor * sine**2 / np.outer(slacks, slacks)
    basis = frame @ vectors / np.sqrt(abs(values))
    return Bound(atan(tangent * reach), Certificate(support, multipliers, basis))


def _multipliers(rows: Floats) -> Floats:
    """Λ for: maximise tr X − X₀₀, given X₀₀ = 1, X ⪰ 0 and RXRᵀ ≥ 0, where R is the rows.

    This is ADMM, in a basis that makes R's columns orthonormal, so that no step solves a system.
    `pairs` and `square` stand for RXRᵀ and X. Their negative parts are the dual variables.
    """
    columns, triangle = np.linalg.qr(rows)
    back = np.linalg.inv(triangle)
    corner, objective = np.outer(back[0], back[0]), back[1:].T @ back[1:]
    corner /= np.linalg.norm(corner)
    objective /= np.linalg.norm(objective)
    pairs, square = np.zeros((len(rows), len(rows))), np.zeros(triangle.shape)
    for _ in range(ITERATIONS):
        values, vectors = np.linalg.eigh(square)
        positive = (vectors * values.clip(min=0)) @ vectors.T
        x = (columns.T @ abs(pairs) @ columns + 2 * positive - square + STEP * objective) / 2
        x += corner * (1 - np.vdot(corner, x))
        pairs += OVER_RELAXATION * (columns @ x @ columns.T - pairs.clip(min=0))
        square += OVER_RELAXATION * (x - positive)
    return np.asarray((-(pairs + pairs.T)).clip(min=0))


def _reach(products: Floats) -> tuple[float, float]:
    """An r and a μ with |y|² + μ q(1, y) ≤ r² for all y, where q is this form: the S-lemma."""
    if len(products) == 1:  # there is no y
        return 0, 0
    curvatures, axes = np.linalg.eigh(-products[1:, 1:])
    if curvatures[0] <= 0:
        return inf, 0
    factors = (1 + np.geomspace(1e-4, 10, 100)) / curvatures[0]
    slopes = np.outer(factors, products[0, 1:] @ axes)
    peaks = factors * products[0, 0] + (slopes**2 / (np.outer(factors, curvatures) - 1)).sum(axis=1)
    return sqrt(peaks.min()), factors[peaks.argmin()]
