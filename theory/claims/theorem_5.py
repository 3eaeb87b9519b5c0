"""Theorem 5, which the paper states without proof, and a form of it with no √d (section 3.3)."""

from fractions import Fraction

from splitindex.theory.claims.claim import Claim, Status
from splitindex.theory.definitions import *

tail, tan = variable("Tail", REAL, REAL), variable("tan", REAL, REAL)

BALL = ball(separators, h, 4 * epsilon)
SETTING = uniform(D), separators(h), epsilon > 0
EIGHTH, SHARP_RANGE = Fraction(1, 8), Fraction(1, 100)

_INNER_STEPS = {
    "h labels by the sign of a dot product": IS_SEPARATOR,
    "the edges sampled are the long ones": equal(long_edges(*Q, epsilon), count(i, n, is_long(i))),
}
_NAMES = "UniformOnSphere(D) says that P is uniform on the unit sphere in D dimensions. "


def theorem_5(share: Fraction = EIGHTH, factor: Fraction = Fraction(1, 4)) -> Claim:
    return Claim(
        "theorem-5",
        given(
            [*SETTING, D >= 1, epsilon <= ratio(1, 32 * (PI * PI) * root(D))],
            splittable(BALL, share, epsilon, ratio(factor * epsilon, root(D))),
        ),
        "For homogeneous separators on the uniform sphere in D dimensions and ε ≤ 1/(32π²√D), "
        "B(h, 4ε) is (1/8, ε, ε/(4√D))-splittable.",
        section="3.3",
        inner_steps=_INNER_STEPS,
        remark=_NAMES + "The paper has τ = Ω(ε/√D), with no constant and no proof. This follows "
        "from theorem-5-sharp. It is tested exactly for D = 2, and by confidence bounds for "
        "D = 3, 10 and 50.",
    )


def proof_constants(*thousandths: int) -> Term:
    """The four numbers in the proof, and the inequality that each has to meet."""
    typical, length, enough, mass = (as_term(Fraction(value, 1000)) for value in thousandths)
    apart, near, quarter = Fraction(3, 5), Fraction(2, 5), Fraction(1, 4)
    density = ratio(exp(-near * near / 2), root(2 * PI))
    return equal(epsilon, SHARP_RANGE) >> all_of(
        tail(apart) - 2 * tail(ratio(near, tan(4 * PI * epsilon))) > typical,
        apart * PI * density > length,
        (typical - quarter) / (1 - quarter) > enough,
        enough * length > mass,
        mass > quarter,
    )


CONSTANTS = 545, 694, 393, 272


def theorem_5_sharp(
    share: Fraction = EIGHTH,
    useful_mass: Operand = epsilon / 4,
    constants: tuple[int, ...] = CONSTANTS,
) -> Claim:
    return Claim(
        "theorem-5-sharp",
        given(
            [*SETTING, D >= 2, epsilon <= SHARP_RANGE],
            splittable(BALL, share, epsilon, useful_mass),
        )
        & proof_constants(*constants),
        "For ε ≤ 1/100 the same ball is (1/8, ε, ε/4)-splittable, in every dimension from 2 up.",
        inner_steps=_INNER_STEPS,
        remark=_NAMES + "Tail(z) is the chance that a standard normal exceeds z in size. The "
        "second clause holds the numbers of this argument, at the worst ε, and is checked by "
        "interval arithmetic; the argument itself has no machine proof. Labels ignore length, so "
        "let a point be Gaussian, with part t along h and part g across it. A member of the ball "
        "is h + u with |u| ≤ tan(4πε), and for fixed g it is the threshold −u·g on t. The ends of "
        "a long edge have |u − u'| > πε. With chance over 0.545 their thresholds are over 0.6πε "
        "apart and within 0.4 of zero, so that t cuts the edge with chance over 0.694ε. By "
        "Markov's inequality, with chance over 0.393 that goes for a quarter of the edges. The "
        "result for thresholds then halves that quarter, on mass over 0.272ε in all.",
        letters={
            tail: "Tail(z) is the chance that a standard normal exceeds z in size",
            tan: "the tangent",
        },
    )


def _raised(place: int) -> tuple[int, ...]:
    return tuple(value + (position == place) for position, value in enumerate(CONSTANTS))


_OVER_HALF = Fraction(51, 100)

PLANE_BALL = ball(semicircles, h, 4 * epsilon)


def theorem_5_plane(share: Fraction = Fraction(1, 2), useful_mass: Term = epsilon) -> Claim:
    return Claim(
        "theorem-5-plane",
        given(
            [semicircles(h), epsilon > 0, epsilon < Fraction(1, 8)],
            splittable(PLANE_BALL, share, epsilon, useful_mass),
        ),
        "For homogeneous separators in the plane and ε < 1/8, B(h, 4ε) is (1/2, ε, ε)-splittable.",
        reach=Status.PROVED,
        inner_steps={"each separator is a half turn": forall(g, is_half_turn(g))},
        remark="A position is an angle in turns, and θ(h) is the angle of h's normal. The paper's "
        "P is uniform, but any P will do: two members of the ball differ from h on mass below 1 "
        "in all, so the ball's boundaries cannot meet, and it is a class of thresholds.",
    )


CLAIMS = [
    theorem_5().with_false_variants(
        {"ρ = 0.51": theorem_5(_OVER_HALF), "τ = 1.42ε/√D": theorem_5(factor=Fraction(142, 100))}
    ),
    theorem_5_sharp().with_false_variants(
        {
            "ρ = 0.51": theorem_5_sharp(_OVER_HALF),
            "τ = 1.01ε": theorem_5_sharp(useful_mass=Fraction(101, 100) * epsilon),
            **{
                f"0.{value + 1} for 0.{value}": theorem_5_sharp(constants=_raised(place))
                for place, value in enumerate(CONSTANTS)
            },
        }
    ),
    theorem_5_plane().with_false_variants(
        {
            "ρ = 0.51": theorem_5_plane(share=Fraction(51, 100)),
            "τ = 1.01ε": theorem_5_plane(useful_mass=Fraction(101, 100) * epsilon),
        }
    ),
]
