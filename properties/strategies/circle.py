"""Edge sets in a ball of arcs."""

from fractions import Fraction

from hypothesis import strategies as st

from splitindex.impl.classes.circle.arc import Arc
from splitindex.impl.classes.circle.hypotheses import Circle
from splitindex.impl.core.edges import Edges
from splitindex.properties.models.splitting import EdgeCase
from splitindex.properties.strategies.common import HAIR, shares
from splitindex.properties.strategies.line import Shift, shift_edges, tiling


@st.composite
def arc_edges(draw: st.DrawFn) -> EdgeCase:
    """Edges in B(h, 4ε), where the smaller class of h has mass over 4ε, and often barely."""
    centre = Arc(draw(shares(zero=True)), draw(shares()))
    if draw(st.sampled_from([False] * 7 + [True])):
        centre = Arc(centre.start, min(centre.length, 1 - centre.length))
        tightness, edges = 1 - HAIR, tiling()
    else:
        tightness, edges = draw(st.just(1 - HAIR) | shares()), draw(shift_edges())
    epsilon = min(centre.length, 1 - centre.length) / 4 * tightness

    def moved(shift: Shift) -> Arc:
        left, right = (Fraction(side * epsilon) for side in shift)
        return Arc(centre.start - left, centre.length + left + right)

    pairs = [(moved(first), moved(second)) for (first, second), _ in edges]
    return EdgeCase(Edges(Circle(), pairs, [weight for _, weight in edges]), epsilon, centre)
