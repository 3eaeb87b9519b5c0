"""The cone's certificate, on wedges of the plane, where the best one is known."""

from fractions import Fraction
from math import asin, cos, pi, sin

import numpy as np

from splitindex.impl.classes.sphere.certificate import Certificate, is_valid
from splitindex.properties.models.agreement import agree, compared
from splitindex.theory.language.evaluation import Values

CERTIFIED = agree("verdicts_on_wedges", "verdicts_on_bad_certificates")


def _wedge(half_angle: float, tilt: float) -> tuple[np.ndarray, np.ndarray]:
    """Its two rows, and its centre. With Λ = 1 on their product, M is (s² − sin²φ)|w|²."""
    angles = [tilt + side * (pi / 2 - half_angle) for side in (1, -1)]
    rows = np.array([[cos(angle), sin(angle)] for angle in angles])
    return rows, 3 * np.array([cos(tilt), sin(tilt)])


def certificate_values(epsilon: Fraction) -> Values:
    """A wedge is certified just if sin φ < s, for the s of the argument. A millionth decides."""
    angle = 3.14159 * min(float(epsilon), 1 / 2) / (1 + 2**-10)
    widest = asin(angle - angle**3 / 6)
    best = Certificate([0, 1], np.array([[0, 0.75], [0.25, 0]]), np.array([[2, 0.25], [0.5, -1.5]]))
    verdicts = [
        is_valid(best, *_wedge(share * widest, tilt), epsilon)
        for tilt in (0, 1, 4)
        for share in (1 - 1e-6, 1 + 1e-6)
    ]
    rows, centre = _wedge(widest / 2, 1)
    on_the_rim = np.vstack([rows, [-centre[1], centre[0]] + 2.0**-43 * centre])
    inside = np.vstack([rows, [-centre[1], centre[0]] + 2.0**-39 * centre])
    others = [
        (best, inside, centre),
        (best, on_the_rim, centre),
        (best, rows, -centre),
        (best, rows, centre * np.nan),
        (best._replace(multipliers=np.array([[0, 1.25], [-0.25, 0]])), rows, centre),
        (best._replace(basis=np.array([[1.0, 1.0], [1.0, 1.0]])), rows, centre),
        (best._replace(basis=np.array([[1.0], [0.0]])), rows, centre),
    ]
    return compared(
        verdicts_on_wedges=(verdicts, [True, False] * 3),
        verdicts_on_bad_certificates=(
            [is_valid(*other, epsilon) for other in others],
            [True] + [False] * 6,
        ),
    )
