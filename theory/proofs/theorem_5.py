"""In the plane, a small ball of homogeneous separators is a class of thresholds."""

from fractions import Fraction

from splitindex.theory.claims.claim import Proofs
from splitindex.theory.claims.theorem_5 import PLANE_BALL
from splitindex.theory.definitions import *
from splitindex.theory.library.sums import argmax, counted_exists
from splitindex.theory.proofs.lemma_1 import empty_set_is_split
from splitindex.theory.proofs.thresholds import median_argument
from splitindex.theory.tactics import *

# How far x lies past the nearest boundary of h behind it, and how far g is turned from h.
past, tilt = variable("past", POINT, REAL), variable("tilt", HYPOTHESIS, REAL)
_RANGES = all_of(past(x) >= 0, past(x) < HALF, tilt(g) >= -HALF, tilt(g) < HALF)
_SWEPT = (past(x) < tilt(g)) | (past(x) - HALF >= tilt(g))
WEDGES = forall([g, x], _RANGES & (semicircles(g) >> equal(differ(h, g, x), _SWEPT)))


def wedges(outer: Proof) -> Theorem:
    """A separator differs from h on the two wedges that its boundary has swept.

    The rest of the proof needs only this of `past` and `tilt`, and no arithmetic of angles.
    """
    angles = [position(x) - direction(end) + Fraction(1, 4) for end in (h, g)]
    angles.append(direction(g) - direction(h))
    from_h, from_g, between = map(turn, angles)
    within = [by((turn(angle) >= 0) & (turn(angle) < 1)) for angle in angles]
    m = variable("m", INT)
    none_or_one = for_all([m], by(given([m > -1, m < 2], equal(m, 0) | equal(m, 1))))
    carry = use(none_or_one, floor(angles[0]) - floor(angles[1]) - floor(angles[2]))
    adds = by(equal(from_g + between, from_h) | equal(from_g + between, from_h + 1), carry, *within)
    meanings = [
        define("PastBoundary", [x], if_else(from_h < HALF, from_h, from_h - HALF)),
        define("Tilt", [g], if_else(between < HALF, between, between - 1)),
    ]
    proof = Proof(function([past, tilt], WEDGES)(*meanings))
    labels = (
        use(assume(semicircles(h)), x),
        discharge(semicircles(g), use(assume(semicircles(g)), x)),
    )
    swept = proof.qed("a separator differs from h on two wedges", adds, *within, *labels)
    some_tilt = outer.obtain(past, by(exists(past, exists(tilt, WEDGES)), swept, at=meanings))
    outer.obtain(tilt, by(exists(tilt, WEDGES), some_tilt))
    return assume(WEDGES)


def wedges_leave_a_gap(proof: Proof, widest: Term, swept: Theorem) -> Theorem:
    """Wedges that met would hold all the mass, and each holds less than half."""
    meet = tilt(g) + HALF < tilt(widest)
    member = Proof(forall(g, given([PLANE_BALL(g), PLANE_BALL(widest)], ~meet)), *proof.known)
    everything = indicator(differ(h, g, x)) + indicator(differ(h, widest, x)) >= 1
    shapes = (
        assume(PLANE_BALL(g)),
        assume(PLANE_BALL(widest)),
        use(swept, g, x),
        use(swept, widest, x),
    )
    covered = averaged(x, everything, assume(meet), *shapes)
    return member.qed(
        "no wedge swept backward meets the widest one swept forward", discharge(meet, covered)
    )


def prove_plane(statement: Term, rho: Fraction) -> Theorem:
    whole = Proof(statement)
    swept = wedges(whole)
    proof = Proof((size > 0) >> whole.goal, *whole.known)
    further = if_else(tilt(u(i)) >= tilt(v(i)), u(i), v(i))
    furthest, widest = variable("k0", INT), variable("g0", HYPOTHESIS)
    anything = by(some(i, n, TRUE), counted_exists(bind(i, is_long(i)), n), *proof.known, at=[])
    proof.obtain(
        furthest,
        by(
            some(
                j,
                n,
                bind(i, TRUE)(j)
                & every(i, n, (TRUE) >> ((tilt(further)) <= bind(i, tilt(further))(j))),
            ),
            argmax(bind(i, TRUE), bind(i, tilt(further)), n),
            anything,
            *proof.known,
        ),
    )
    found = bind(i, further)(furthest)
    proof.obtain(widest, by(exists(g, equal(g, found)), at=[found]))
    gap = wedges_leave_a_gap(proof, widest, swept)
    # Cut the half turn in that gap, and lay it out as a line with h's boundary at 0.
    place = define("Place", [x], if_else(past(x) < tilt(widest), past(x), past(x) - HALF))(x)
    upright = equal(label(h, x), place >= 0)
    ends = u(i), v(i)
    like_thresholds = [equal(label(end, x), equal(upright, place >= tilt(end))) for end in ends]
    inside = PLANE_BALL(widest) & all_of(
        *(PLANE_BALL(end) & (tilt(end) <= tilt(widest)) for end in ends)
    )
    each = by(
        in_range(i, n) >> all_of(*like_thresholds),
        proof.step("", in_range(i, n) >> inside, at=[i, furthest]),
        *(use(fact, end, *more) for end in ends for fact, *more in ((gap,), (swept, x))),
        use(swept, widest, x),
        name="so each end is a threshold on that line",
    )
    nonempty = median_argument(whole, rho, tilt, upright, for_all([i, x], each))
    return whole.qed(
        "and ε is at most 1",
        proof.qed("the median lemma applies", nonempty),
        empty_set_is_split(whole, rho),
    )


PROOFS: Proofs = {"theorem-5-plane": prove_plane}
