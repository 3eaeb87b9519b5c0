"""What rests on what: a row for each claim, arcs between claims, and a column for each axiom."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from splitindex.report.entries import Entry
from splitindex.theory.claims.facts import FACTS
from splitindex.theory.kernel.rules import AXIOMS


class Link(NamedTuple):
    source: str
    target: str
    kind: str  # "rests-on" or "repaired-by"


@dataclass(frozen=True)
class Graph:
    """`rows` maps each claim to its entry, or to None if this run only refers to it."""

    rows: dict[str, Entry | None]
    links: list[Link]
    columns: list[str]


def graph_of(entries: Sequence[Entry]) -> Graph:
    links = []
    for claim in (entry.claim for entry in entries if entry.claim):
        links += [Link(claim.id, other, "rests-on") for other in claim.rests_on]
        links += [Link(claim.id, claim.repaired_by, "repaired-by")] if claim.repaired_by else []
    rows: dict[str, Entry | None] = {entry.id: entry for entry in entries}
    for link in links:
        rows.setdefault(link.target)
    return Graph(rows, links, [*(axiom.__name__ for axiom in AXIOMS), *FACTS])
