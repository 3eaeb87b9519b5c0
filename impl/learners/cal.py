"""The naive strategy of section 4, due to Cohn, Atlas and Ladner (1994)."""

from fractions import Fraction

from splitindex.impl.core.hypothesis_class import H
from splitindex.impl.core.listed_version_space import has_versions, versions_of
from splitindex.impl.learners.bounds import ALWAYS, MEAN, Bound, Setting, most_disagreements
from splitindex.impl.learners.oracle import Oracle
from splitindex.impl.learners.queries import Queries
from splitindex.impl.learners.run import Run

LARGEST_BATCH = 2**16


def cal(oracle: Oracle[H], epsilon: Fraction, delta: Fraction) -> Run[H]:
    """Go through the passive learner's sample, and query only where the version space disagrees.

    So each query is a random point of disagreement. The other labels are implied, so the output
    has the passive learner's guarantee.
    """
    versions = versions_of(oracle.space)
    size, drawn = versions.sample_size(epsilon, delta), 0
    queries = Queries(oracle, "disagreement")
    if oracle.draws + size > oracle.max_draws:
        oracle.draw(size)  # refused now, and not after the last batch
    while drawn < size and versions.size != 1:
        pool = oracle.draw(min(size - drawn, 64 + drawn, LARGEST_BATCH))
        drawn += len(pool)
        for position in versions.uncertain(pool.points):
            point = pool.points[position : position + 1].tolist()[0]
            versions.add(point, queries.ask(pool, position))
            if versions.size is not None:
                queries.note(hypotheses=versions.size)
    return queries.finish(versions.member())


def cal_bound(setting: Setting[H]) -> Bound | None:
    if not has_versions(setting.space):
        return None
    versions = versions_of(setting.space)
    sample = versions.sample_size(setting.epsilon, setting.delta)
    if (mean := versions.mean_queries(sample)) is not None:
        return Bound(mean, MEAN)
    most = most_disagreements(setting.space)
    return Bound(sample if most is None else min(sample, most), ALWAYS)
