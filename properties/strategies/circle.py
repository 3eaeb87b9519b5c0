"""Edge sets in a ball of arcs."""

from fractions import Fraction

from hypothesis import strategies as st

from splitindex.impl.classes.circle.arc import Arc
from splitindex.impl.classes.circle.hypotheses import Circle
from splitindex.impl.classes.line.interval import Interval
from splitindex.impl.core.edges import Edges
from splitindex.impl.metrics.distributions import LineDistribution
from splitindex.properties.models.splitting import EdgeCase
from splitindex.properties.strategies.common import shares
from splitindex.properties.strategies.line import SHIFT_EDGES, TIGHTNESS, Shift, hardest_edges

_CENTRES = st.builds(Arc, shares(zero=True), shares())


def hardest_arcs(epsilon: Fraction, copies: int, turned: Fraction) -> EdgeCase:
    """The hardest edges of the uniform line, laid on the circle from the angle `turned`."""
    edges, _, centre = hardest_edges(LineDistribution(), epsilon, copies)

    def arc(interval: Interval) -> Arc:
        return Arc(interval.low + turned, interval.high - interval.low)

    pairs = [(arc(first), arc(second)) for first, second in edges]
    return EdgeCase(Edges(Circle(), pairs), epsilon, arc(centre))


@st.composite
def arc_edges(draw: st.DrawFn) -> EdgeCase:
    """Edges in B(h, 4ε), where the smaller class of h has mass over 4ε, and often barely."""
    centre, tightness, edges = draw(_CENTRES), draw(TIGHTNESS), draw(SHIFT_EDGES)
    epsilon = min(centre.length, 1 - centre.length) / 4 * tightness

    def moved(shift: Shift) -> Arc:
        left, right = (Fraction(side * epsilon) for side in shift)
        return Arc(centre.start - left, centre.length + left + right)

    pairs = [(moved(first), moved(second)) for (first, second), _ in edges]
    return EdgeCase(Edges(Circle(), pairs, [weight for _, weight in edges]), epsilon, centre)
