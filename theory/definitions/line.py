"""Thresholds and intervals (sections 3.1 and 3.2).

A point has a position on the line. P is any distribution, with or without atoms.
"""

from splitindex.theory.definitions.splitting import *
from splitindex.theory.language import *

position = variable("position", POINT, REAL)
threshold_of = variable("w", HYPOTHESIS, REAL)
low, high = variable("low", HYPOTHESIS, REAL), variable("high", HYPOTHESIS, REAL)

thresholds = define(
    "Thresholds",
    [h],
    forall(x, equal(label(h, x), position(x) >= threshold_of(h))),
    "h is 1 just where the position is at least w(h)",
)
intervals = define(
    "Intervals",
    [h],
    forall(x, equal(label(h, x), (low(h) <= position(x)) & (position(x) <= high(h)))),
    "h is 1 just where the position is from low(h) to high(h)",
)
_level, _t = variable("p", REAL), variable("t", REAL)
atomless = define(
    "Atomless",
    [],
    forall(
        _level,
        given(
            [_level > 0, _level < 1], exists(_t, equal(probability(x, position(x) < _t), _level))
        ),
    ),
    "no position has mass: each level between 0 and 1 is the mass of a half-line",
)
key = variable("key", POINT, REAL)
_IS_QUANTILE = (probability(x, key(x) < _t) <= _level) & (_level <= probability(x, key(x) <= _t))
# Every distribution has this. It must be said, as the logic's means are only finitely additive.
quantiles = define(
    "Quantiles",
    [key],
    forall(_level, given([_level > 0, _level < 1], exists(_t, _IS_QUANTILE))),
    "the key of a random point has a quantile at each level between 0 and 1",
)

_a, _b = variable("a", REAL), variable("b", REAL)
# Claims that something exists need the whole class. The others hold for any part of it.
ALL_THRESHOLDS = define(
    "AllThresholdsExist",
    [],
    forall(_a, exists(h, thresholds(h) & equal(threshold_of(h), _a))),
    "there is a threshold at every position",
)
ALL_INTERVALS = define(
    "AllIntervalsExist",
    [],
    forall([_a, _b], exists(h, intervals(h) & equal(low(h), _a) & equal(high(h), _b))),
    "there is an interval with any two ends",
)
