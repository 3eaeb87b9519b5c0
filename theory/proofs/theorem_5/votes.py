"""A point that does not split has a favourite answer: the long edges vote for it.

Nothing here is about spheres. L(g, x) is any way of labelling, such as `label` after a rotation.
"""

from fractions import Fraction

from splitindex.theory.definitions import *
from splitindex.theory.library.probability import expected_count, ranges
from splitindex.theory.proofs.theorem_5.steps import at_each_point
from splitindex.theory.tactics import *

L, L2, _L3 = (variable(name, HYPOTHESIS, POINT, BOOL) for name in ("L", "L'", "L''"))
chance, share = variable("c", REAL), variable("ρ", REAL)
_event, _bad = variable("A", INT, POINT, BOOL), variable("B", POINT, BOOL)
MOST = Fraction(7, 8)
SOME_EDGES = (n >= 0) & (size > 0)


def each_long(formula: Term) -> Term:
    return every(i, n, is_long(i) >> formula)


def among_long(formula: Term) -> Term:
    return count(i, n, is_long(i) & formula)


_RARE = each_long(probability(x, _event(i, x)) <= chance)
_COMMON = forall(x, _bad(x) >> (among_long(_event(i, x)) >= share * size))
_SELDOM = share * probability(x, _bad(x)) <= chance


@lemma(_event, _bad, chance, share, states=given([SOME_EDGES, _RARE, _COMMON], _SELDOM))
def markov(goal: Term) -> Theorem:
    """What befalls each long edge with chance ≤ c befalls a share ρ of them with chance ≤ c/ρ."""
    proof, happens, mass = Proof(goal), is_long(i) & _event(i, x), probability(x, _bad(x))
    each, number = probability(x, happens), count(i, n, happens)
    proof.average("", each <= indicator(is_long(i)) * probability(x, _event(i, x)))
    proof.count("add up over the edges", total(i, n, each) <= chance * size)
    proof.average(
        "average over the points", share * size * mass <= expectation(x, number), *ranges(number)
    )
    proof.have(
        "swap the two", share * size * mass <= chance * size, expected_count(x, i, n, happens)
    )
    proof.calculate("divide by |Q_ε|", proof.goal)
    return proof.qed("")


def ends_say(labels: Term, said: Term) -> Term:
    return equal(labels(u(i), x), said) & equal(labels(v(i), x), said)


def kept(labels: Term, said: Term) -> Term:
    """How many long edges survive that answer at x."""
    return among_long(ends_say(labels, said))


def vote_of(ones: Term, zeros: Term) -> Term:
    return if_else(ones > MOST * size, 1, if_else(zeros > MOST * size, -1, 0))


vote = define(
    "Vote",
    [L, x],
    vote_of(kept(L, TRUE), kept(L, FALSE)),
    "+1 or −1 if, by L, over 7/8 of the long edges survive the answer 1 or 0 at x; or else 0",
)
undecided = define(
    "Undecided", [L], probability(x, equal(vote(L, x), 0)), "the chance that the vote by L is 0"
)
_value, _other = variable("f", POINT, REAL), variable("f'", POINT, REAL)
gap = define(
    "MeanGap",
    [_value, _other],
    expectation(x, greatest(_value(x) - _other(x), _other(x) - _value(x))),
    "the mean size of the difference of f and f'",
)
centre_vote = define(
    "CentreVote", [L, x], if_else(L(h, x), 1, -1), "+1 or −1 as h gives x the label 1 or 0, by L"
)
flips = define(
    "Flips",
    [L, L2, i, x],
    equal(L(v(i), x), L(u(i), x)) & ends_say(L2, ~L(u(i), x)),
    "both ends of edge i give x one label by L, and the other by L'",
)
strays = define(
    "EdgeStrays", [L, i, x], ends_say(L, ~L(h, x)), "by L, both ends of edge i differ from h at x"
)
_FEW_FLIP = each_long(probability(x, flips(L, L2, i, x)) <= chance)
_CLOSE = gap(vote(L), vote(L2)) <= 8 * chance / 3 + undecided(L) + undecided(L2)


@lemma(L, L2, chance, states=given([SOME_EDGES, _FEW_FLIP], _CLOSE))
def votes_agree(goal: Term) -> Theorem:
    """If each long edge seldom flips between two labellings, their votes are close."""
    proof, flipped = Proof(goal), among_long(flips(L, L2, i, x))
    opposed = equal(vote(L, x), -vote(L2, x)) & ~equal(vote(L, x), 0)
    for one, other in (TRUE, FALSE), (FALSE, TRUE):
        proof.count("", flipped >= kept(L, one) + kept(L2, other) - size)
    many = opposed >> (flipped >= Fraction(3, 4) * size)
    proof.know(generalise(x, proof.step("if the votes are opposed, 3/4 of the edges flip", many)))
    seldom = markov(flips(L, L2), bind(x, opposed), chance, Fraction(3, 4))
    bound = 2 * probability(x, opposed) + undecided(L) + undecided(L2)
    proof.average(
        "votes differ only if they are opposed, or one is 0", gap(vote(L), vote(L2)) <= bound
    )
    return proof.qed("by Markov's inequality", seldom)


_FEW_STRAY = each_long(probability(x, strays(L, i, x)) <= chance)
_FOLLOWS = gap(vote(L), centre_vote(L)) <= 16 * chance / 7 + undecided(L)


@lemma(L, chance, states=given([SOME_EDGES, _FEW_STRAY], _FOLLOWS))
def vote_follows_centre(goal: Term) -> Theorem:
    """If each long edge seldom strays from h, the vote is close to h's label."""
    proof, strayed = Proof(goal), among_long(strays(L, i, x))
    opposed = equal(vote(L, x), -centre_vote(L, x))
    for said in TRUE, FALSE:
        proof.count("", ~equal(L(h, x), said) >> (strayed >= kept(L, said)))
    many = opposed >> (strayed >= MOST * size)
    proof.know(generalise(x, proof.step("if the vote opposes h, 7/8 of the edges stray", many)))
    seldom = markov(strays(L), bind(x, opposed), chance, MOST)
    bound = 2 * probability(x, opposed) + undecided(L)
    proof.average(
        "the vote differs from h's only if it is opposed, or 0",
        gap(vote(L), centre_vote(L)) <= bound,
    )
    return proof.qed("by Markov's inequality", seldom)


_TRIANGLE = gap(vote(L), vote(_L3)) <= gap(vote(L), vote(L2)) + gap(vote(L2), vote(_L3))


@lemma(L, L2, _L3, states=_TRIANGLE)
def gaps_add(goal: Term) -> Theorem:
    """The gap between votes obeys the triangle inequality."""
    return at_each_point(goal)


@lemma(L, states=gap(vote(L), vote(L)) <= 0)
def no_gap(goal: Term) -> Theorem:
    """A vote is no distance from itself."""
    return at_each_point(goal)


_VIA_VOTES = gap(vote(L), centre_vote(L)) + gap(vote(L), vote(L2)) + gap(vote(L2), centre_vote(L2))


@lemma(L, L2, states=2 * probability(x, ~equal(L(h, x), L2(h, x))) <= _VIA_VOTES)
def centres_apart(goal: Term) -> Theorem:
    """Where h's two labels differ, the gaps between them by way of the votes add to 2 or more."""
    return at_each_point(goal)
