"""Checking a learner's output on fresh random labels, which needs no premise on the labels."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from splitindex.impl.base.errors import InputError
from splitindex.impl.base.logarithms import ceil_ln, floor_ln
from splitindex.impl.core.hypothesis_class import H, checked_labels
from splitindex.impl.learners.oracle import Oracle, point_keys
from splitindex.impl.learners.queries import MAX_LABELS
from splitindex.impl.learners.run import CONFIRMATION, Outcome, QueryStep, Run

FALSE_ALARM = Fraction(1, 1000)


def labels_to_pass(mistakes: int, epsilon: Fraction, delta: Fraction) -> int:
    """The least n with W ≥ 1/δ, where W = e^(εn/2) / 2^k after k mistakes on n labels.

    This is Wald's sequential test. If the error is at least ε, a label does not raise W on average,
    so by Ville's inequality W ever reaches 1/δ with probability at most δ.
    """
    return ceil_ln(2**mistakes / delta, epsilon / 2)


def is_hopeless(mistakes: int, labels: int, epsilon: Fraction) -> bool:
    """Whether W ≤ FALSE_ALARM. If the error is at most ε/2, the same argument holds of 1/W."""
    odds = 2**mistakes * FALSE_ALARM
    return odds > 1 and labels <= floor_ln(odds, epsilon / 2)


def confirmed(
    learner: Callable[[Fraction], Run[H]], oracle: Oracle[H], epsilon: Fraction, delta: Fraction
) -> Run[H]:
    """The learner's run, with a last stage `confirmation`. If that fails, it is unconfirmed.

    The learner is asked for error ε/2, as no test can tell an error just under ε from one over it.
    """
    if labels_to_pass(0, epsilon, delta) > MAX_LABELS:
        raise InputError(f"a confirmation is limited to {MAX_LABELS:,} labels; raise epsilon")
    run = learner(epsilon / 2)
    if run.outcome in (Outcome.EXHAUSTED, Outcome.INCONSISTENT):
        return run
    steps: list[QueryStep] = []
    if not passes_wald_test(oracle, run.hypothesis, epsilon, delta, steps):
        outcome = Outcome.UNCONFIRMED
    elif run.outcome is Outcome.ONE_LABEL:
        outcome = Outcome.ONE_LABEL
    else:
        outcome = Outcome.FINISHED
    trace = (*run.trace, *steps)
    return replace(run, labels=oracle.labels, draws=oracle.draws, trace=trace, outcome=outcome)


def passes_wald_test(
    oracle: Oracle[H], hypothesis: H, epsilon: Fraction, delta: Fraction, trace: list[QueryStep]
) -> bool:
    labels, mistakes, most = 0, 0, min(MAX_LABELS, oracle.max_draws - oracle.draws)
    while labels < (needed := labels_to_pass(mistakes, epsilon, delta)):
        if needed > most or is_hopeless(mistakes, labels, epsilon):
            return False
        count = _batch(labels, needed)
        mistakes += _mistakes(oracle, hypothesis, count, trace)
        labels += count
    return True


def passes_flawlessly(
    oracle: Oracle[H], hypothesis: H, epsilon: Fraction, delta: Fraction, trace: list[QueryStep]
) -> bool:
    """Whether it is right on n = ⌈ln(1/δ)/ε⌉ labels. At error ε the chance is (1−ε)^n ≤ δ."""
    labels, needed = 0, ceil_ln(1 / delta, epsilon)
    while labels < needed:
        count = _batch(labels, needed)
        if _mistakes(oracle, hypothesis, count, trace):
            return False
        labels += count
    return True


def _batch(labels: int, needed: int) -> int:
    """Batches grow slowly, so that few labels are spent on a bad output."""
    return min(needed - labels, 1 + labels // 8)


def _mistakes(oracle: Oracle[H], hypothesis: H, count: int, trace: list[QueryStep]) -> int:
    points, answers = oracle.sample(count)
    for point, answer in zip(point_keys(points), answers.tolist(), strict=True):
        trace.append(QueryStep(point, answer, stage=CONFIRMATION))
    return int((checked_labels(oracle.space, hypothesis, points) != answers).sum())
