"""The learner for thresholds (section 2.1), on a sample z of m points and with a target h."""

from splitindex.theory.definitions import *
from splitindex.theory.definitions.search import (
    errors_of,
    first_yes,
    last_no,
    learns_by_queries,
    search_length,
    search_query,
)

z, POOL = sample, ceiling(ratio(log(ratio(2, delta)), epsilon))
is_new = define(
    "New",
    [z, j],
    every(i, j, ~equal(position(z(i)), position(z(j)))),
    "no earlier point of z has the position of point j",
)
SEARCH = bind(j, is_new(z, j)), bind(j, position(z(j))), m, bind(j, label(h, z(j)))
labels = define(
    "ThresholdLabels", [z, m, h], search_length(*SEARCH), "the number of labels asked for"
)
query = define(
    "ThresholdQuery",
    [z, m, h, t],
    search_query(*SEARCH, t),
    "the index of the point that query t asks",
)


def halfway(no: Term, yes: Term) -> Term:
    """Whether x is past the middle of these two points. The index m stands for no point."""
    return (no >= m) | ((yes < m) & (2 * position(x) >= position(z(no)) + position(z(yes))))


output = define(
    "ThresholdOutput",
    [z, m, h, x],
    halfway(last_no(*SEARCH), first_yes(*SEARCH)),
    "the output labels x with 1: its threshold is halfway from the last 0 to the first 1, "
    "and it is constant if one of them is missing",
)
error, error_over = errors_of("Threshold", output, POOL)
BY_QUERIES = learns_by_queries(z, m, labels(z, m), query(z, m), output(z, m))
