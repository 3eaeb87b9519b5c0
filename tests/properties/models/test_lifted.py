"""The premises on the lifted circle that properties bind by name hold of `LiftedCircle`."""

from fractions import Fraction
from itertools import product

import pytest

from splitindex import Plane
from splitindex.properties.models.lifted import lifted_values
from splitindex.theory import definitions as the
from splitindex.theory.language.evaluation import evaluate

TAU, EIGHTHS = Fraction(1, 7), [Fraction(step, 8) for step in range(9)]
PLANES = tuple(Plane(direction, cap) for direction, cap in product(EIGHTHS[:-1], EIGHTHS))


@pytest.mark.parametrize("trace", [TAU, 1 - TAU, 0])
def test_arcs_have_the_masses_of_their_own_trace_alone(trace):
    values = {**lifted_values(TAU, PLANES), the.REAL: [-EIGHTHS[3], *EIGHTHS, 1 + EIGHTHS[3]]}
    del values[the.lifted_circle]
    assert evaluate(the.lifted_circle(trace), values) == (trace == TAU)


def test_a_plane_is_tilted_by_its_own_direction_and_cap_alone():
    tilted = lifted_values(TAU, PLANES)[the.tilted]
    for plane, other in product(PLANES, PLANES[::5]):
        assert tilted(plane, other.direction, other.cap) == (plane == other)
