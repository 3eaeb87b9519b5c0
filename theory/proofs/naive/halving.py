"""A draw in doubt halves, on average, the mass in doubt on its side of a threshold.

A key measures how far out a point is on that side. Means cannot be swapped, so the halving is
summed in layers, and each layer is bounded by a quantile.
"""

from splitindex.theory.definitions import *
from splitindex.theory.library.exponentials import quotients
from splitindex.theory.library.probability import mean_between, probability_bounds
from splitindex.theory.tactics import *

on_side, doubt = variable("A", POINT, BOOL), variable("B", POINT, BOOL)
value = variable("f", POINT, REAL)
level, step, quantile = variable("r", REAL), variable("w", REAL), variable("q", REAL)
base, slope, layers = variable("a", REAL), variable("b", REAL), variable("K", INT)

nearer = define(
    "Nearer",
    [doubt, key, y],
    probability(x, doubt(x) & (key(x) < key(y))),
    "the mass of the points of B whose key is under that of y",
)
_MASS, _NEARER = probability(x, doubt(x)), nearer(doubt, key)


def is_side(on_side: Term, key: Term, doubt: Term) -> list[Term]:
    """The side has the greatest keys, and the points in doubt have the least keys of the side."""
    return [
        forall([x, y], given([~on_side(x), on_side(y)], key(x) < key(y))),
        forall(x, doubt(x) >> on_side(x)),
        forall([x, y], given([on_side(x), doubt(y), key(x) <= key(y)], doubt(x))),
    ]


_SETTING = quantiles(key), *is_side(on_side, key, doubt)


def _tail(above: Operand) -> Term:
    return probability(x, doubt(x) & (_NEARER(x) > above))


def _excess(above: Operand) -> Term:
    return expectation(x, if_else(doubt(x) & (_NEARER(x) > above), _NEARER(x) - above, 0))


def _start(goal: Term) -> Proof:
    """A proof that knows the range of Nearer."""
    proof = Proof(goal, probability_bounds(x, doubt(x)))
    proof.average("", forall(y, (_NEARER(y) >= 0) & (_NEARER(y) <= _MASS)))
    mean_between(proof, x, _NEARER(x), 0, 1)
    return proof


@lemma(level, states=given([*_SETTING, level >= 0, level <= _MASS], _tail(level) <= _MASS - level))
def thin_tail(goal: Term) -> Theorem:
    """The points of B that have over r of B nearer have mass P(B) − r at most."""
    proof, before = _start(goal), probability(x, ~on_side(x))
    proof.average("", _tail(level) <= _MASS)
    proof.average("", (level >= _MASS) >> (_tail(level) <= 0))
    with proof.showing("", given([level > 0, level < _MASS], proof.goal)) as inner:
        inner.average("", (before >= 0) & (before + _MASS <= 1))
        under, up_to = probability(x, key(x) < quantile), probability(x, key(x) <= quantile)
        is_quantile = (under <= before + level) & (before + level <= up_to)
        inner.choose(
            "take the key q that is a mass r into B",
            quantile,
            is_quantile,
            use(assume(quantiles(key)), before + level),
        )
        early = given([doubt(y), key(y) <= quantile], _NEARER(y) + before <= under)
        inner.average("no point up to q is in the tail", forall(y, early))
        late = doubt(y) & (key(y) > quantile)
        inner.average("", ~exists(y, late) >> (_tail(level) <= 0))
        fills = forall(y, late >> (_tail(level) + up_to <= before + _MASS))
        inner.average("and if B goes on past q, it holds all of the side up to q", fills, at=[y])
    return proof.conclude("")


@lemma(states=given(_SETTING, _excess(0) <= _MASS * _MASS / 2))
def half_is_nearer(goal: Term) -> Theorem:
    """On average, a point of B has half of B nearer, at most."""
    proof, gap = _start(goal), _excess(0) - _MASS * _MASS / 2
    proof.average("", _excess(_MASS) <= 0)
    with proof.showing("", (gap > 0) >> FALSE) as inner:
        inverse = ratio(1, gap)
        inner.calculate("", inverse > 0, quotients, assume(gap > 0), last=0)
        inner.choose(
            "suppose not, and take many layers K",
            layers,
            (layers >= 1) & (layers > inverse),
            at=[floor(inverse) + 1],
        )
        inner.calculate("", layers * gap > 1, *quotients(inverse), assume(gap > 0))
        inner.choose(
            "of thickness w",
            step,
            equal(step * layers, _MASS),
            *quotients(ratio(_MASS, layers)),
            at=[ratio(_MASS, layers)],
        )
        inner.calculate("", (step >= 0) & (step < gap), inner.step("", layers >= 1), last=3)
        top, low = _MASS - j * step, _MASS - (j + 1) * step
        bound = bind(j, _excess(top) <= step * step * j * (j + 1) / 2)
        one_more = given([j >= 0, j + 1 <= layers, bound(j)], bound(j + 1))
        with inner.showing("each layer adds its thickness times its tail", one_more) as layer:
            facts = layer.step(
                "", (j >= 0) & (j + 1 <= layers) & (step >= 0) & equal(step * layers, _MASS)
            )
            layer.know(algebra((low >= 0) & (low <= _MASS) & equal(top, low + step), facts))
            layer.average("", _excess(low) <= _excess(top) + step * _tail(low))
            layer.have("", _tail(low) <= _MASS - low, thin_tail(low))
            layer.calculate("", layer.goal, facts, assume(bound(j)), last=2)
        inner.induct("add up the layers", j, (j <= layers) >> bound(j))
        inner.have("", _excess(0) <= step * step * layers * (layers + 1) / 2, at=[layers])
        inner.calculate("which leaves P(B)·w/2 over the half", gap <= _MASS * step / 2)
        inner.calculate("", _MASS * step <= step, inner.step("", step >= 0), last=0)
    return proof.conclude("")


_LINEAR = forall(y, doubt(y) >> (value(y) <= base + slope * _NEARER(y)))
_MEAN = expectation(x, if_else(doubt(x), value(x), 0))


@lemma(
    *(on_side, doubt, key, value, base, slope),
    states=given(
        [*_SETTING, bounded(x, value(x)), slope >= 0, _LINEAR],
        base * _MASS + slope * (_MASS * _MASS / 2) >= _MEAN,
    ),
)
def halving(goal: Term) -> Theorem:
    """If f is at most a + b·Nearer on B, its mean there is at most a + b·P(B)/2."""
    proof = _start(goal)
    proof.average("", base * _MASS + slope * _excess(0) >= _MEAN)
    proof.have("", _excess(0) <= _MASS * _MASS / 2, half_is_nearer)
    proof.calculate("", proof.goal, last=2)
    return proof.qed("")
