"""The extended teaching dimension lies between the inverse of the index and the star number."""

from splitindex.theory.definitions import *
from splitindex.theory.definitions.measures import *
from splitindex.theory.library.exponentials import quotients
from splitindex.theory.library.extremes import below_mean
from splitindex.theory.library.subfamilies import few_cover
from splitindex.theory.proofs.discussion.queries import prove_halving, queries_specify, settle
from splitindex.theory.tactics import *


def _agrees(hypothesis: Term, at: Term) -> Term:
    return equal(label(hypothesis, at), labelling(at))


def _removed_by(index: Term) -> Term:
    return ~survives(i, point(index), labelling(point(index)))


_LEFT = bind(j, survivors(*Q, epsilon, point(j), labelling(point(j))))
_REMOVED = bind(k, count(i, n, is_long(i) & some(j, k, _removed_by(j))))
_CHANGE = bind(j, _LEFT(j) - size)
_SETTLES = settled(agreeing(S, labelling, t, point))
_REMOVES_MANY = in_range(k, t) & (t * (size - _LEFT(k)) >= size)
_UNION = total(j, k, _CHANGE(j)) + _REMOVED(k) <= 0


@lemma(k, states=given([n >= 0, k >= 0], _UNION))
def removed_in_all(goal: Term) -> Theorem:
    """k answers together remove no more edges than the sum of what each removes."""
    proof = Proof(n >= 0, assume(n >= 0))
    proof.count("", _REMOVED(0) <= 0)
    proof.count("", _REMOVED(k + 1) <= _REMOVED(k) + size - _LEFT(k))
    always = by_induction(k, _UNION, *proof.known, *sum_rules(j, k, _CHANGE(j)))
    return Proof(goal).qed("", use(always, k))


@lemma(
    labelling,
    states=given([edges_in(*Q, S), epsilon >= 0, t >= 1, _SETTLES], exists(k, _REMOVES_MANY)),
)
def one_removes_many(goal: Term) -> Theorem:
    """If t answers settle S, one of them removes a share 1/t of the long edges."""
    proof, removed = Proof(goal), some(j, t, _removed_by(j))
    with proof.showing(
        "an edge that survives all t is short", every(i, n, is_long(i) >> removed)
    ) as inner:
        ends = use(assume(_SETTLES), u(i), v(i))
        inner.have("", removed | forall(x, ~differ(u(i), v(i), x)), ends)
        inner.average("", ~removed >> (distance(u(i), v(i)) <= 0))
    proof.count("so together they remove every long edge", size <= _REMOVED(t))
    return proof.conclude(
        "one removes at least the mean", removed_in_all(t), below_mean(_CHANGE, t)
    )


def _prove_splitting(statement: Term) -> Theorem:
    proof, rho = Proof(statement), ratio(1, t)
    ones, zeros = (survivors(*Q, epsilon, x, b) for b in (TRUE, FALSE))
    worse = bind(x, ones >= zeros)
    name = "give each point the answer that leaves more edges, and take t points that settle S"
    settle(proof, name, worse)
    many, left = (bind(labelling, term)(worse) for term in (_REMOVES_MANY, _LEFT(k)))
    name = "let the answer at z(k) remove a share 1/t"
    proof.obtain(k, proof.step(name, exists(k, many), one_removes_many(worse)))
    proof.calculate("", left <= (1 - rho) * size, quotients)
    good = splits(*Q, epsilon, point(k), rho)
    proof.know(proof.step("the other answer removes no less, so z(k) splits", good))
    alone = probability(x, equal(x, point(k)))
    proof.average("", alone <= splitting_mass(*Q, epsilon, rho))
    return proof.conclude("and it has mass at least μ", at=[point(k)])


_AS_GOOD = every(j, k, _agrees(h, point(j)) >> _agrees(g, point(j)))
closest = define(
    "Closest",
    [h, k],
    S(h) & forall(g, (S(g) & _AS_GOOD) >> every(j, k, ~differ(h, g, point(j)))),
    "on the k points z, no member agrees with ℓ wherever the member h does, and at more",
)
_HAS_CLOSEST = bind(k, S(f) >> exists(h, closest(h, k)))


@lemma(f, k, states=(k >= 0) >> _HAS_CLOSEST(k))
def closest_member(goal: Term) -> Theorem:
    """On k points, some member agrees with a labelling on a set that no other member's extends."""
    step = Proof(given([k >= 0, _HAS_CLOSEST(k)], _HAS_CLOSEST(k + 1)))
    step.obtain(
        h, step.step("take such a member h for the first k points", exists(h, closest(h, k)))
    )
    better = S(target) & every(j, k, ~differ(h, target, point(j))) & _agrees(target, point(k))
    known = step.known[-1], assume(k >= 0)
    keep = by(~exists(target, better) >> closest(h, k + 1), *known, at=[k], rounds=2)
    change = by(better >> closest(target, k + 1), *known, at=[k], rounds=2)
    name = "keep h, unless a member like it on those agrees at the next point"
    found = by(step.goal, keep, generalise(target, change), at=[h], name=name)
    return by_induction(
        k, _HAS_CLOSEST(k), by(_HAS_CLOSEST(0), at=[f], rounds=2), step.qed("", found)
    )


exposes = define(
    "Exposes",
    [x, g],
    S(g) & _agrees(h, x) & differ(h, g, x),
    "at x, h agrees with the labelling ℓ, and the member g does not",
)


_kept = variable("y", INT, POINT)
_SPECIFIED = exists(point, settled(agreeing(S, labelling, s, point)))
_FINITE_STAR = star_at_most(S, s), s >= 0, lists_points(m, point)


@lemma(h, states=given([*_FINITE_STAR, closest(h, m)], _SPECIFIED))
def closest_is_specified(goal: Term) -> Theorem:
    """If no member agrees with ℓ more widely than h does, ℓ on some s points leaves only h."""
    proof, is_closest = Proof(goal), assume(closest(h, m))
    own = every(i, s + 1, every(j, s + 1, equal(exposes(_kept(j), leaf(i)), equal(i, j))))
    no_star = use(assume(star_at_most(S, s)), h, _kept, leaf)
    name = "s+1 points that each expose a member of their own would give a star"
    not_all = for_all([_kept, leaf], by(~own, no_star, by(S(h), is_closest), at=[], name=name))

    few = few_cover(POINT, HYPOTHESIS)(function([x, g], exposes(x, g)), s, point, m)
    exposed = some(i, m, exposes(point(i), g))
    covers = forall(g, exposed >> some(j, s, exposes(_kept(j), g)))
    name = "so s points expose every member that any point does"
    covering = proof.obtain(_kept, proof.step(name, exists(_kept, covers), few, not_all))

    left = agreeing(S, labelling, s, _kept)
    name = "a member that agrees with ℓ on those is not exposed"
    unexposed = by(left(g) >> ~exposed, use(covering, g), at=[], name=name)
    alike = left(g) >> every(j, m, ~differ(h, g, point(j)))
    on_the_list = by(alike, unexposed, is_closest, at=[g], rounds=2), assume(lists_points(m, point))
    is_h = by(
        left(g) >> ~differ(h, g, x),
        *on_the_list,
        at=[x],
        rounds=2,
        name="so it labels every point as h does",
    )
    one_left = by(settled(left), for_all([g, x], is_h), at=[])
    return proof.qed("", by(proof.goal, one_left, at=[_kept]))


def _prove_star(statement: Term) -> Theorem:
    proof = Proof(statement)
    from_closest = proof.step("", closest(h, m) >> _SPECIFIED, closest_is_specified())
    from_any = by(exists(h, closest(h, m)) >> _SPECIFIED, generalise(h, from_closest), at=[])
    name = "if S has a member, take one that agrees with the labelling as widely as any"
    found = proof.step(name, S(f) >> _SPECIFIED, from_any, closest_member(f, m))
    name = "if it has none, any points will do"
    return proof.qed("", by(_SPECIFIED, generalise(f, found), at=[point], rounds=2, name=name))


def _prove_queries(statement: Term) -> Theorem:
    return by(statement, queries_specify(), name="the queries settle every labelling")


def prove_teaching(statement: Term) -> Theorem:
    return by_parts(statement, _prove_splitting, _prove_star, _prove_queries, prove_halving)
