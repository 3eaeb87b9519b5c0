"""The index straight from its definition, with none of the solver's code."""

from fractions import Fraction
from functools import cache
from itertools import combinations, product


def long_pairs(table, epsilon):
    return [pair for pair in combinations(table.hypotheses, 2) if table.distance(*pair) > epsilon]


def splits(table, pairs, counts):
    """For each point, the greatest ρ for which it ρ-splits the edges."""
    return [
        1
        - Fraction(
            max(
                sum(n for (h, g), n in zip(pairs, counts, strict=True) if at[h] == at[g] == y)
                for y in (0, 1)
            ),
            sum(counts) or 1,
        )
        for at in table.labels.T.tolist()
    ]


def splitting_mass(table, split, rho):
    return sum(m for m, s in zip(table.distribution.masses, split, strict=True) if s >= rho)


def value(table, split, tau):
    masses = {rho: splitting_mass(table, split, rho) for rho in split}
    return max(rho for rho, mass in masses.items() if mass > 0 and mass >= (tau or 0))


def all_splits(table, epsilon, edges):
    """The splits of a family of edge sets that holds a worst one for every ρ and τ."""
    pairs = long_pairs(table, epsilon)
    if edges == "multiset":
        family = [[0] * len(pairs), *corners(table, pairs)]
    else:
        family = product(range(2 if edges == "set" else 3), repeat=len(pairs))
    return {tuple(splits(table, pairs, counts)) for counts in family}


def corners(table, pairs):
    """Every vertex of the linear programs that fix the answers at some points.

    At a vertex with k edges, some k answers leave exactly the same weight.
    """
    answers = {
        tuple(int(at[h] == at[g] == y) for h, g in pairs)
        for at in table.labels.T.tolist()
        for y in (0, 1)
    }
    for size in range(1, min(len(pairs), table.labels.shape[1]) + 1):
        for support in combinations(range(len(pairs)), size):
            rows = {tuple(answer[e] for e in support) for answer in answers}
            for tight in combinations(rows, size) if size > 1 else [((1,),)]:
                weights = solve_for_ones(tight)
                if weights and min(weights) > 0:
                    weight_of = dict(zip(support, weights, strict=True))
                    yield [weight_of.get(e, 0) for e in range(len(pairs))]


@cache
def solve_for_ones(rows):
    """The x with rows·x = 1, by Gauss-Jordan elimination, or None if it is not unique."""
    work = [[*map(Fraction, row), Fraction(1)] for row in rows]
    for i in range(len(work)):
        work[i:] = sorted(work[i:], key=lambda row: not row[i])
        if not work[i][i]:
            return None
        lead = [entry / work[i][i] for entry in work[i]]
        work = [[a - row[i] * b for a, b in zip(row, lead, strict=True)] for row in work]
        work[i] = lead
    return [row[-1] for row in work]
