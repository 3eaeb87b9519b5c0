"""Theorem 2: the learners that refute it, its adversary, and the optimal learner."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations, pairwise, permutations, product
from typing import Any, NamedTuple

from hypothesis import strategies as st

from splitindex.impl.classes.table import families as grids
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.edges import Edges, star
from splitindex.impl.core.schedule import Phase, Schedule
from splitindex.impl.index import splitting_index
from splitindex.impl.learners.figure_3.splitting import figure_3
from splitindex.impl.learners.oracle import Oracle
from splitindex.properties.engine.property import Binding, Floor, Profile, Property
from splitindex.properties.models.adversary import bind_duel, duels, useless_prefix
from splitindex.properties.models.contests import best_runs, game_of, with_every_labelling
from splitindex.properties.models.every_run import (
    Described,
    Learner,
    every_run,
    independent_draws,
    runs_of_example,
)
from splitindex.properties.models.splitting import (
    CellModel,
    EdgeCase,
    decided_by_solver,
    edge_values,
    family,
)
from splitindex.properties.strategies.common import HAIR, multiplicities, shares
from splitindex.properties.strategies.line import threshold_edges
from splitindex.properties.strategies.tables import accuracies, all_classes, table_edges, tables
from splitindex.theory import definitions as the
from splitindex.theory.claims import theorem_2 as stated
from splitindex.theory.language.evaluation import Values


def midpoint(oracle: Oracle[int], coin: int) -> str:
    return "100"


def query_or_guess(oracle: Oracle[int], coin: int) -> str:
    pool = oracle.draw(2)
    points = pool.points.tolist()
    is_one = pool.query(points.index(0)) if 0 in points else points[0] == 2
    return "100" if is_one else "000"


LEARNERS = {
    "midpoint": Described(midpoint, draws=0),
    "query or guess": Described(query_or_guess, draws=2),
}


def bind_printed_theorem(example: Mapping[str, Any], _: object) -> Binding:
    table, values = runs_of_example(example, LEARNERS[example["learner"]])
    members = set(map(table.hypothesis, example["S"]))
    printed = {the.S: members.__contains__, the.rho: example["ρ"], the.tau: example["τ"]}
    return Binding({**values, **decided_by_solver(table), **printed})


def miss_masses(profile: Profile) -> Iterator[Fraction]:
    """An even grid up to 1/2, and masses that tend to either end."""
    steps = 400 if profile is Profile.QUICK else 20_000
    yield from (Fraction(step, steps) for step in range(steps // 2, 0, -1))
    for digits in range(3, 20):
        tiny = Fraction(3, 10**digits)  # a whole 1/τ would be raised to exactly, which takes ages
        yield from (tiny, Fraction(1, 2) - tiny)


class AskedPoints(NamedTuple):
    """Points asked in a fixed order. `cells` picks them, modulo their number."""

    case: EdgeCase
    cells: Sequence[int]
    rho: Fraction | None = None
    """If None, as many of the points are kept as the premises allow."""


_ANY_EDGES = table_edges() | threshold_edges()
_QUERIES = st.builds(AskedPoints, _ANY_EDGES, st.lists(st.integers(0, 20), min_size=1, max_size=6))


def bind_queries(instance: AskedPoints, _: object) -> Binding:
    model, values, trivial = edge_values(instance.case)
    asked = [cell % len(model.cells.masses) for cell in instance.cells]
    long = instance.case.edges.longer_than(instance.case.epsilon)
    k, rho = len(asked), instance.rho
    if rho is None:
        splits = long.split(model.cells.points)
        asked = [cell for cell in asked if splits[cell] < 1]
        k, rho = useless_prefix([splits[cell] for cell in asked])
    run = {the.asked: asked.__getitem__, stated.asks: lambda _, t: asked[t], stated.finished: False}
    return Binding({**values, **run, the.k: k, the.rho: rho}, trivial or not k)


def spokes_in_turn(_: Profile) -> Iterator[AskedPoints]:
    """Each query cuts one spoke of a star, up to the last, which is just outside the premise."""
    for leaves in range(2, 8):
        case = EdgeCase(star(grids.singletons(leaves), 0, range(1, leaves + 1)), HAIR)
        yield from (AskedPoints(case, range(k), (1 + HAIR) / leaves) for k in range(1, leaves + 1))


def small_orders(profile: Profile) -> Iterator[AskedPoints]:
    """A path through every small class, up to symmetry, with its points asked in each order."""
    points = 3 if profile is Profile.QUICK else 4
    for rows in all_classes(points, up_to_symmetry=True):
        edges = Edges(Table(rows), pairwise(range(len(rows))))
        case = EdgeCase(edges, HAIR)
        yield from (AskedPoints(case, order) for order in permutations(range(points)))


class Contest(NamedTuple):
    """S is the table. The learner has these budgets, and is optimal at accuracy ε/2."""

    table: Table
    epsilon: Fraction
    draws: int
    queries: int


def contest_values(contest: Contest, *, at_once: bool = False) -> Values:
    table, epsilon, draws, queries = contest
    outputs = with_every_labelling(table)
    game = game_of(outputs, table.hypotheses, lambda miss: miss <= epsilon / 2, queries, draws)
    runs = best_runs(table, game, draws, at_once=at_once)
    return {**CellModel(outputs, table.hypotheses).values(), **runs, the.epsilon: epsilon}


def bind_hard_target(instance: tuple[Contest, Edges[int], Fraction], _: object) -> Binding:
    """A case is trivial if its bound is not positive."""
    contest, edges, rho = instance
    values = contest_values(contest)
    sure = contest.draws and edges.longer_than(contest.epsilon).splitting_mass(rho) == 1
    return Binding(
        {**values, **family(edges), the.rho: rho}, bool(sure) or values[the.k] * rho >= 1
    )


def bind_figure_3(instance: tuple[Contest, Edges[int], Fraction], _: object) -> Binding:
    """Figure 3 with one draw a round, cut short when the contest's draws are used up."""
    (table, epsilon, draws, _queries), edges, rho = instance
    schedule = Schedule((Phase(epsilon / 2, draws, 1),), edges.size)
    learner = Learner(lambda oracle, _: figure_3(oracle, table.hypotheses, schedule).hypothesis)
    runs = every_run(table.labels, independent_draws(table.distribution.masses, draws), learner)
    values = {**CellModel(table, table.hypotheses).values(), **runs, **family(edges)}
    return Binding({**values, the.epsilon: epsilon, the.rho: rho}, trivial=runs[the.k] * rho >= 1)


def bind_budget(instance: tuple[Contest, Fraction], _: object, *, at_once: bool) -> Binding:
    """ρ is just over the splitting index at this τ."""
    contest, tau = instance
    rho = splitting_index(contest.table, contest.epsilon, tau, time_limit=None).upper + HAIR
    values = contest_values(contest, at_once=at_once)
    return Binding({**values, **decided_by_solver(contest.table), the.rho: rho, the.tau: tau})


def small_contests(profile: Profile, budgets: Sequence[tuple[int, int]]) -> Iterator[Contest]:
    """Every class of a few hypotheses on three points up to symmetry, ε just under each length."""
    quick = profile is Profile.QUICK
    weights = [(1, 1, 1)] if quick else [(1, 1, 1), (1, 2, 5), (5, 1, 2), (2, 5, 1), (1, 9, 9)]
    for rows, masses in product(all_classes(3, up_to_symmetry=True), weights):
        if len(rows) <= (4 if quick else 5):
            table = Table(rows, masses)
            lengths = {table.distance(*pair) for pair in combinations(table.hypotheses, 2)}
            for length, (draws, queries) in product(sorted(lengths), budgets):
                yield Contest(table, length * (1 - HAIR), draws, queries)


def small_edge_sets(profile: Profile) -> Iterator[tuple[Contest, Edges[int], Fraction]]:
    """Each long edge alone, and all together, with ρ just over what each point achieves."""
    margins = [HAIR] if profile is Profile.QUICK else [HAIR, Fraction(1, 7)]
    for contest in small_contests(profile, [(0, 0), (1, 1), (2, 1)]):
        table = contest.table
        long = Edges(table, combinations(table.hypotheses, 2)).longer_than(contest.epsilon)
        for edges in [*(Edges(table, [pair]) for pair in long.pairs), long]:
            achieved = {Fraction(0), *edges.split(table.cells([]).points)}
            for split, margin in product(sorted(achieved), margins):
                yield contest, edges, split + margin


def small_budgets(profile: Profile) -> Iterator[tuple[Contest, Fraction]]:
    """With no draws, or one at τ = 1/4, the conclusion needs its other half or a false premise."""
    budgets = [(0, 0), (1, 1), (2, 1), (2, 2)]
    if profile is Profile.THOROUGH:
        budgets.append((3, 1))
    # One edge, and τ just over its length: one draw finds each end, and two find both at once.
    for length, draws in (the.HALF, 1), (the.HALF - 2 * HAIR, 2):
        table = Table([[0, 0], [1, 0]], [length, 1 - length])
        yield Contest(table, length * (1 - HAIR), draws, 1), length + HAIR
    yield from product(small_contests(profile, budgets), [Fraction(1, 4), Fraction(2, 5)])


def _on_budgets(name: str, *, clause: int, at_once: bool) -> Property:
    bind = partial(bind_budget, at_once=at_once)
    return Property(name, small_budgets, bind, Floor(3, 30), clause, inner_steps=False)


@st.composite
def contests(draw: st.DrawFn) -> tuple[Contest, Edges[int], Fraction]:
    table = draw(tables(points=4, hypotheses=4))
    draws, queries = draw(st.sampled_from([(1, 1), (2, 1), (2, 2), (0, 0)]))
    member = st.sampled_from(table.hypotheses)
    pairs = [(0, 1), *draw(st.lists(st.tuples(member, member), max_size=3))]
    edges = Edges(table, pairs, [draw(multiplicities()) for _ in pairs])
    return Contest(table, draw(accuracies(table)), draws, queries), edges, draw(shares())


PROPERTIES = {
    "theorem-2": [Property("the counterexamples", None, bind_printed_theorem)],
    "theorem-2-miss": [
        Property("masses up to 1/2", miss_masses, lambda tau, _: Binding({the.tau: tau}))
    ],
    "theorem-2-adversary": [
        Property("the spokes of a star in turn", spokes_in_turn, bind_queries, Floor(21, 21)),
        Property("small classes, in each order", small_orders, bind_queries, Floor(90, 9000)),
        Property("generated queries", _QUERIES, bind_queries, Floor(60, 1000)),
        Property("each of our learners", duels, bind_duel, Floor(30, 180)),
    ],
    "theorem-2-repaired": [
        Property(
            "optimal learners on small classes", small_edge_sets, bind_hard_target, Floor(300, 9000)
        ),
        _on_budgets("the budgets of optimal learners", clause=1, at_once=False),
        _on_budgets("all targets at once", clause=2, at_once=True),
        Property(
            "optimal learners on generated classes", contests(), bind_hard_target, Floor(25, 300)
        ),
        Property("Figure 3, cut short", contests(), bind_figure_3, Floor(10, 200)),
    ],
}
