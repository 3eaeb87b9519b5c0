"""Each measure straight from its definition, and a verifier for each kind of witness."""

from fractions import Fraction
from functools import cache
from itertools import combinations, product

from splitindex.impl.measures.queries import Query


def rows_of(table):
    return [tuple(row) for row in table.labels.astype(int).tolist()]


def subsets(rows):
    points = range(len(rows[0]))
    return (chosen for size in range(len(points) + 1) for chosen in combinations(points, size))


def on(row, points):
    return tuple(row[x] for x in points)


def agreeing(rows, labelling, points):
    return sum(on(row, points) == on(labelling, points) for row in rows)


def needed(rows, labelling):
    return next(len(xs) for xs in subsets(rows) if agreeing(rows, labelling, xs) <= 1)


def flips(pattern):
    return [(*pattern[:i], 1 - label, *pattern[i + 1 :]) for i, label in enumerate(pattern)]


def vc_dimension(rows):
    return max(len(xs) for xs in subsets(rows) if len({on(r, xs) for r in rows}) == 2 ** len(xs))


def teaching_dimension(rows):
    return max(needed(rows, row) for row in rows)


def extended_teaching_dimension(rows):
    return max(needed(rows, labelling) for labelling in product((0, 1), repeat=len(rows[0])))


def star_number(rows):
    traces = ({on(row, xs) for row in rows} for xs in subsets(rows))
    return max(len(c) for trace in traces for c in trace if trace.issuperset(flips(c)))


def optimal_queries(rows):
    @cache
    def depth(alive):
        cuts = (frozenset(row for row in alive if row[x]) for x in range(len(rows[0])))
        return min(
            (1 + max(depth(cut), depth(alive - cut)) for cut in cuts if cut and cut != alive),
            default=0,
        )

    return depth(frozenset(rows))


def disagreement_mass(table, centre, radius):
    ball = table.labels[[h for h in table.hypotheses if table.distance(centre, h) <= radius]]
    contested = ball.any(axis=0) & ~ball.all(axis=0)
    return sum(mass for mass, x in zip(table.distribution.masses, contested, strict=True) if x)


def disagreement_coefficient(table, epsilon):
    return max(
        Fraction(disagreement_mass(table, centre, radius)) / radius
        for centre in table.hypotheses
        for radius in {max(epsilon, table.distance(centre, h)) for h in table.hypotheses}
    )


def check_shattered(rows, bracket):
    points, hypotheses = bracket.witness
    assert [on(rows[h], points) for h in hypotheses] == list(product((0, 1), repeat=bracket.lower))


def check_labelling(rows, labelling, points, lower):
    assert agreeing(rows, labelling, points) <= 1
    assert needed(rows, labelling) >= lower


def check_teaching_set(rows, bracket):
    hypothesis, points = bracket.witness
    check_labelling(rows, rows[hypothesis], points, bracket.lower)
    assert not bracket.exact or len(points) == bracket.value


def check_specifying_set(rows, bracket):
    check_labelling(rows, *bracket.witness, bracket.lower)
    assert not bracket.exact or len(bracket.witness.points) == bracket.value


def check_star(rows, bracket):
    centre, points, leaves = bracket.witness
    assert len(points) == bracket.lower
    assert [on(rows[leaf], points) for leaf in leaves] == flips(on(rows[centre], points))


def check_strategy(rows, bracket):
    counts = []
    for target, row in enumerate(rows):
        step, count = bracket.witness, 0
        while isinstance(step, Query):
            step, count = step.if_1 if row[step.point] else step.if_0, count + 1
        assert step == target
        counts.append(count)
    assert max(counts) == bracket.upper


def check_ball(table, epsilon, bracket):
    if bracket.lower:
        centre, radius, mass = bracket.witness
        assert radius >= epsilon
        assert mass == disagreement_mass(table, centre, radius) == bracket.lower * radius


COMBINATORIAL = {
    "vc_dimension": (vc_dimension, check_shattered),
    "teaching_dimension": (teaching_dimension, check_teaching_set),
    "extended_teaching_dimension": (extended_teaching_dimension, check_specifying_set),
    "star_number": (star_number, check_star),
    "optimal_queries": (optimal_queries, check_strategy),
}
