"""What is asked of a class that is no table, and the bounds that were found."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, NamedTuple, cast

import numpy as np

from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import Number, brief, proportion
from splitindex.impl.core.edges import Edges
from splitindex.impl.core.hypothesis_class import H, HypothesisClass, provides, shown
from splitindex.impl.index.solver import read_radius, read_tau

# The least ε and τ that a sample can resolve, and the least ε that floats can guide a search to.
FINEST_SAMPLED, LEAST_TAU, FINEST_EXACT = Fraction(1, 2**12), Fraction(1, 2**15), Fraction(1, 2**30)
TOP_RUNG, LEAST_RUNGS, MOST_RUNGS = Fraction(1, 8), 5, 8


@dataclass(frozen=True)
class ClassQuestion(Generic[H]):
    """The index of the class, or of a `ball` in it: its centre and radius. No τ means τ → 0."""

    space: HypothesisClass[H]
    epsilon: Fraction
    tau: Fraction | None
    ball: tuple[H, Fraction] | None

    @property
    def has_cells(self) -> bool:
        return provides(self.space, "cells")

    @property
    def too_fine(self) -> str | None:
        """Why the question is past the limits of the search, if it is."""
        if self.has_cells:
            return (
                f"epsilon must be at least {FINEST_EXACT}" if self.epsilon < FINEST_EXACT else None
            )
        if self.epsilon < FINEST_SAMPLED or (self.tau or 0) < LEAST_TAU:
            return (
                f"sampling reaches epsilon = {FINEST_SAMPLED} and tau = {LEAST_TAU}: "
                f"for less, give {type(self.space).__name__} a cells(hypotheses) method"
            )
        return None

    def ladder(self) -> list["ClassQuestion[H]"]:
        """This question among others, as ε halves. τ and the radius keep their proportion to it."""
        scaled = [
            self._scaled(Fraction(2) ** power) for power in range(MOST_RUNGS - 1, -LEAST_RUNGS, -1)
        ]
        rungs = [rung for rung in scaled if rung.epsilon <= max(self.epsilon, TOP_RUNG)]
        down_to_this = sum(rung.epsilon >= self.epsilon for rung in rungs)
        return [rung for rung in rungs[: max(down_to_this, LEAST_RUNGS)] if not rung.too_fine]

    def _scaled(self, factor: Fraction) -> "ClassQuestion[H]":
        tau = self.tau and min(self.tau * factor, Fraction(1))
        ball = self.ball and (self.ball[0], self.ball[1] * factor)
        return ClassQuestion(self.space, self.epsilon * factor, tau, ball)


def ask(
    space: HypothesisClass[H],
    epsilon: Number,
    tau: Number | None,
    centre: H | str | None,
    radius: Number | None,
) -> ClassQuestion[H]:
    """A question whose arguments have been read and checked."""
    length = proportion(epsilon, "epsilon")
    mass = read_tau(tau)
    if mass is None and not provides(space, "cells"):
        mass = length / 8  # no sample can see the limit
    reach = read_radius(centre, radius)
    if isinstance(centre, str) and (provides(space, "parse") or not _draws_text(space)):
        centre = space.parse(centre)
    ball = None if reach is None else (cast(H, centre), reach)
    question = ClassQuestion(space, length, mass, ball)
    if question.too_fine:
        raise InputError(question.too_fine)
    return question


def _draws_text(space: HypothesisClass[H]) -> bool:
    return isinstance(space.draw_hypothesis(np.random.default_rng(0)), str)


class Proved(NamedTuple):
    """A lower bound on the index, and the id of the claim that gives it. The bound 0 needs none."""

    lower: Fraction
    claim: str | None


@dataclass(frozen=True, repr=False)
class ClassIndex(Generic[H]):
    """The index of the class itself lies in [lower, upper].

    The ledger's `claim` proves `lower`. The `witness` shows `upper`, except with chance `risk`.
    If no long edge was found, the witness is empty and there is no `upper`. The search was
    `stopped` if the time limit or Ctrl-C ended it.
    """

    question: ClassQuestion[H]
    lower: Fraction
    claim: str | None
    upper: Fraction | None
    witness: Edges[H]
    risk: Fraction
    stopped: bool

    def __repr__(self) -> str:
        upper = "(starved)" if self.upper is None else f"to {brief(self.upper)}"
        bounds = f"= {brief(self.lower)}" if self.solved else f"from {brief(self.lower)} {upper}"
        return (
            f"<ClassIndex: rho {bounds} at epsilon = {brief(self.question.epsilon)}, "
            f"on {type(self.question.space).__name__}>"
        )

    @property
    def solved(self) -> bool:
        return self.lower == self.upper

    @property
    def starved(self) -> bool:
        return self.upper is None

    @property
    def named_witness(self) -> list[tuple[str, str, int]]:
        """Each edge of the witness, with its ends as text, and its multiplicity."""
        space, edges = self.question.space, self.witness
        return [
            (shown(space, first), shown(space, second), count)
            for (first, second), count in zip(edges.pairs, edges.weights, strict=True)
        ]
