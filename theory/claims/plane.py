"""Theorem 5 in the plane, where a small ball of separators is a class of thresholds."""

from fractions import Fraction

from theory.claim import Claim
from theory.definitions import ball, epsilon, g, h, label, position, splittable, x
from theory.kernel.terms import HYPOTHESIS, REAL, Term, variable
from theory.logic import define, equal, floor, forall, given

direction = variable("θ", HYPOTHESIS, REAL)
_a = variable("a", REAL)
turn = define("Turn", [_a], _a - floor(_a))


def is_half_turn(separator: Term) -> Term:
    """It is 1 from a quarter turn before its direction up to, but not at, a quarter turn after."""
    ahead = turn(position(x) - direction(separator) + Fraction(1, 4))
    return forall(x, equal(label(separator, x), ahead < Fraction(1, 2)))


semicircles = define("Semicircles", [h], is_half_turn(h))
BALL = ball(semicircles, h, 4 * epsilon)


def theorem_5_plane(share: Fraction = Fraction(1, 2), useful_mass: Term = epsilon) -> Claim:
    return Claim(
        "theorem-5-plane",
        given(
            [semicircles(h), epsilon > 0, epsilon < Fraction(1, 8)],
            splittable(BALL, share, epsilon, useful_mass),
        ),
        "For homogeneous separators in the plane and ε < 1/8, B(h, 4ε) is (1/2, ε, ε)-splittable.",
        inner_steps={"each separator is a half turn": forall(g, is_half_turn(g))},
        remark="A position is an angle in turns, and θ(h) is the angle of h's normal. The paper's "
        "P is uniform, but any P will do: two members of the ball differ from h on mass below 1 "
        "in all, so the ball's boundaries cannot meet, and it is a class of thresholds.",
    )


CLAIMS = [
    theorem_5_plane().with_false_variants(
        {
            "ρ = 0.51": theorem_5_plane(share=Fraction(51, 100)),
            "τ = 1.01ε": theorem_5_plane(useful_mass=Fraction(101, 100) * epsilon),
        }
    )
]
