"""Confidence bounds miss no more often than they say."""

import pytest
from scipy.stats import binom

from splitindex.impl.sampling.confidence import ERROR_RATE, clopper_pearson


@pytest.mark.parametrize(("hits", "trials"), [(0, 50), (7, 400), (5000, 10**6), (30, 30)])
def test_confidence_bounds_keep_their_error_rate(hits, trials):
    low, high = clopper_pearson(hits, trials)
    assert hits == 0 or binom.sf(hits - 1, trials, float(low)) <= ERROR_RATE / 2
    assert hits == trials or binom.cdf(hits, trials, float(high)) <= ERROR_RATE / 2
    assert high - low < 8 / trials**0.5
