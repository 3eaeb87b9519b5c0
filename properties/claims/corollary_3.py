"""Corollary 3: generated stars, the learners that refute its N, and the optimal learner."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

from hypothesis import strategies as st

from splitindex.impl.classes.table import families as grids
from splitindex.impl.core.edges import star
from splitindex.impl.core.geometry import ball
from splitindex.impl.learners.oracle import Oracle
from splitindex.properties.engine.property import Binding, Floor, Profile, Property
from splitindex.properties.models.contests import best_runs, game_of, with_every_labelling
from splitindex.properties.models.every_run import Described, runs_of_example
from splitindex.properties.models.splitting import CellModel, anything, decided_by_solver
from splitindex.properties.strategies.common import HAIR, open_unit
from splitindex.properties.strategies.tables import TableStar, stars
from splitindex.theory import definitions as the
from splitindex.theory.claims import corollary_3 as stated


@st.composite
def star_cases(draw: st.DrawFn) -> tuple[TableStar, Fraction, Fraction]:
    """A star with ρ and τ. One ρ in five is exactly 1/N, just outside the premise."""
    drawn = draw(stars())
    over = draw(st.sampled_from([HAIR, HAIR, Fraction(0), Fraction(1, 4), Fraction(1)]))
    return drawn, (1 + over) / drawn.leaves, draw(open_unit())


def bind_star(instance: tuple[TableStar, Fraction, Fraction], _: object) -> Binding:
    (table, leaves, epsilon, radius), rho, tau = instance
    spokes = star(table, 0, range(1, leaves + 1))
    members = ball(table, table.hypotheses, 0, radius)
    values = {
        **CellModel(table, table.hypotheses).values(),
        **decided_by_solver(table),
        the.H: anything,
        stated.in_ball: members.__contains__,
        the.radius: radius,
        the.N: spokes.size,
        the.centre: spokes.pairs[0][0],
        the.leaf: lambda i: spokes.pairs[i][1],
        the.epsilon: epsilon,
        the.rho: rho,
        the.tau: tau,
    }
    return Binding(values)


def one_spoke(oracle: Oracle[int], coin: int) -> str:
    return "100" if oracle.draw(3).query(0) else "010"


def all_spokes_but_one(oracle: Oracle[int], coin: int) -> str:
    pool = oracle.draw(4)
    left_out, die = divmod(coin, 5)
    otherwise = left_out if die == 0 else None
    found = next((x for x in range(4) if x != left_out and pool.query(x)), otherwise)
    return "".join("1" if x == found else "0" for x in range(4))


LEARNERS = {
    "one spoke, then the midpoint": Described(one_spoke),
    "all spokes but one": Described(all_spokes_but_one, faces=20),
}


def bind_printed_corollary(example: Mapping[str, Any], _: object) -> Binding:
    table, values = runs_of_example(example, LEARNERS[example["learner"]])
    leaves = list(map(table.hypothesis, example["leaves"]))
    star = {
        the.centre: table.hypothesis(example["h0"]),
        the.radius: example["r"],
        the.N: len(leaves),
        the.leaf: leaves.__getitem__,
        the.ball: lambda _, centre, radius, h: h in ball(table, table.hypotheses, centre, radius),
    }
    return Binding({**values, **star})


def bind_star_labels(instance: tuple[TableStar, int], _: object, *, fine: bool) -> Binding:
    """The learner is optimal for all the table at accuracy ε/2, or else for the leaves at ε."""
    (table, leaves, epsilon, _radius), queries = instance
    outputs = with_every_labelling(table)
    targets = table.hypotheses if fine else range(1, leaves + 1)
    accuracy = epsilon / 2 if fine else epsilon
    runs = best_runs(table, game_of(outputs, targets, lambda miss: miss <= accuracy, queries))
    values = {
        **CellModel(outputs, table.hypotheses).values(),
        **runs,
        the.epsilon: epsilon,
        the.N: leaves,
        the.centre: 0,
        the.leaf: lambda i: i + 1,
        stated.optimal_on_star: fine and len(table.hypotheses) == leaves + 1,
    }
    enough = leaves if fine else leaves - 1  # so many queries win on every target
    return Binding(values, trivial=queries >= enough)


def even_stars(profile: Profile) -> Iterator[tuple[TableStar, int]]:
    """Stars whose spokes are single points, beside one point that no spoke uses."""
    most, rests = (4, 5) if profile is Profile.QUICK else (5, 150)
    for leaves, rest in product(range(1, most + 1), range(rests)):
        table = grids.singletons(leaves + 1, [7] * leaves + [rest]).subset(range(leaves + 1))
        for queries, share in product(range(leaves + 1), [1 - HAIR, Fraction(1, 2), HAIR]):
            length = table.distance(0, 1)
            yield TableStar(table, leaves, share * length, length), queries


def _star_properties(accuracy: str, *, clause: int, fine: bool) -> list[Property]:
    bind = partial(bind_star_labels, fine=fine)
    generated = st.tuples(stars(leaves=4, others=1), st.sampled_from([1, 0, 2]))
    return [
        Property(f"even stars at {accuracy}", even_stars, bind, Floor(90, 4500), clause),
        Property(f"generated stars at {accuracy}", generated, bind, Floor(15, 500), clause),
    ]


PROPERTIES = {
    "corollary-3": [Property("generated stars", star_cases(), bind_star)],
    "corollary-3-labels": [Property("the counterexamples", None, bind_printed_corollary)],
    "corollary-3-labels-repaired": [
        *_star_properties("ε/2", clause=0, fine=True),
        *_star_properties("ε", clause=1, fine=False),
    ],
}
