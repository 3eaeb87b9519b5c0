"""The warm-up for intervals (section 3.2), after the labels of the first m points of a sample z.

It treats the two ends of the target h alike. The key is the position for the left end, and minus
the position for the right one.
"""

from splitindex.theory.definitions import *
from splitindex.theory.definitions.search import backwards, first, learns_by_queries

z = sample
KEYS = position, backwards(position)

saw_positive = define(
    "SawPositive", [z, m, h], some(j, m, label(h, z(j))), "one of the first m points has label 1"
)
reached = define(
    "Reached",
    [key, z, m, h, x],
    some(j, m, label(h, z(j)) & (key(z(j)) <= key(x))),
    "one of the first m points has label 1, and a key no greater than that of x",
)
excluded = define(
    "Excluded",
    [key, z, m, h, x],
    some(j, m, ~reached(key, z, m, h, z(j)) & (key(x) <= key(z(j)))),
    "by the key, x comes no later than one of the first m points that is before all with label 1",
)
SPANNED = all_of(*(reached(order, z, m, h, x) for order in KEYS))
IN_DOUBT = ~any_of(SPANNED, *(excluded(order, z, m, h, x) for order in KEYS))
inner = define(
    "Inner", [z, m, h], probability(x, SPANNED), "the mass that the points with label 1 span"
)
doubt = define(
    "Doubt",
    [z, m, h],
    probability(x, IN_DOUBT),
    "the mass between that span and the nearest points with label 0",
)
stops = define(
    "Stops",
    [z, m, h],
    if_else(
        saw_positive(z, m, h),
        doubt(z, m, h) <= greatest(inner(z, m, h) / 4, epsilon),
        m >= ceiling(ratio(log(ratio(1, delta)), epsilon)),
    ),
    "the warm-up's test for stopping is met after m labels",
)
labels = define(
    "WarmUpLabels",
    [z, m, h],
    first(bind(k, stops(z, k, h)), m),
    "the number of labels that the warm-up asks for, in the order drawn, if it may ask for m",
)
query = define("WarmUpQuery", [z, m, h, t], t, "the index of the point that query t asks")

SHORT = bind(j, ~reached(key, z, m, h, z(j)))
PAST_HALFWAY = bind(i, every(j, m, SHORT(j) >> (key(z(i)) + key(z(j)) <= 2 * key(x))))
past_end = define(
    "PastEnd",
    [key, z, m, h, x],
    if_else(
        some(j, m, SHORT(j)),
        some(i, m, label(h, z(i)) & PAST_HALFWAY(i)),
        reached(key, z, m, h, x),
    ),
    "by the key, x is at least halfway to the first 1 from the 0 before it, "
    "or has reached that 1 if no 0 is before it",
)
output = define(
    "WarmUpOutput",
    [z, m, h, x],
    all_of(*(past_end(order, z, labels(z, m, h), h, x) for order in KEYS)),
    "the output labels x with 1",
)

within = define(
    "Within",
    [z, m, h, radius],
    forall(g, version_space(intervals, h, m, z, g) >> (distance(h, g) <= radius)),
    "each interval that agrees with h on the first m points is within r of h",
)
radius_over = define(
    "ChanceRadiusOver",
    [m, h, radius],
    probability(omega, ~within(draw(omega), m, h, radius)),
    "the chance that m random labels leave an interval further than r from h",
)
labels_over = define(
    "ChanceLabelsOver",
    [h, k],
    probability(omega, labels(draw(omega), k + 1, h) > k),
    "the chance that the warm-up asks for over k labels",
)
BY_QUERIES = learns_by_queries(z, m, labels(z, m), query(z, m), output(z, m))
