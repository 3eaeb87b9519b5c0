"""What a learner returns: its hypothesis, its costs, and a trace of its queries."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import Generic

from splitindex.impl.base.describing import clipped
from splitindex.impl.core.hypothesis_class import H
from splitindex.impl.learners.oracle import Oracle

CONFIRMATION = "confirmation"  # the stage


class Outcome(StrEnum):
    """How a run ended.

    The learner's guarantee applies to `FINISHED`, and to `ONE_LABEL`, whose output is a constant.
    `UNCONFIRMED`, `EXHAUSTED` and `INCONSISTENT` carry none.

    Examples
    --------
    >>> from splitindex import Outcome, Thresholds, learn
    >>> learn(Thresholds(), "cal", "1/10", oracle=lambda x: x >= 0.3).outcome is Outcome.UNCONFIRMED
    True
    """

    FINISHED = "finished"  # the learner's guarantee applies, or a confirmation passed
    ONE_LABEL = "one-label"  # the whole pool had one label, and the output is that constant
    UNCONFIRMED = "unconfirmed"  # the learner alone gives no guarantee, and no confirmation passed
    EXHAUSTED = "exhausted"  # the unlabeled points ran out first: no guarantee
    INCONSISTENT = "inconsistent"  # no member of the class gives all the answers: no guarantee


@dataclass(frozen=True)
class QueryStep:
    """One query, and what its answer left. None stands for what the learner does not track.

    `point` is in the form that `oracle.point_keys` gives. A diameter can cost as much as the whole
    run, so a learner passes a function, `measure`, that is called when the diameter is read.
    """

    point: Hashable
    answer: bool
    hypotheses: int | None = None
    edges: int | None = None
    measure: Callable[[], Fraction] | None = field(default=None, repr=False, compare=False)
    stage: str = ""  # which part of the learner asked, if it has several

    @cached_property
    def diameter(self) -> Fraction | None:
        return self.measure() if self.measure else None


@dataclass(frozen=True, repr=False)
class Run(Generic[H]):
    """The output of a learner, with the labels and draws that its oracle counted."""

    hypothesis: H
    labels: int
    draws: int
    trace: tuple[QueryStep, ...]
    outcome: Outcome = Outcome.FINISHED

    @property
    def confirming(self) -> int:
        """How many of the labels were spent on confirming. The others were spent on learning."""
        return sum(step.stage == CONFIRMATION for step in self.trace)

    def __repr__(self) -> str:
        """Without the trace. A hypothesis may be any value, so each field is cut to a line."""
        shown = (f"{name}={value!r}" for name, value in vars(self).items() if name != "trace")
        return f"{type(self).__name__}({', '.join(map(clipped, shown))})"

    @classmethod
    def of(
        cls,
        oracle: Oracle[H],
        hypothesis: H,
        trace: Iterable[QueryStep],
        outcome: Outcome = Outcome.FINISHED,
    ) -> "Run[H]":
        """Each learner's guarantee assumes a target in the class, which a function may not be."""
        if outcome in (Outcome.FINISHED, Outcome.ONE_LABEL) and not oracle.has_target:
            outcome = Outcome.UNCONFIRMED
        return cls(hypothesis, oracle.labels, oracle.draws, tuple(trace), outcome)
