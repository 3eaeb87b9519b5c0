"""The sharper constant for intervals without atoms.

A point that does not split has a favourite answer, which leaves most edges. Either some point
favours 1, and then some edge is cut by splitting points alone; or none does, and then the edges
are spread thinly over a window of mass 5ε, which they must yet cover well.
"""

from splitindex.theory.claims.intervals import BALL
from splitindex.theory.definitions import *
from splitindex.theory.language.syntax import as_written
from splitindex.theory.library.exponentials import ratio_times_divisor
from splitindex.theory.library.line import half_line_of_mass, stretch_mass
from splitindex.theory.library.probability import expected_count, probability_bounds
from splitindex.theory.library.sums import argmax, counted_exists
from splitindex.theory.proofs.lemma_1 import empty_set_is_split
from splitindex.theory.tactics import *

z, anchor = variable("z", POINT), variable("x1", POINT)
favours = define(
    "Favours",
    [x, answer],
    survivors(*Q, epsilon, x, answer) > (1 - rho) * size,
    "the answer b at x leaves over a share 1−ρ of the long edges",
)
GOOD, p = splits(*Q, epsilon, x, rho), splitting_mass(*Q, epsilon, rho)
SOME_FAVOURS_ONE = exists(z, favours(z, TRUE))


def rarely_lost(
    proof: Proof, favourite: Term, lost: Term, narrowness: Term
) -> tuple[Term, Theorem]:
    """Fewer than ρ of the edges are `lost` at some point z with this favourite.

    The point that the edge of greatest `narrowness` is lost at loses them all.
    """
    blamed = exists(z, favours(z, favourite) & lost)
    bad = is_long(i) & blamed
    inner = Proof((count(i, n, bad) > 0) >> (count(i, n, bad) < rho * size), *proof.known)
    top = inner.obtain(
        k,
        by(
            some(
                j,
                n,
                bind(i, bad)(j) & every(i, n, (bad) >> ((narrowness) <= bind(i, narrowness)(j))),
            ),
            argmax(bind(i, bad), bind(i, narrowness), n),
            counted_exists(bind(i, bad), n),
            *inner.known,
        ),
    )
    inner.obtain(z, by(bind(i, blamed)(k), top))
    apart = indicator(bad) + indicator(is_long(i) & survives(i, z, favourite)) <= indicator(
        is_long(i)
    )
    return bad, inner.qed("", summed(i, n, apart, *inner.known, at=[i, z]))


def when_a_point_favours_one(outer: Proof) -> Theorem:
    proof = Proof(given([size > 0, SOME_FAVOURS_ONE], p >= epsilon), *outer.known)
    proof.obtain(anchor, assume(SOME_FAVOURS_ONE))
    lows, highs = (low(u(i)), low(v(i))), (high(u(i)), high(v(i)))
    at, middle = position(z), position(anchor)
    left_of, right_of = (
        (at <= middle) & (middle <= least(*highs)),
        (greatest(*lows) <= middle) & (middle <= at),
    )
    losses = [
        rarely_lost(proof, TRUE, at < greatest(*lows), -greatest(*lows)),
        rarely_lost(proof, TRUE, at > least(*highs), least(*highs)),
        rarely_lost(proof, FALSE, left_of & (least(*lows) <= at), least(*lows)),
        rarely_lost(proof, FALSE, right_of & (at <= greatest(*highs)), -greatest(*highs)),
    ]
    kept = is_long(i) & ~any_of(*(bad for bad, _ in losses))
    kinds = sum((indicator(bad) for bad, _ in losses), indicator(kept))
    remains = by(
        some(i, n, kept),
        algebra(
            given([size > 0], (rho * size > 0) & (4 * (rho * size) < size)),
            assume(rho > 0),
            assume(4 * rho < 1),
        ),
        summed(i, n, kinds >= indicator(is_long(i))),
        counted_exists(bind(i, kept), n),
        *(few for _, few in losses),
        *proof.known,
    )
    proof.obtain(k, remains)
    cuts = differ(u(k), v(k), x)
    split = proof.step(
        "if a point favours 1, some edge is cut by splitting points alone",
        cuts >> GOOD,
        at=[k, x, anchor],
    )
    return proof.qed("and that edge is longer than ε", monotone(x, cuts, GOOD, split))


def window(proof: Proof) -> tuple[Term, Theorem, Theorem]:
    """A window of mass at most 5ε. Each member of the ball lies in it or covers ε of it."""

    def bounds(member: Term) -> tuple[Term, Term]:
        return position(x) <= high(member), position(x) < low(member)

    middle = sum((probability(x, bound) for bound in bounds(h)), as_term(0)) / 2
    stop, stop_mass = half_line_of_mass(proof, middle + 5 * epsilon / 2, variable("t1", REAL))
    start, start_mass = half_line_of_mass(proof, middle - 5 * epsilon / 2, variable("t0", REAL))
    inside = define("InWindow", [x], stop & ~start)(x)
    small = proof.step(
        "widen or narrow h evenly to a window of mass at most 5ε",
        probability(x, inside) <= 5 * epsilon,
        stretch_mass(inside, (stop, stop), (start, start)),
        stop_mass,
        start_mass,
    )
    shared, both = label(g, x) & inside, label(g, x) & label(h, x)
    covers = (probability(x, shared) >= epsilon) | equal(probability(x, shared), mass(g))
    member = Proof(forall(g, BALL(g) >> covers), *proof.known)
    shapes = assume(intervals(h)), assume(BALL(g))
    (g_stop, g_start), (h_stop, h_start) = bounds(g), bounds(h)
    apart = indicator(label(g, x)) + indicator(label(h, x)) - 2 * indicator(both)
    return (
        inside,
        small,
        member.qed(
            "each member of the ball lies in the window, or covers ε of it",
            stretch_mass(label(g, x), (g_stop, g_stop), (g_start, g_start), *shapes),
            stretch_mass(label(h, x), (h_stop, h_stop), (h_start, h_start), *shapes),
            stretch_mass(both, (g_stop, h_stop), (g_start, h_start), *shapes),
            stretch_mass(shared, (g_stop, stop), (g_start, start), *shapes),
            averaged(x, equal(indicator(differ(h, g, x)), apart)),
            *(probability_bounds(x, bound) for bound in (*bounds(g), *bounds(h))),
            stop_mass,
            start_mass,
        ),
    )


def when_no_point_favours_one(outer: Proof) -> Theorem:
    proof = Proof(given([size > 0, ~SOME_FAVOURS_ONE], p >= tau), *outer.known)
    inside, small, covering = window(proof)
    touched = is_long(i) & inside & (label(u(i), x) | label(v(i), x))
    shares = [indicator(label(end(i), x) & inside) for end in (u, v)]
    overhang = indicator(label(u(i), x)) - shares[0] + indicator(label(v(i), x)) - shares[1]
    lower_bounds = [
        discharge(is_long(i), averaged(x, indicator(touched) >= bound, assume(is_long(i))))
        for bound in (*shares, indicator(differ(u(i), v(i), x)) - overhang)
    ]
    each = proof.step(
        "so the ends of each long edge cover ε of the window",
        in_range(i, n) >> (probability(x, touched) >= epsilon * indicator(is_long(i))),
        by(in_range(i, n) >> (BALL(u(i)) & BALL(v(i))), assume(edges_in(*Q, BALL)), at=[i]),
        *(use(covering, end(i)) for end in (u, v)),
        *lower_bounds,
        probability_bounds(x, touched),
    )
    cover, useful = count(i, n, touched), inside & GOOD
    no_zero = indicator(touched) + indicator(is_long(i) & survives(i, x, FALSE))
    thin = proof.step(
        "if no point favours 1, one that does not split is covered by fewer than ρ of the edges",
        (cover <= size) & (useful | (cover <= rho * size)) & (inside | (cover <= 0)),
        summed(i, n, indicator(touched) <= indicator(is_long(i))),
        summed(i, n, no_zero <= indicator(is_long(i))),
        discharge(~inside, summed(i, n, indicator(touched) <= 0, assume(~inside))),
        by(~favours(x, TRUE), assume(~SOME_FAVOURS_ONE), at=[x]),
        algebra((size > 0) >> (rho * size > 0), assume(rho > 0)),
    )
    found, rest = probability(x, useful), probability(x, inside & ~useful)
    mean = proof.step(
        "average over the window",
        epsilon * size <= size * found + rho * size * rest,
        summed(i, n, each.conclusion.args[1], each),
        expected_count(x, i, n, touched),
        averaged(
            x,
            (cover) <= (size) * indicator(useful) + (rho * size) * indicator((inside) & ~(useful)),
            thin,
        ),
    )
    parts = averaged(x, equal(indicator(useful) + indicator(inside & ~useful), indicator(inside)))
    bound = algebra(epsilon <= found + rho * rest, mean, assume(size > 0))
    rest_is_small = by(rest <= 5 * epsilon - found, parts, small)
    enough = algebra(found >= tau, bound, rest_is_small, *map(assume, RHO_RANGE))
    return proof.qed("rearrange", enough, monotone(x, useful, GOOD))


RHO_RANGE = rho > 0, 4 * rho < 1, rho * (5 * epsilon - tau) <= epsilon - tau


def prove_intervals_sharp(statement: Term, width: int) -> Theorem:
    """The statement's ρ is (ε−τ)/(width·ε − τ)."""
    premises = as_written(statement).premises
    general = Proof(given([*premises, *RHO_RANGE], splittable(BALL, rho, epsilon, tau)))
    cases = when_a_point_favours_one(general), when_no_point_favours_one(general)
    for_rho = general.qed(
        "one of the two cases holds",
        *cases,
        empty_set_is_split(general, rho),
        probability_bounds(x, label(h, x)),
    )
    share, divisor = ratio(epsilon - tau, width * epsilon - tau), width * epsilon - tau
    small_enough = algebra(
        given([tau > 0, tau < epsilon], bind(rho, all_of(*RHO_RANGE))(share)),
        ratio_times_divisor(epsilon - tau, divisor),
        name="ρ is small enough for both cases",
    )
    return by(statement, use(generalise(rho, for_rho), share), small_enough)
