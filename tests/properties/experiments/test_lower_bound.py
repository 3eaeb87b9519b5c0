"""The lower end of a class's index comes from a claim whose premises hold, and from no other."""

from fractions import Fraction

import pytest

from splitindex import Circle, Intervals, LiftedCircle, LineDistribution, Sphere, Thresholds
from splitindex.impl.estimate.result import ask
from splitindex.properties.experiments.lower_bound import proved_lower_bound

LEMMA_1 = "7/1023", "lemma-1-sharp"  # (ε − τ)/(1 − τ)
WITH_ATOM = Intervals(LineDistribution([(0, 1, 9)], {"1/2": 1}))


class Altered(Thresholds):
    """A subclass may label as it likes."""


@pytest.mark.parametrize(
    ("space", "centre", "changes", "expected"),
    [
        (Thresholds(), None, {}, ("1/2", "thresholds")),
        (Thresholds(), "0.5", {"radius": 1, "tau": "1/128"}, ("1/2", "thresholds")),
        (Thresholds(), None, {"tau": "1/127"}, ("0", None)),
        (Thresholds(), None, {"tau": 1}, ("0", None)),
        (Altered(), None, {}, LEMMA_1),
        (Intervals(), "1/4,3/4", {}, ("2/11", "intervals-best")),
        (Intervals(), "1/4,3/4", {"tau": None}, ("1/5", "intervals-sharp")),
        (Intervals(), "1/4,3/4", {"radius": "1/31"}, LEMMA_1),
        (Intervals(), "0,1/32", {}, LEMMA_1),
        (Intervals(), None, {}, LEMMA_1),
        (Intervals(), None, {"tau": None}, ("1/128", "lemma-1")),
        (WITH_ATOM, "1/4,3/4", {}, ("1/32", "intervals")),
        (WITH_ATOM, "1/4,3/4", {"tau": "1/512"}, ("3/511", "lemma-1-sharp")),
        (Circle(), "0,1/2", {}, ("1/32", "circle-splitting")),
        (Circle(), "0,31/32", {}, LEMMA_1),
        (LiftedCircle(), "0,1/2", {}, LEMMA_1),
        (Sphere(2), "0", {}, ("1/2", "theorem-5-plane")),
        (Sphere(3), "0,0,1", {}, ("1/8", "theorem-5-sharp")),
        (Sphere(3), "0,0,1", {"epsilon": "1/64"}, ("5/341", "lemma-1-sharp")),
    ],
)
def test_the_best_claim_that_applies_is_named(space, centre, changes, expected):
    given = {"epsilon": "1/128", "tau": "1/1024", "radius": centre and "1/32", **changes}
    rho, claim = expected
    assert proved_lower_bound(ask(space, centre=centre, **given)) == (Fraction(rho), claim)
