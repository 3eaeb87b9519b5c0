"""The learner for the lifted circle (section 2.1), on a sample z of m points and with a target h.

Each circle is cut into J cells. Their numbers go on round the circle, so cell c + J is cell c.

1. It asks the first point of the trace, and searches from there to its antipode for the cell where
   the label changes. The target's direction is a quarter turn from there.
2. It asks the trace opposite that direction, where only a vertical target is 1. Then it asks the
   upper circle a quarter and three quarters of a turn past the change.
3. If those two labels differ as they do on the trace, it searches both ways between them.
"""

from splitindex.theory.definitions import *
from splitindex.theory.definitions.search import (
    ends,
    errors_of,
    first,
    halvings,
    learns_by_queries,
    middle,
    place_wanted,
    range_end,
)

z, J, cell, above = sample, variable("J", INT), variable("c", INT), variable("u", BOOL)
POOL = ceiling(ratio(J, tau) * log(ratio(2 * J, delta)))
WIDTH = define("CellWidth", [], ratio(1, J), "the length of a cell, in turns")
edge = define("CellEdge", [cell], cell * WIDTH, "the angle at which cell c starts")
_angle = variable("a", REAL)
cell_at = define("CellAt", [_angle], floor(J * _angle), "the cell that holds the angle a")
wrapped = define(
    "Wrapped", [cell], cell - J * floor(edge(cell)), "the cell number c, less whole turns"
)

in_cell = define(
    "InCell",
    [x, above, cell],
    equal(upper(x), above) & equal(cell_at(turn(position(x))), cell),
    "x is in cell c, from 0 to J − 1, of the upper circle (if u) or of the trace",
)
hit = define(
    "CellHit",
    [z, m, above, cell],
    some(j, m, in_cell(z(j), above, cell)),
    "one of the first m points of z is in that cell",
)
all_hit = define(
    "AllCellsHit",
    [z, m],
    every(cell, J, hit(z, m, FALSE, cell)) & every(cell, J, hit(z, m, TRUE, cell)),
    "each of the J cells of both circles is hit",
)
next_hit = define(
    "NextHit",
    [z, m, above, cell],
    iterate(i, s, if_else(hit(z, m, above, wrapped(s)), wrapped(s), s + 1), cell, J),
    "the first cell that is hit, going up from cell c, less whole turns",
)
kept = define(
    "KeptPoint",
    [z, m, above, cell],
    first(bind(j, in_cell(z(j), above, next_hit(z, m, above, cell))), m - 1),
    "the index of the point kept for cell c: the first in that cell, or in the next that is hit",
)


def says(circle: Term, number: Term) -> Term:
    return label(h, z(kept(z, m, circle, number)))


WAY = above, cell, n, answer
"""On that circle, a search among the n cells after cell c for the first with the label b."""
ANSWERS = bind(place_wanted, equal(says(above, cell + 1 + place_wanted), answer))
way_labels = define(
    "CellSearchLabels",
    [z, m, h, *WAY],
    halvings(ANSWERS, n),
    "the number of labels of a search for the first label b, among the n cells after cell c",
)
way_query = define(
    "CellSearchQuery",
    [z, m, h, *WAY, t],
    kept(z, m, above, cell + 1 + middle(*ends(ANSWERS, n, t))),
    "the index that query t of that search asks about",
)
change = define(
    "Change",
    [z, m, h, *WAY],
    cell + 1 + range_end(ANSWERS, n, n, FALSE),
    "the cell where that search ends",
)

start = define(
    "FirstOnTrace",
    [z, m],
    first(bind(j, ~upper(z(j))), m - 1),
    "the index of the first point of the trace",
)


def _of_run(name: str, value: Term, words: str) -> Term:
    return define(name, [z, m, h], value, words)(z, m, h)


START_ANGLE = position(z(start(z, m)))
FIRST_LABEL = _of_run(
    "FirstAnswer", label(h, z(start(z, m))), "the label of the first point of the trace"
)


def way(circle: Term, origin: Term, length: Term, wanted: Term) -> tuple[Term, ...]:
    """The search up to the cell `length` past the origin, whose label is known."""
    return circle, origin, length - 1, wanted


TO_ANTIPODE = way(
    FALSE, cell_at(START_ANGLE), cell_at(START_ANGLE + HALF) - cell_at(START_ANGLE), ~FIRST_LABEL
)
crossing = define(
    "Crossing",
    [z, m, h],
    change(z, m, h, *TO_ANTIPODE),
    "the cell where the label changes on the trace, going up from its first point",
)
CROSSING, TO_NEAR, TO_FAR = crossing(z, m, h), cell_at(QUARTER_TURN), cell_at(3 * QUARTER_TURN)
NEAR = _of_run("NearCell", CROSSING + TO_NEAR, "the cell a quarter turn past the crossing")
FAR = _of_run("FarCell", CROSSING + TO_FAR, "the cell three quarter turns past the crossing")
OPPOSITE = CROSSING + if_else(FIRST_LABEL, TO_NEAR, TO_FAR)
OUT = way(TRUE, NEAR, TO_FAR - TO_NEAR, FIRST_LABEL)
BACK = way(TRUE, FAR, J + TO_NEAR - TO_FAR, ~FIRST_LABEL)

SEEMS_VERTICAL, NEAR_DIFFERS = says(FALSE, OPPOSITE), ~equal(says(TRUE, NEAR), FIRST_LABEL)
searches = define(
    "Searches",
    [z, m, h],
    ~SEEMS_VERTICAL & NEAR_DIFFERS & equal(says(TRUE, FAR), FIRST_LABEL),
    "the target is not vertical, and the upper circle has shown both labels, as the trace has them",
)
SEARCHES = searches(z, m, h)
both_drawn = define(
    "BothDrawn",
    [z, m],
    some(j, m, upper(z(j))) & some(j, m, ~upper(z(j))),
    "there is a point on each circle",
)
LENGTHS = (
    _of_run("TraceLabels", way_labels(z, m, h, *TO_ANTIPODE), "the labels of the trace's search"),
    _of_run("OutLabels", way_labels(z, m, h, *OUT), "the labels of the search from near to far"),
    _of_run("BackLabels", way_labels(z, m, h, *BACK), "the labels of the search from far to near"),
)
labels = define(
    "PlaneLabels",
    [z, m, h],
    if_else(both_drawn(z, m), 4 + LENGTHS[0] + if_else(SEARCHES, LENGTHS[1] + LENGTHS[2], 0), 0),
    "the number of labels asked for",
)

_INTO_PROBES = t - 1 - LENGTHS[0]
INTO_OUT = _INTO_PROBES - 3
INTO_BACK = INTO_OUT - LENGTHS[1]
PROBES = (FALSE, OPPOSITE), (TRUE, NEAR), (TRUE, FAR)
_PROBED = [kept(z, m, *probe) for probe in PROBES]
_FIRST_STAGE = if_else(t < 1, start(z, m), way_query(z, m, h, *TO_ANTIPODE, t - 1))
_SECOND_STAGE = if_else(_INTO_PROBES < 1, _PROBED[0], if_else(_INTO_PROBES < 2, *_PROBED[1:]))
_THIRD_STAGE = if_else(
    INTO_BACK < 0, way_query(z, m, h, *OUT, INTO_OUT), way_query(z, m, h, *BACK, INTO_BACK)
)
query = define(
    "PlaneQuery",
    [z, m, h, t],
    if_else(_INTO_PROBES < 0, _FIRST_STAGE, if_else(INTO_OUT < 0, _SECOND_STAGE, _THIRD_STAGE)),
    "the index of the point that query t asks",
)


_OUT_END = _of_run("OutEnd", edge(change(z, m, h, *OUT)), "the angle found from near to far")
_BACK_END = _of_run("BackEnd", edge(change(z, m, h, *BACK)), "the angle found from far to near")
# The direction and the cap of the plane where the output differs from the first label.
MARKED = (_OUT_END + _BACK_END - 1) / 2, _OUT_END - _BACK_END + 1
CONSTANT = edge(CROSSING) + QUARTER_TURN, indicator(NEAR_DIFFERS)
_DIFFERS = if_else(SEARCHES, in_front(x, *MARKED), in_front(x, *CONSTANT))
_IF_VERTICAL = ~upper(x) | says(TRUE, NEAR)
output = define(
    "PlaneOutput",
    [z, m, h, x],
    if_else(
        both_drawn(z, m),
        if_else(SEEMS_VERTICAL, _IF_VERTICAL, ~equal(_DIFFERS, FIRST_LABEL)),
        ~upper(x),
    ),
    "the output labels x with 1. It is a plane, with its cap between the ends of the last two "
    "searches, or constant on the upper circle if there were none",
)
error, error_over = errors_of("Plane", output, POOL)
BY_QUERIES = learns_by_queries(z, m, labels(z, m), query(z, m), output(z, m))
