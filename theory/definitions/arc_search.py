"""The learner for arcs (section 2.1), on a sample z of m points and with a target h.

It asks the points in the order drawn until both labels have shown. Then it searches the way up
from the first 0 to the first 1, and then the way on from that 1 to that 0.
"""

from splitindex.theory.definitions import *
from splitindex.theory.definitions.search import (
    errors_of,
    first,
    first_yes,
    last_no,
    learns_by_queries,
    search_length,
    search_query,
)

z, origin, end = sample, variable("a", INT), variable("e", INT)
POOL = ceiling(ratio(2, epsilon) * log(ratio(4, delta)))
ANGLE = bind(x, turn(position(x) - arc_start(h)))

ahead = define(
    "Ahead", [y, x], turn(position(x) - position(y)), "the angle from the point y up to x"
)
WAY = origin, end, answer
"""From the index a to the index e, whose label is b."""


def search_by(far: Term) -> tuple[Term, Term, Term, Term]:
    """The search on that way, if point j is far(j) past its start."""
    inside = bind(j, (far(j) > 0) & (far(j) < far(end)))
    return inside, far, m, bind(j, equal(label(h, z(j)), answer))


def halfway(far: Term) -> Term:
    """Between the points where the search ends. The ends of the way stand in for missing ones."""
    no, yes = last_no(*search_by(far)), first_yes(*search_by(far))
    return (if_else(no < m, far(no), 0) + if_else(yes < m, far(yes), far(end))) / 2


FAR = bind(j, ahead(z(origin), z(j)))
SEARCH = search_by(FAR)
way_labels = define(
    "WayLabels",
    [z, m, h, *WAY],
    search_length(*SEARCH),
    "the number of labels of a search for the first label b, on the way from point a up to point e",
)
way_query = define(
    "WayQuery",
    [z, m, h, *WAY, t],
    search_query(*SEARCH, t),
    "the index that query t of that search asks about",
)
mark = define(
    "Mark",
    [z, m, h, *WAY],
    halfway(FAR),
    "the angle from point a up to the middle of the two points between which that search ends",
)

first_with = define(
    "FirstWith",
    [z, m, h, answer],
    first(bind(j, equal(label(h, z(j)), answer)), m),
    "the index of the first point with the label b, or m if there is none",
)
ONE, ZERO = first_with(z, m, h, TRUE), first_with(z, m, h, FALSE)
RISE, FALL = (ZERO, ONE, TRUE), (ONE, ZERO, FALSE)
BOTH_SHOW = (m > ONE) & (m > ZERO)
first_labels = define(
    "FirstLabels",
    [z, m, h],
    if_else(BOTH_SHOW, if_else(ONE < ZERO, ZERO, ONE) + 1, m),
    "the number of labels asked until both have shown, or the points have run out",
)
search_labels = define(
    "SearchLabels",
    [z, m, h],
    if_else(BOTH_SHOW, way_labels(z, m, h, *RISE) + way_labels(z, m, h, *FALL), 0),
    "the number of labels of the two binary searches",
)
labels = define(
    "ArcLabels",
    [z, m, h],
    first_labels(z, m, h) + search_labels(z, m, h),
    "the number of labels asked for",
)
INTO_RISE = t - first_labels(z, m, h)
INTO_FALL = INTO_RISE - way_labels(z, m, h, *RISE)
query = define(
    "ArcQuery",
    [z, m, h, t],
    if_else(
        INTO_RISE < 0,
        t,
        if_else(
            INTO_FALL < 0,
            way_query(z, m, h, *RISE, INTO_RISE),
            way_query(z, m, h, *FALL, INTO_FALL),
        ),
    ),
    "the index of the point that query t asks",
)


def marked(angle: Term, zero: Term, one: Term, rise: Term, fall: Term) -> Term:
    """Whether x is in the arc from `rise` past point `zero` to `fall` past point `one`."""
    past_zero = angle(z(zero), x)
    return if_else(past_zero < angle(z(zero), z(one)), past_zero >= rise, angle(z(one), x) < fall)


MARKS = mark(z, m, h, *RISE), mark(z, m, h, *FALL)
output = define(
    "ArcOutput",
    [z, m, h, x],
    if_else(BOTH_SHOW, marked(ahead, ZERO, ONE, *MARKS), m > ONE),
    "the output labels x with 1: it is the arc between the two marks, "
    "or a constant if only one label has shown",
)
error, error_over = errors_of("Arc", output, POOL)
first_labels_over = define(
    "ChanceFirstLabelsOver",
    [h, radius],
    probability(omega, first_labels(draw(omega), POOL, h) > radius),
    "the chance that FirstLabels is over r",
)
BY_QUERIES = learns_by_queries(z, m, labels(z, m), query(z, m), output(z, m))
