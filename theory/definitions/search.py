"""Binary search, and what it means that a learner learns from its queries alone.

A search is among those indices below n that are candidates C, in the order of their keys f. The
answer at index j is A(j). It looks for the place where the answers turn from no to yes.
"""

from splitindex.theory.definitions.draws import draw, omega, sample
from splitindex.theory.definitions.splitting import *
from splitindex.theory.language import *

candidate, says, key_of = (
    variable("C", INT, BOOL),
    variable("A", INT, BOOL),
    variable("f", INT, REAL),
)
place_wanted, _low, _high = (variable(name, INT) for name in ("q", "low", "high"))
ORDERED = candidate, key_of, n
SEARCH = *ORDERED, says

first = define(
    "First",
    [says, n],
    iterate(i, s, if_else(equal(s, i) & ~says(i), i + 1, s), 0, n),
    "the least index below n that has the property A, or n if none has",
)


def backwards(order: Term) -> Term:
    """The key that puts the points in the opposite order."""
    return bind(x, -order(x))


def precedes(one: Term, other: Term) -> Term:
    return if_else(one < other, key_of(one) <= key_of(other), key_of(one) < key_of(other))


place = define(
    "Place",
    [*ORDERED, k],
    count(j, n, candidate(j) & precedes(j, k)),
    "how many of the candidates C below n come before k, by the key f and then by index",
)
nth = define(
    "Nth",
    [*ORDERED, place_wanted],
    first(bind(k, candidate(k) & equal(place(*ORDERED, k), place_wanted)), n),
    "the candidate in place q, counted from 0, or n if there is none",
)

middle = define(
    "Middle", [_low, _high], floor((_low + _high) / 2), "the place halfway, rounded down"
)
_MIDDLE, _range = middle(_low, _high), variable("R", BOOL, INT)
_halved = define(
    "Halved",
    [says, _low, _high, answer],
    if_else(
        (_low < _high) & equal(says(_MIDDLE), answer),
        if_else(answer, _MIDDLE, _MIDDLE + 1),
        if_else(answer, _high, _low),
    ),
    "the upper end (if b) or the lower end of a range, after the answer A at its middle: "
    "yes lowers `high` to the middle, and no raises `low` past it",
)
_HALVE = bind(answer, _halved(says, _range(FALSE), _range(TRUE), answer))
range_end = define(
    "End",
    [says, m, t],
    iterate(i, _range, _HALVE, bind(answer, if_else(answer, m, 0)), t),
    "the upper end (if b) or the lower end of the range from 0 to m, after t halvings",
)


def ends(answers: Term, places: Term, steps: Operand) -> tuple[Term, Term]:
    return range_end(answers, places, steps, FALSE), range_end(answers, places, steps, TRUE)


halvings = define(
    "Halvings",
    [says, m],
    first(bind(t, equal(*ends(says, m, t))), m),
    "how many halvings make the ends of the range meet",
)

CANDIDATES = count(j, n, candidate(j))
BY_PLACE = bind(place_wanted, says(nth(*ORDERED, place_wanted)))
search_length = define(
    "SearchLength",
    SEARCH,
    halvings(BY_PLACE, CANDIDATES),
    "the number of queries of a binary search among the candidates, with the answers A",
)
search_query = define(
    "SearchQuery",
    [*SEARCH, t],
    nth(*ORDERED, middle(*ends(BY_PLACE, CANDIDATES, t))),
    "the index that query t of the search asks about",
)
MEETING = range_end(BY_PLACE, CANDIDATES, search_length(*SEARCH), FALSE)
last_no = define(
    "LastNo",
    SEARCH,
    nth(*ORDERED, MEETING - 1),
    "the candidate just before the place where the search ends, or n if there is none",
)
first_yes = define(
    "FirstYes",
    SEARCH,
    nth(*ORDERED, MEETING),
    "the candidate in the place where the search ends, or n if there is none",
)

_labels, _query = variable("L", HYPOTHESIS, INT), variable("Q", HYPOTHESIS, INT, INT)
_output = variable("O", HYPOTHESIS, POINT, BOOL)
_SAME_ANSWERS = every(s, t, ~differ(h, g, sample(_query(h, s))))
_SAME_QUERY = (t < _labels(g)) & equal(_query(h, t), _query(g, t)) & in_range(_query(h, t), m)
_SAME_OUTPUT = equal(_labels(g), t) & forall(x, equal(_output(h, x), _output(g, x)))
_SAME_MOVE = ((t < _labels(h)) >> _SAME_QUERY) & ((t >= _labels(h)) >> _SAME_OUTPUT)
learns_by_queries = define(
    "LearnsByQueries",
    [sample, m, _labels, _query, _output],
    forall([h, g, t], given([in_range(t, _labels(h) + 1), _SAME_ANSWERS], _SAME_MOVE)),
    "with target h a learner asks L(h) labels, at indices Q(h, t) among the first m points of z, "
    "and outputs O(h). It knows nothing else of h: a target g with the same answers so far gets "
    "the same next query, or the same stop and output",
)


def errors_of(name: str, output: Term, pool: Term) -> tuple[Term, Term]:
    """The error of a learner with this output(z, m, h, x), and its chance of being over r."""
    error = define(
        f"{name}Error",
        [sample, m, h],
        probability(x, ~equal(output(sample, m, h, x), label(h, x))),
        "the mass on which the output differs from the target",
    )
    return error, define(
        f"Chance{name}ErrorOver",
        [h, radius],
        probability(omega, error(draw(omega), pool, h) > radius),
        "the chance that the error is over r",
    )


RUN_LETTERS = {sample: "z(j) is the j-th point drawn", m: "the number of points drawn"}
ON_THE_TERM = (
    "The learner is defined in the logic, and h is its target. The last clause says that it reads "
    "h only through its queries. That the Python learner makes the same queries and gives the "
    "same output is tested. "
)
