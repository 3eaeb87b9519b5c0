"""Few draws on the trace leave many caps to try (section 2.1).

Fix the outcome. The draws on the trace divide the targets into blocks that they cannot tell apart.
In a block each query tries one cap, so k + 1 targets at most are found. A block ends only where a
draw falls between two neighbours, and that happens 2nτ times at most, on average.
"""

from splitindex.theory.claims.first_learners import CAPS
from splitindex.theory.definitions import *
from splitindex.theory.definitions.learner import (
    error,
    output,
    query,
    success,
    uses_draws,
    uses_labels,
)
from splitindex.theory.library.draws import independent_draws
from splitindex.theory.library.exponentials import bernoulli, quotients
from splitindex.theory.library.learner import answers_by, one_more_answer, same_run
from splitindex.theory.library.lifted import (
    cap_mass,
    differ_where_swept,
    measured_from,
    swept,
    swept_mass,
)
from splitindex.theory.library.metric import triangle
from splitindex.theory.library.probability import expected_count, ranges
from splitindex.theory.library.sums import at_most_one
from splitindex.theory.tactics import *

e, _WIDTH = variable("e", INT), ratio(1, N)
_TWO = in_range(i, N), in_range(j, i)
_DISJOINT = forall([i, j, x], given(_TWO, ~(upper(x) & label(leaf(i), x) & label(leaf(j), x))))
_APART = forall([i, j], given(_TWO, distance(leaf(i), leaf(j)) > 2 * epsilon))
_LEARNER = every(i, N, S(leaf(i))), uses_labels(S, k), uses_draws(S, k, n)
_SETTING = N >= 1, _DISJOINT, _APART, *_LEARNER


def _differ_below(first: Operand, second: Operand, point: Term) -> Term:
    return ~upper(point) & differ(leaf(first), leaf(second), point)


alike = define(
    "Alike",
    [omega, i, e],
    every(j, n, ~_differ_below(i, e, draw(omega, j))),
    "the targets i and e agree on all the draws that fall on the trace",
)(omega)
found = define(
    "Found", [omega, i], error(omega, leaf(i)) <= epsilon, "the output is within ε of target i"
)(omega)
_REPLY = bind(x, ~upper(x) & label(leaf(e), x))
untried = define(
    "Untried",
    [omega, e, i, t],
    answers_by(omega, leaf(i), _REPLY, t),
    "target i answers its first t queries with 0 above, and as target e does below",
)(omega, e)


def _breaks(size: Operand) -> Term:
    """How many of the first targets are in another block than the next."""
    return count(i, size, ~alike(i, i + 1))


def _is_plane(index: Operand) -> Term:
    return tilted(leaf(index), ratio(index, N), _WIDTH)


@lemma(states=given([N >= 1, CAPS], _DISJOINT))
def caps_are_disjoint(goal: Term) -> Theorem:
    """No point lies in two caps."""
    proof, gap = Proof(goal), ratio(i, N) - ratio(j, N)
    proof.have("", (j + 1 <= i) & (i + 1 <= N) & (j >= 0))
    proof.calculate("two directions are a cap apart", gap >= _WIDTH, quotients)
    proof.calculate("either way round", gap <= 1 - _WIDTH, quotients, last=2)
    starts = (ratio(end, N) - _WIDTH / 2 for end in (i, j))
    return proof.conclude("", *measured_from(x, *starts))


_WIDE = (1 - tau) * _WIDTH > epsilon


@lemma(states=given([N >= 1, CAPS, lifted_circle(tau), _WIDE], _APART))
def targets_are_apart(goal: Term) -> Theorem:
    """Any two targets are over 2ε apart."""
    proof = Proof(goal, caps_are_disjoint())
    first, second = (probability(x, upper(x) & label(leaf(end), x)) for end in (i, j))
    proof.average("they differ on both caps", distance(leaf(i), leaf(j)) >= first + second)
    proof.calculate("", (_WIDTH >= 0) & (_WIDTH <= 1), quotients, last=0)
    masses = (cap_mass(leaf(end), ratio(end, N), _WIDTH) for end in (i, j))
    return proof.qed("each cap has mass over ε", *masses, at=[i, j])


@lemma(e, states=given(_SETTING, count(i, N, alike(i, e) & found(i)) <= k + 1))
def few_found_in_a_block(goal: Term) -> Theorem:
    """Of the targets that the trace's draws cannot tell from e, k + 1 at most are found."""
    proof, tried = Proof(goal), bind(t, count(i, N, alike(i, e) & ~untried(i, t)))
    shared, point = same_run(leaf(i), leaf(j), _REPLY), query(omega, leaf(i), t)
    now = bind(i, alike(i, e) & untried(i, t) & ~untried(i, t + 1))
    in_cap = given([in_range(t, k), in_range(i, N), now(i)], upper(point) & label(leaf(i), point))
    with proof.showing("a target is tried by a query in its cap", forall(i, in_cap)) as one:
        was_drawn = in_range(s, n) & equal(point, draw(omega, s))
        one.have("", some(j, n, equal(point, draw(omega, j))), at=[leaf(i)])
        one.choose("the query was drawn", s, was_drawn)
        one.have("", one.goal, one_more_answer(leaf(i), _REPLY), at=[s])
    never_two = forall([i, j], given([in_range(t, k), *_TWO], ~(now(i) & now(j))))
    with proof.showing("a query tries one cap at most", never_two) as pair:
        same = given([untried(i, t), untried(j, t)], equal(point, query(omega, leaf(j), t)))
        pair.have("untried targets get the same query", same, shared)
        pair.have("", pair.goal, at=[i, j, t, point])
    proof.have("", in_range(t, k) >> (count(i, N, now(i)) <= 1), at_most_one(now, N))
    proof.count("", tried(0) <= 0, one_more_answer(leaf(i), _REPLY))
    proof.count("", tried(t + 1) <= tried(t) + count(i, N, now(i)))
    proof.induct("so t queries try t caps at most", t, (t <= k) >> (tried(t) <= t))
    lucky = bind(i, untried(i, k) & found(i))
    never_two = forall([i, j], given(_TWO, ~(lucky(i) & lucky(j))))
    with proof.showing(
        "the untried targets get one output, which finds one at most", never_two
    ) as pair:
        pair.have(
            "", pair.goal, shared, triangle(leaf(i), leaf(j), output(omega, leaf(i))), at=[i, j]
        )
    proof.have("", count(i, N, lucky(i)) <= 1, at_most_one(lucky, N))
    proof.count("", count(i, N, alike(i, e) & found(i)) <= tried(k) + count(i, N, lucky(i)))
    return proof.conclude("")


_FOUND = count(i, N, found(i))


@lemma(states=given(_SETTING, (k + 1) + (k + 1) * _breaks(N - 1) >= _FOUND))
def few_found(goal: Term) -> Theorem:
    """Each block adds k + 1 at most to the targets that are found."""
    proof, joined = Proof(goal), alike(t, t + 1)
    so_far = bind(t, count(i, N, found(i) & ((i <= t) | alike(i, t))))
    block = bind(e, count(i, N, alike(i, e) & found(i)))
    allowed = bind(t, (k + 1) + (k + 1) * _breaks(t))
    proof.know(by(forall(i, alike(i, i)), at=[]))
    proof.know(by(given([alike(i, t + 1), joined], alike(i, t)), at=[]))
    proof.count("start with the block of target 0", so_far(0) <= block(0), at=[0])
    proof.count(
        "the next target is in the same block", joined >> (so_far(t + 1) <= so_far(t)), at=[t + 1]
    )
    proof.count("or adds its own", so_far(t + 1) <= so_far(t) + block(t + 1), at=[t + 1])
    at_first, one_more = sum_rules(i, t, indicator(~alike(i, i + 1)))
    proof.have("", equal(allowed(0), k + 1), at_first)
    grows = equal(allowed(t + 1), allowed(t) + if_else(joined, 0, k + 1))
    proof.know(algebra((t >= 0) >> grows, one_more))
    blocks = few_found_in_a_block(0), few_found_in_a_block(t + 1)
    proof.induct("go along the targets", t, so_far(t) <= allowed(t), *blocks)
    proof.count("", so_far(N - 1) >= _FOUND)
    return proof.conclude("", at=[N - 1])


_BREAK = probability(omega, ~alike(i, i + 1))
_NEIGHBOURS = N >= 1, CAPS, lifted_circle(tau), INDEPENDENT, n >= 0, in_range(i, N - 1)


@lemma(states=given(_NEIGHBOURS, n * (2 * tau * _WIDTH) >= _BREAK))
def breaks_are_rare(goal: Term) -> Theorem:
    """The draws on the trace tell two neighbours apart with chance at most 2nτ/N."""
    proof, between = Proof(goal), _differ_below(i, i + 1, x)
    here, there, p = ratio(i, N), ratio(i + 1, N), probability(x, between)
    proof.calculate(
        "", equal(there, here + _WIDTH) & (_WIDTH >= 0) & (_WIDTH <= 1), quotients, last=0
    )
    turned = differ_where_swept(leaf(i), here, _WIDTH, leaf(i + 1), there, _WIDTH, here, _WIDTH)
    proof.have("", _is_plane(i) & _is_plane(i + 1), at=[i + 1])
    proof.average("", p <= probability(x, swept(x, here, _WIDTH)), turned)
    proof.have(
        "one draw does so with chance at most 2τ/N", p <= 2 * tau * _WIDTH, swept_mass(here, _WIDTH)
    )
    proof.average("", equal(probability(x, ~between), 1 - p))
    proof.average("", equal(_BREAK, 1 - probability(omega, alike(i, i + 1))))
    facts = independent_draws(bind(x, ~between), n), bernoulli(p, n), *ranges(p)
    proof.have("Bernoulli's inequality", n * p >= _BREAK, *facts)
    proof.know(algebra(given([n >= 0, p <= 2 * tau * _WIDTH], n * p <= n * (2 * tau * _WIDTH))))
    return proof.qed("")


def prove_lifted_draws(statement: Term) -> Theorem:
    proof, share = Proof(statement), ratio(1 - tau, epsilon)
    proof.calculate("", share > 0, quotients, last=0)
    proof.have("", (N >= 0) & (k >= 0))
    proof.have("", n >= 0)
    found_on_average, breaks = expectation(omega, _FOUND), expectation(omega, _breaks(N - 1))
    bound = (1 + 2 * n * tau) * (k + 1)
    with proof.showing("", (N >= 1) >> (bound >= (1 - delta) * N)) as inner:
        inner.have("", (share > N) & (epsilon > 0) & (N >= 1))
        inner.calculate("", N * epsilon < 1 - tau, *quotients(share))
        inner.calculate("each of N caps has mass over ε", _WIDE, quotients)
        inner.have("", all_of(*_SETTING), caps_are_disjoint, targets_are_apart)
        inner.average("average over ω", found_on_average <= (k + 1) + (k + 1) * breaks, few_found)
        each = n * (2 * tau * _WIDTH)
        inner.count("", total(i, N - 1, _BREAK) <= each * (N - 1), breaks_are_rare)
        inner.have("", breaks <= each * (N - 1), expected_count(omega, i, N - 1, ~alike(i, i + 1)))
        inner.calculate("", equal(each * N, 2 * n * tau), quotients, last=0)
        inner.calculate("", each >= 0, quotients, last=0)
        inner.calculate("there are 2nτ breaks at most, on average", breaks <= 2 * n * tau, last=3)
        chances = total(i, N, success(leaf(i), epsilon))
        inner.count("each target is found with chance 1 − δ", chances >= (1 - delta) * N)
        inner.have("", found_on_average >= (1 - delta) * N, expected_count(omega, i, N, found(i)))
        inner.know(
            algebra(given([k >= 0, breaks <= 2 * n * tau], (k + 1) + (k + 1) * breaks <= bound))
        )
    proof.know(algebra(given([k >= 0, n >= 0, tau >= 0], bound >= 0)))
    proof.have("", bound >= (1 - delta) * N)
    proof.calculate("", proof.goal)
    return proof.qed("")
