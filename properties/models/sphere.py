"""The splitting mass on a sphere of 3 or more dimensions, by sampling only where it can lie.

Separators within distance r of a pivot w agree with it outside the slab |w·x| ≤ πr. The height
t = w·x of a uniform point has density c·(1−t²)^((d−3)/2). So draw t evenly across the slab, and
keep it with chance (1−t²)^((d−3)/2). The chance that a trial is kept and splits is the splitting
mass over 2πrc. It does not fall with ε, and as it is a chance, Clopper-Pearson bounds it.
"""

from fractions import Fraction
from functools import cache, partial
from math import ceil, prod

import numpy as np

from splitindex.impl.classes.sphere.hypotheses import Sphere
from splitindex.impl.classes.sphere.normals import Normal
from splitindex.impl.core.edges import Edges
from splitindex.properties.engine.sampling import Sampled
from splitindex.properties.models.splitting import EdgeCase, family
from splitindex.theory import definitions as the
from splitindex.theory.language.enclosure import PI, Enclosure, enclose
from splitindex.theory.language.evaluation import Values

FIRST_HITS = 100  # what the first look expects if the splitting mass is ε
LEAST_BATCH = 2000  # so that the last look tells a mass of ε/4 from one 2% smaller


def equator_density(dimension: int) -> Enclosure:
    """c = Γ(d/2)/(√π·Γ((d−1)/2)), which is 1/π for d = 2 and 1/2 for d = 3."""
    first = enclose(Fraction(1, 2)) if dimension % 2 else 1 / PI
    return first * prod(Fraction(d, d - 1) for d in range(2 + dimension % 2, dimension, 2))


def _slab_hits(
    edges: Edges[Normal],
    rho: Fraction,
    pivot: Normal,
    reach: float,
    rng: np.random.Generator,
    trials: int,
) -> int:
    axis = np.array(pivot) / np.linalg.norm(pivot)
    heights = rng.uniform(-reach, reach, trials)
    heights = heights[rng.random(trials) < (1 - heights**2) ** ((len(axis) - 3) / 2)]
    # Moving along the axis keeps a point's direction around it, and labels ignore length.
    points = edges.space.draw_points(rng, len(heights))
    old = points @ axis
    points += np.outer(heights * np.sqrt((1 - old**2) / (1 - heights**2)) - old, axis)
    return int(edges.splits(points, rho).sum())


def sphere_values(case: EdgeCase, rng: np.random.Generator) -> Values:
    """As `edge_values`, with rigorous bounds for distances and confidence bounds for masses."""
    edges, epsilon, centre = case
    space, long = edges.space, edges.longer_than(epsilon)
    assert isinstance(space, Sphere)

    @cache
    def distance(first: Normal, second: Normal) -> Enclosure:
        return Enclosure(*space.distance_bounds(first, second))

    @cache
    def splitting_mass(rho: Fraction) -> Enclosure:
        if not long.size:
            return enclose(1)
        pivot = min(
            [centre, long.ends[0]], key=lambda w: max(map(partial(space.distance, w), long.ends))
        )
        reach = max(distance(pivot, end).high for end in long.ends) * PI.high
        scale = 2 * reach * equator_density(space.dimension)
        hits = partial(_slab_hits, long, rho, pivot, float(reach), rng)
        return Sampled(hits, max(LEAST_BATCH, ceil(FIRST_HITS * scale.high / epsilon)), scale)

    return {
        **family(edges),
        the.epsilon: epsilon,
        the.h: centre,
        the.distance: distance,
        the.long_edges: lambda *_: long.size,
        the.splitting_mass: lambda n, u, v, e, rho: splitting_mass(rho),
    }
