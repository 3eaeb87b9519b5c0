"""A sampled chance draws only as much as a comparison needs."""

from fractions import Fraction

import pytest

from splitindex.properties.engine.sampling import DOUBLINGS, Sampled
from splitindex.theory.language.enclosure import Undecided


def test_sampling_stops_as_soon_as_it_can_and_never_guesses():
    batches = []
    half = Sampled(lambda trials: batches.append(trials) or trials // 2, 100)
    assert half <= Fraction(9, 10)
    assert len(batches) == 1
    assert half > Fraction(2, 5)
    assert not half >= Fraction(3, 5)
    assert len(batches) == 16
    with pytest.raises(Undecided):
        assert half <= Fraction(1, 2)
    assert len(batches) == 2**DOUBLINGS
