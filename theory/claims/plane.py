"""Theorem 5 in the plane, where a small ball of separators is a class of thresholds."""

from fractions import Fraction
from functools import partial

from theory.claim import Claim, Status
from theory.definitions import epsilon, g, h, splittable
from theory.kernel.terms import Term
from theory.logic import forall, given
from theory.proofs.plane import BALL, is_half_turn, prove_plane, semicircles


def theorem_5_plane(share: Fraction = Fraction(1, 2), useful_mass: Term = epsilon) -> Claim:
    return Claim(
        "theorem-5-plane",
        given(
            [semicircles(h), epsilon > 0, epsilon < Fraction(1, 8)],
            splittable(BALL, share, epsilon, useful_mass),
        ),
        "For homogeneous separators in the plane and ε < 1/8, B(h, 4ε) is (1/2, ε, ε)-splittable.",
        reach=Status.PROVED,
        proof=partial(prove_plane, rho=share),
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
