"""Our covers cover, and are no larger than Haussler's."""

from fractions import Fraction

from theory.claim import Claim
from theory.definitions import H, distance, h, i, radius
from theory.facts import dimension, haussler, vc_at_most
from theory.kernel.terms import HYPOTHESIS, INT, Term, variable
from theory.logic import given, some

N, M = variable("N", INT), variable("M", INT)
member = variable("cover", INT, HYPOTHESIS)


def cover_size(reach: Term = radius, exponent: Term = dimension) -> Claim:
    in_range = radius > 0, radius <= 1
    return Claim(
        "cover-size",
        given([*in_range, H(h)], some(i, N, distance(h, member(i)) <= reach) & (N <= M))
        & given([*in_range, vc_at_most(H, dimension)], haussler(radius, exponent) >= M),
        "Our r-cover of a class of VC dimension d covers it, with at most 2((2e/r) ln(2e/r))ᵈ "
        "members.",
        section="2.4",
        remark="The paper cites Haussler (1992) for the existence of such a cover, and `theorem-4` "
        "assumes it. Here cover(0), ..., cover(N−1) is what the class's `cover(r)` returns, and M "
        "is its `cover_size(r)`, which is known even where the cover is too large to build. The "
        "VC dimension is the one that the class declares, and the cover's members are taken to be "
        "in the class, since they are built from its own parameters.",
    )


CLAIMS = [
    cover_size().with_false_variants(
        {
            "radius 0.99r": cover_size(reach=Fraction(99, 100) * radius),
            "exponent d − 1": cover_size(exponent=dimension - 1),
        }
    )
]
