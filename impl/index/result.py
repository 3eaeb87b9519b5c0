"""What is asked of a table, what was found, and the certificate that says so."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import Any

import numpy as np

from splitindex.impl.base.bracket import Bracket
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import brief
from splitindex.impl.base.logarithms import floor_ln
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.edges import Edges
from splitindex.impl.sampling.discretisation import caveat

COPIES = {"multiset": None, "ordered": 2, "set": 1}
"""The readings of an edge set, and how often each lets a pair occur."""

MOST_DIGITS = 4000  # Python reads and writes no whole numbers much longer


@dataclass(frozen=True)
class Question:
    """With `rho` it asks for the best τ. Otherwise for the index, at `tau` or as τ → 0."""

    table: Table = field(repr=False)
    epsilon: Fraction
    tau: Fraction | None = None
    rho: Fraction | None = None
    edges: str = "multiset"
    ball: tuple[int, Fraction] | None = None


@dataclass(frozen=True, repr=False, kw_only=True)
class IndexResult(Bracket[Fraction, Edges[int]]):
    """The answer lies in [lower, upper]. The witness attains `upper`, and `proof` shows `lower`."""

    question: Question
    members: int
    long_edges: int | None  # None if the time ran out before they were counted

    def __repr__(self) -> str:
        return (
            f"<IndexResult: {self.quantity} {span(self.lower, self.upper)} at epsilon = "
            f"{brief(self.question.epsilon)}, on {self.members:,} hypotheses>"
        )

    @property
    def quantity(self) -> str:
        return "tau" if self.question.rho else "rho"

    @property
    def solved(self) -> bool:
        return self.exact

    @property
    def named_witness(self) -> list[tuple[str, str, int]]:
        """Each edge of the witness by the names of its ends, with its multiplicity."""
        names = self.question.table.names
        return [(names[h], names[g], count) for h, g, count in self._counted_edges]

    @property
    def _counted_edges(self) -> list[tuple[int, int, int]]:
        return [
            (*pair, n) for pair, n in zip(self.witness.pairs, self.witness.weights, strict=True)
        ]

    @property
    def labels_enough(self) -> int | None:
        """Queries of splitting points that remove every long edge: ⌊ln E / ρ⌋ + 1, if ρ > 0."""
        if self.long_edges == 0:
            return 0
        if not self.long_edges or not self.lower:
            return None
        rho = self.question.rho or self.lower
        return 1 if rho == 1 else floor_ln(self.long_edges, rho) + 1

    @property
    def labels_needed(self) -> int | None:
        """The 1/(4ρ) of the repaired Theorem 2, if the index is positive and was asked for."""
        if self.question.rho or not self.upper or self.long_edges is None:
            return None
        return ceil(1 / (4 * self.upper)) if self.long_edges else 0

    @cached_property
    def certificate(self) -> dict[str, Any]:
        """A JSON object for `check_certificate`, in the format of docs/certificates.md."""
        asked, table = self.question, self.question.table
        given = asked.rho or asked.tau
        numbers = [asked.epsilon, given or 0, self.lower, self.upper, table.distribution.total]
        if max(max(number.as_integer_ratio()) for number in numbers) >= 10**MOST_DIGITS:
            raise InputError(f"a certificate holds numbers of at most {MOST_DIGITS:,} digits")
        digits = table.labels.view(np.uint8) + ord("0")
        return {
            "format": "splitindex-certificate",
            "version": 2,
            **caveat(table),
            "quantity": self.quantity,
            "lower": str(self.lower),
            "upper": str(self.upper),
            "epsilon": str(asked.epsilon),
            "given": given and str(given),
            "edges": asked.edges,
            "ball": asked.ball and {"centre": asked.ball[0], "radius": str(asked.ball[1])},
            "table": {
                "hypotheses": list(table.names),
                "points": list(table.point_names),
                "weights": list(table.distribution.weights),
                "labels": [row.tobytes().decode() for row in digits],
            },
            "witness": [list(edge) for edge in self._counted_edges],
            "proof": self.proof.as_json(),
        }


def span(lower: Fraction, upper: Fraction) -> str:
    return f"= {brief(lower)}" if lower == upper else f"from {brief(lower)} to {brief(upper)}"
