"""Supervised learning: label every point drawn."""

from fractions import Fraction

import numpy as np

from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import brief
from splitindex.impl.core.hypothesis_class import H, checked_labels
from splitindex.impl.core.listed_version_space import has_versions, versions_of
from splitindex.impl.learners.bounds import ALWAYS, Bound, Setting, most_labels
from splitindex.impl.learners.oracle import Oracle, point_keys
from splitindex.impl.learners.queries import MAX_LABELS
from splitindex.impl.learners.run import Outcome, QueryStep, Run


def passive(oracle: Oracle[H], epsilon: Fraction, delta: Fraction) -> Run[H]:
    """Label a sample so large that every hypothesis consistent with it is accurate, and return one.

    The sizes are ⌈ln(2/δ)/ε⌉ for thresholds and half circles, ⌈ln(|H|/δ)/ε⌉ for a table, and
    `vc_sample_size` for the other classes of the paper.
    """
    versions = versions_of(oracle.space)
    size = versions.sample_size(epsilon, delta)
    limit = 4 * MAX_LABELS // max(4, versions.width)
    if size > limit:
        raise InputError(
            f"passive learning needs {brief(size)} points; the limit is {limit:,}: raise epsilon"
        )
    pool = oracle.draw(size)
    versions.add_all(pool.points, pool.query_all())
    hypothesis = versions.member()
    points, answers = oracle.answers()
    fits = np.array_equal(checked_labels(oracle.space, hypothesis, points), answers)
    trace = (
        QueryStep(point, answer, stage="sample")
        for point, answer in zip(point_keys(points), answers.tolist(), strict=True)
    )
    return Run.of(oracle, hypothesis, trace, Outcome.FINISHED if fits else Outcome.INCONSISTENT)


def passive_bound(setting: Setting[H]) -> Bound | None:
    if not has_versions(setting.space):
        return None
    sample, most = setting.sample_size(), most_labels(setting.space)
    return Bound(sample if most is None else min(sample, most), ALWAYS)
