"""Choosing safely from a cover so coarse that answers may contradict its best member."""

from fractions import Fraction
from itertools import count
from math import ceil

import numpy as np

from splitindex.impl.base.arrays import Labels
from splitindex.impl.base.logarithms import ceil_lg
from splitindex.impl.core.cover import Cover
from splitindex.impl.core.hypothesis_class import H
from splitindex.impl.learners.oracle import Oracle, PoolExhausted, point_keys
from splitindex.impl.learners.run import Outcome, QueryStep, Run

COARSENESS = 6  # ε over the cover's radius


def hold_duels(
    oracle: Oracle[H], cover: Cover[H], epsilon: Fraction, delta: Fraction, trace: list[QueryStep]
) -> Run[H]:
    """A member with err ≤ ε, with probability ≥ 1−δ, from a cover of radius r = ε/6.

    The member with fewest mistakes duels each rival over 5r away, on fresh points at which they
    differ, until one leads by L. Losers are dropped, and a champion that beats all is returned.
    The target's neighbour errs on under a fifth of such points, so by the gambler's ruin it
    loses a duel with probability under 4^−L. If it loses none, it is within 5r of the output.
    """
    metric = cover.metric()
    limit = metric.limit(epsilon - epsilon / COARSENESS)
    alive = np.ones(len(cover), dtype=bool)
    for bout in count(1):
        champion = _fewest_mistakes(oracle, cover, alive)
        lead = ceil(ceil_lg(bout * (bout + 1) * len(cover) / delta) / 2)
        others = np.flatnonzero(alive)
        rivals = others[metric.gaps(np.array([champion]), others) > limit]
        scores = np.zeros(len(rivals), dtype=np.int64)  # the champion's leads
        while alive[champion] and alive[rivals].any():
            rivals, scores = rivals[scores < lead], scores[scores < lead]
            try:
                pool = oracle.draw(64)
            except PoolExhausted:
                return Run.of(oracle, cover[champion], trace, Outcome.EXHAUSTED)
            labels = cover.take(np.append(champion, rivals)).predict(pool.points)
            for position, own in enumerate(labels[0]):
                duelling = alive[rivals] & (labels[1:, position] != own)
                if alive[champion] and duelling.any():
                    answer = pool.query(position)
                    scores[duelling] += 1 if answer == own else -1
                    alive[rivals], alive[champion] = scores < lead, scores.min() > -lead
                    point = point_keys(pool.points[position : position + 1])[0]
                    trace.append(QueryStep(point, answer, int(alive.sum()), stage="duels"))
        if alive[champion]:
            break
    return Run.of(oracle, cover[champion], trace)


def _fewest_mistakes(oracle: Oracle[H], cover: Cover[H], alive: Labels) -> int:
    points, answers = oracle.answers()
    mistakes = (cover.predict(points) != answers).sum(axis=1) if len(points) else 0
    return int(np.where(alive, mistakes, np.inf).argmin())
