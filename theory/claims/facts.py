"""The textbook facts that a `conditional` proof may assume. The list is closed.

No fact mentions splitting, edges or learners. Every set is taken to be measurable.
"""

from typing import NamedTuple

from splitindex.theory.definitions import *


class Fact(NamedTuple):
    statement: Term
    summary: str


FACTS = {
    "haussler-cover": Fact(
        forall(
            [H, radius, dim],
            given(
                [radius > 0, radius <= 1, dim >= 0, vc_at_most(H, dim)],
                has_cover(H, radius, haussler(radius, dim)),
            ),
        ),
        "A class of VC dimension at most d has an r-cover of at most 2((2e/r) ln(2e/r))ᵈ of its "
        "members, for 0 < r ≤ 1 (Haussler 1992).",
    ),
}
