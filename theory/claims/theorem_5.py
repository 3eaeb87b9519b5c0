"""Theorem 5, which the paper states without proof, and a form of it with no √d (section 3.3)."""

from fractions import Fraction

from splitindex.theory.claims.claim import Claim, Status
from splitindex.theory.definitions import *

BALL = ball(separators, h, 4 * epsilon)
SETTING = uniform(D), separators(h), epsilon > 0
EIGHTH, SHARP_RANGE = Fraction(1, 8), Fraction(1, 100)

_INNER_STEPS = {
    "h labels by the sign of a dot product": IS_SEPARATOR,
    "the edges sampled are the long ones": equal(long_edges(*Q, epsilon), count(i, n, is_long(i))),
}


def theorem_5(share: Fraction = EIGHTH, factor: Fraction = Fraction(1, 4)) -> Claim:
    return Claim(
        "theorem-5",
        given(
            [*SETTING, D >= 1, PI >= 2, epsilon <= ratio(1, 32 * (PI * PI) * root(D))],
            splittable(BALL, share, epsilon, ratio(factor * epsilon, root(D))),
        ),
        "For homogeneous separators on the uniform sphere in d dimensions and ε ≤ 1/(32π²√d), "
        "B(h, 4ε) is (1/8, ε, ε/(4√d))-splittable.",
        title="Theorem 5",
        section="3.3",
        reach=Status.PROVED,
        inner_steps=_INNER_STEPS,
        remark="The paper has τ = Ω(ε/√d), with no constant and no proof. The range of ε hangs on "
        "a restored symbol: the extracted text has 32, a gap and a 2, which we read as 32π². The "
        "proof needs only π ≥ 2, as theorem-5-sharp covers every ε ≤ 1/100.",
    )


def theorem_5_sharp(share: Fraction = EIGHTH, useful_mass: Operand = epsilon / 4) -> Claim:
    return Claim(
        "theorem-5-sharp",
        given(
            [*SETTING, D >= 2, epsilon <= SHARP_RANGE],
            splittable(BALL, share, epsilon, useful_mass),
        ),
        "For homogeneous separators on the uniform sphere in d ≥ 2 dimensions and ε ≤ 1/100, "
        "B(h, 4ε) is (1/8, ε, ε/4)-splittable.",
        title="Theorem 5, sharpened",
        sharpens="theorem-5",
        change="τ = ε/4 in place of Ω(ε/√d), for all ε ≤ 1/100: no √d in either.",
        reach=Status.PROVED,
        inner_steps=_INNER_STEPS,
        remark="Of P the proof uses only that rotations and reflections keep the mass of cones, "
        "and that hyperplanes through 0 have no mass. A cone here is a set of points that is "
        "given by the labels of finitely many separators. It is tested exactly for D = 2, and by "
        "confidence bounds for D = 3, 10 and 50.",
    )


PLANE_BALL = ball(semicircles, h, 4 * epsilon)


def theorem_5_plane(share: Fraction = Fraction(1, 2), useful_mass: Term = epsilon) -> Claim:
    return Claim(
        "theorem-5-plane",
        given(
            [semicircles(h), epsilon > 0, epsilon < Fraction(1, 8)],
            splittable(PLANE_BALL, share, epsilon, useful_mass),
        ),
        "For homogeneous separators in the plane and ε < 1/8, B(h, 4ε) is (1/2, ε, ε)-splittable.",
        title="Theorem 5 in the plane",
        sharpens="theorem-5",
        change="For d = 2, ρ = 1/2 and τ = ε.",
        reach=Status.PROVED,
        inner_steps={"each separator is a half turn": forall(g, is_half_turn(g))},
        remark="A position is an angle in turns, and θ(h) is the angle of h's normal. The paper's "
        "P is uniform, but any P will do: two members of the ball differ from h on mass below 1 "
        "in all, so the ball's boundaries cannot meet, and it is a class of thresholds.",
    )


# An odd star of n even spokes in a plane has ρ ≤ (n−1)/2n, but for a mass of about 1.23ε/n.
# In three dimensions that is less than ε/(4√3) from n = 9, and less than ε/4 from n = 5.
CLAIMS = [
    theorem_5().with_false_variants(
        {
            "ρ = 0.45": theorem_5(Fraction(45, 100)),
            "τ = 1.42ε/√D": theorem_5(factor=Fraction(142, 100)),
        }
    ),
    theorem_5_sharp().with_false_variants(
        {
            "ρ = 0.41": theorem_5_sharp(Fraction(41, 100)),
            "τ = 1.01ε": theorem_5_sharp(useful_mass=Fraction(101, 100) * epsilon),
        }
    ),
    theorem_5_plane().with_false_variants(
        {
            "ρ = 0.51": theorem_5_plane(share=Fraction(51, 100)),
            "τ = 1.01ε": theorem_5_plane(useful_mass=Fraction(101, 100) * epsilon),
        }
    ),
]
