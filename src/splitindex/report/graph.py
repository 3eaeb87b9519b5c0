"""What rests on what: a row for each claim, arcs between claims, and a column for each axiom."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from splitindex.properties.engine.status import Result
from splitindex.report.wording import paper_claim
from splitindex.theory.kernel.rules import AXIOMS


class Link(NamedTuple):
    source: str
    target: str
    kind: str  # "rests-on" or "repaired-by"


@dataclass(frozen=True)
class Graph:
    """`rows` maps each claim to its result, or to None if this run only refers to it."""

    rows: dict[str, Result | None]
    links: list[Link]
    columns: list[str]


def graph_of(results: Sequence[Result]) -> Graph:
    links = []
    for result in results:
        used = result.proof.rests_on if result.proof else []
        links += [Link(result.id, other, "rests-on") for other in used]
        if (claim := paper_claim(result)) and claim.repaired_by:
            links.append(Link(claim.id, claim.repaired_by, "repaired-by"))
    rows: dict[str, Result | None] = {result.id: result for result in results}
    for link in links:
        rows.setdefault(link.target)
    return Graph(rows, links, [axiom.__name__ for axiom in AXIOMS])


def grounds(result: Result) -> list[str]:
    """The axioms that the kernel saw the proof use."""
    return result.proof.axioms if result.proof else []
