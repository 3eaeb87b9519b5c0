"""The limits of the results on the line, the star of intervals, and the circle."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple, cast

from hypothesis import strategies as st

from impl.classes.line import EMPTY, Interval, Intervals, Thresholds
from impl.constructions import spaced_intervals
from impl.distributions import LineDistribution
from properties.binding import World, edge_values
from properties.grids import GridCase, bind_grid, interval_grids
from properties.property import Binding, Floor, Profile, Property
from properties.strategies.circle import arc_edges
from properties.strategies.common import HAIR, EdgeCase, open_unit, shares
from properties.strategies.line import distributions, interval_edges, tiled_intervals
from theory.proofs.star import leaf

HALF = Fraction(1, 2)


class Raised(NamedTuple):
    line: LineDistribution
    epsilon: Fraction
    rho: Fraction
    tau: Fraction


@st.composite
def raised_constants(draw: st.DrawFn) -> Raised:
    """One of ρ and τ above its value in `thresholds`, or now and then exactly at it."""
    epsilon, over = draw(open_unit()) / 2, draw(st.sampled_from([HAIR, HAIR, HALF, Fraction(0)]))
    raises_rho, lowered = draw(st.booleans()), draw(shares(one=True))
    rho, tau = (1 + over, lowered) if raises_rho else (lowered, 1 + over)
    return Raised(draw(distributions(atoms=False)), epsilon, rho / 2, tau * epsilon)


def bind_raised(case: Raised, _: object) -> Binding:
    length = case.epsilon + min(case.epsilon * HAIR, HALF - case.epsilon) / 2
    ends = [end for edge in spaced_intervals(case.line, 2, length) for end in edge]
    world = World(Thresholds(case.line), ends)
    constants = {"ε": case.epsilon, "ρ": case.rho, "τ": case.tau, "Atomless": not case.line.atoms}
    decided = {"AllThresholdsExist": True, "Splittable": world.is_splittable}
    return Binding({**world.values(), **constants, **decided})


def star_values(
    line: LineDistribution, leaves: list[Interval], epsilon: Fraction
) -> dict[str, Any]:
    return {
        **World(Intervals(line), [EMPTY, *leaves]).values(),
        "N": len(leaves),
        "h0": EMPTY,
        "ε": epsilon,
        "Atomless": not line.atoms,
        "AllIntervalsExist": True,
        "leaf": leaves.__getitem__,
        str(leaf.sort): [leaves.__getitem__],  # the one witness that ∃ is offered
    }


def bind_printed_star(instance: Mapping[str, Any], _: object) -> Binding:
    line, epsilon = LineDistribution(), instance["ε"]
    return Binding(star_values(line, spaced_intervals(line, instance["N"], epsilon), epsilon))


class IntervalStar(NamedTuple):
    line: LineDistribution
    leaves: int
    epsilon: Fraction


@st.composite
def interval_stars(draw: st.DrawFn) -> IntervalStar:
    """N = ⌈1/ε⌉ − 1, with ε anywhere from 1/(N+1) to just under 1/N; or else ε = 1/N."""
    leaves, place = (
        draw(st.integers(1, 6)),
        draw(shares(zero=True) | st.sampled_from([1 - HAIR, Fraction(1)])),
    )
    return IntervalStar(draw(distributions(atoms=False)), leaves, 1 / (leaves + 1 - place))


def bind_repaired_star(case: IntervalStar, _: object) -> Binding:
    line, count, epsilon = case
    leaves = spaced_intervals(line, count, (epsilon + Fraction(1, count)) / 2)
    return Binding({**star_values(line, leaves, epsilon), "ρ": (1 + HAIR) / count})


def bind_sharp(instance: tuple[EdgeCase, Fraction], _: object) -> Binding:
    case, share = instance
    _, values, trivial = edge_values(case)
    atoms = cast(Intervals, case.edges.space).distribution.atoms
    return Binding({**values, "τ": share * case.epsilon, "Atomless": not atoms}, trivial)


def sharp_grids(profile: Profile) -> Iterator[tuple[GridCase, Fraction]]:
    return product(interval_grids(profile), [Fraction(1, 8), 1 - HAIR])


def bind_sharp_grid(instance: tuple[GridCase, Fraction], rng: object) -> Binding:
    """A grid's point stands for a cell of a density, so its class is part of an atomless one."""
    case, share = instance
    return Binding({**bind_grid(case, rng).values, "τ": share * case.epsilon, "Atomless": True})


def bind_arcs(case: EdgeCase, _: object) -> Binding:
    _, values, trivial = edge_values(case)
    return Binding({**values, "start": lambda h: h.start, "length": lambda h: h.length}, trivial)


_TAU_SHARES = st.just(Fraction(1, 8)) | open_unit()
PROPERTIES = {
    "thresholds-tight": [Property("two disjoint edges", raised_constants(), bind_raised)],
    "intervals-star": [Property("the printed star", None, bind_printed_star)],
    "intervals-star-repaired": [Property("spaced intervals", interval_stars(), bind_repaired_star)],
    "intervals-sharp": [
        Property(
            "generated edge sets", st.tuples(interval_edges(atoms=False), _TAU_SHARES), bind_sharp
        ),
        Property(
            "five edges that tile a window",
            st.tuples(tiled_intervals(), _TAU_SHARES),
            bind_sharp,
            Floor(20, 500),
        ),
        Property("all edge sets on grids", sharp_grids, bind_sharp_grid, Floor(40, 200)),
    ],
    "circle-splitting": [Property("generated edge sets", arc_edges(), bind_arcs)],
}
