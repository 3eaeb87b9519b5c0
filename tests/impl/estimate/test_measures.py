"""A class's measures are bounded by its own members and points."""

from fractions import Fraction

import numpy as np
import pytest

from examples.rectangles import Rectangles
from splitindex import InputError, Intervals, disagreement_region, measure
from tests.properties.kit.classes import Full, Near


def test_rectangles_shatter_four_points_and_hold_a_large_star():
    space = Rectangles()
    found = measure(space)
    assert (found.vc_dimension.lower, found.vc_dimension.upper) == (4, 4)
    assert len(np.unique(space.predict(*found.vc_dimension.witness), axis=0)) == 16
    centre, *leaves = space.predict(*found.star_number.witness)
    assert np.array_equal(leaves != centre, np.eye(found.star_number.lower))
    assert (found.star_number.lower > 50, found.star_number.upper) == (True, None)


@pytest.mark.parametrize("space", [Near(), Full()])
def test_thresholds_come_near_their_true_values_from_below(space):
    found = measure(space, "1/8")
    assert (found.vc_dimension.lower, found.star_number.lower) == (1, 2)
    centre, *others = members = found.disagreement_coefficient.witness.hypotheses
    assert all(Full().distance(centre, other) <= Fraction(1, 8) for other in others)
    assert (
        1.7 < found.disagreement_coefficient.lower <= 8 * disagreement_region(Full(), members).mass
    )


def test_a_declared_dimension_that_is_too_small_is_refused():
    space = Intervals()
    space.vc_dimension = 1
    with pytest.raises(InputError, match="shatters 2 points"):
        measure(space)


def test_with_no_time_nothing_is_claimed():
    found = measure(Near(), "1/8", time_limit=0)
    assert (found.stopped, found.vc_dimension.lower, found.vc_dimension.upper) == (True, 0, None)
