"""The exact check that every separator that fits the answers is within ε of a centre c.

Let the rows a_i be the points asked, negated where the answer was 0. The version space lies in the
cone C = {w : a_i·w ≥ 0 for all i}. For multipliers Λ_ij ≥ 0, the form q(w) = Σ Λ_ij (a_i·w)(a_j·w)
is at least 0 on C. Let s = `sine(ε)` = sin φ, and let w⊥ be the part of w across c.

1. The form M(w) = s²|w|² − |w⊥|² − q(w) is positive definite. To show it, the certificate gives a
   square matrix T for which TᵀMT has a positive, strictly dominant diagonal. By Gershgorin's
   theorem TᵀMT is then positive definite, so T is invertible and M is positive definite too.
2. So |w⊥| < s|w| for every w ≠ 0 in C, which is thus within the angle φ of c or of −c.
3. There is a row, and a_i·c > 0 for every row. If w in C were near −c, then w⊥ = w + tc with t > 0
   would be in C, and so 0 by step 2. But −tc is not in C. So all of C is within φ of c.
4. Labels are computed in floats. In any order of summation, a dot product of vectors of length near
   1 errs by under η = d·2⁻⁵² times their lengths. So a unit target w has only a_i·w ≥ −η|a_i|. We
   ask that a_i·c > (η/κ)|a_i||c|, where κ = 2⁻¹⁰. Then w + κc/|c| is in C, and by the law of sines
   it makes an angle of at most arcsin(κs) ≤ κφ with w.

So the angle from c to the target is at most (1+κ)φ ≤ πε. Each float is read as the rational that it
is, and all arithmetic is on integers. Nothing is assumed of how the certificate was found.
"""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from splitindex.impl.base.arrays import Counts
from splitindex.impl.classes.sphere.normals import Floats

KAPPA = Fraction(1, 2**10)
UNDER_PI = Fraction(314159, 100000)


class Certificate(NamedTuple):
    support: list[int]  # the rows that have multipliers
    multipliers: Floats  # Λ, on those rows
    basis: Floats  # T


def sine(epsilon: Fraction) -> Fraction:
    """A little under the sine of πε/(1+κ), or of a right angle if that is less."""
    angle = UNDER_PI * min(epsilon, Fraction(1, 2)) / (1 + KAPPA)
    return angle - angle**3 / 6


def is_valid(certificate: Certificate, rows: Floats, centre: Floats, epsilon: Fraction) -> bool:
    support, multipliers, basis = certificate
    if not all(np.isfinite(part).all() for part in (multipliers, basis, rows, centre)):
        return False
    if not len(rows) or (multipliers < 0).any() or basis.shape != (len(centre), len(centre)):
        return False
    a, a_scale = _integers(rows)
    weights, weight_scale = _integers(multipliers)
    (c, _), (t, _) = _integers(centre), _integers(basis)  # their scales change no sign
    if not _is_well_inside(c, a):
        return False

    # TᵀMT = along/|c|² − (1 − s²) lengths − products/scale, times a positive whole number
    slacks = a[support] @ t
    along, lengths, products = np.outer(c @ t, c @ t), t.T @ t, slacks.T @ (weights @ slacks)
    top, bottom = (1 - sine(epsilon) ** 2).as_integer_ratio()
    scale = weight_scale * a_scale**2
    form = scale * (bottom * along - top * (c @ c) * lengths) - bottom * (c @ c) * products
    form = form + form.T
    return bool((2 * form.diagonal() > abs(form).sum(axis=1)).all())


def _is_well_inside(c: Counts, a: Counts) -> bool:
    """Whether a_i·c > (η/κ)|a_i||c| for every row."""
    margin = Fraction(len(c), 2**52) / KAPPA
    least = margin**2 * (c @ c)
    return all(row @ c > 0 and (row @ c) ** 2 > least * (row @ row) for row in a)


def _integers(floats: Floats) -> tuple[Counts, int]:
    """Python's integers, and the power of two that they are to be divided by."""
    ratios = [number.as_integer_ratio() for number in floats.ravel().tolist()]
    scale = max((bottom for _, bottom in ratios), default=1)
    integers = [top * (scale // bottom) for top, bottom in ratios]
    return np.array(integers, dtype=object).reshape(floats.shape), scale
