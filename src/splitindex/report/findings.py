"""What a run shows about the paper. The page says nothing of it that is not derived here."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from splitindex.properties.engine.status import Result
from splitindex.report.wording import paper_claim
from splitindex.theory.claims.claim import Claim, Status
from splitindex.theory.ledger import LEDGER


class Checked(NamedTuple):
    claim: Claim
    result: Result


class Group(NamedTuple):
    """The paper's claims, or ours: those that the run checked, and how many there are."""

    checked: list[Checked]
    total: int

    def count_of(self, status: str) -> int:
        return Counter(result.status for _, result in self.checked)[Status(status)]


@dataclass(frozen=True)
class Findings:
    """`ok` says that each result reached its status, and that nothing else went wrong."""

    checked: list[Checked]
    ok: bool

    @classmethod
    def of(cls, results: Sequence[Result], ok: bool) -> "Findings":
        """In the paper's order. The checks of a class say nothing about the paper."""
        by_id = {result.id: result for result in results if paper_claim(result)}
        return cls([Checked(LEDGER[name], by_id[name]) for name in LEDGER if name in by_id], ok)

    @property
    def paper_stands(self) -> bool:
        """Each claim of the paper holds, or is refuted and has a repair that holds."""
        return self.ok and len(self.checked) == len(LEDGER)

    @property
    def papers(self) -> Group:
        total = sum(1 for claim in LEDGER.values() if claim.section)
        return Group([one for one in self.checked if one.claim.section], total)

    @property
    def ours(self) -> Group:
        checked = [one for one in self.checked if not one.claim.section]
        return Group(checked, len(LEDGER) - self.papers.total)

    @property
    def disputed(self) -> list[Checked]:
        """Those for which we give counterexamples, whether or not this run confirmed them."""
        return [one for one in self.checked if one.claim.counterexamples]

    @property
    def refuted(self) -> list[Claim]:
        return [claim for claim, result in self.checked if result.status is Status.REFUTED]

    @property
    def sharpenings(self) -> list[Claim]:
        return [claim for claim, result in self.checked if claim.sharpens and result.ok]

    @property
    def qualified(self) -> list[Claim]:
        """The paper's claims that hold with a word more than it gives them."""
        return [claim for claim, result in self.papers.checked if claim.change and result.ok]


def repairs(claim: Claim) -> list[Claim]:
    """The printed claims that this one repairs."""
    return [other for other in LEDGER.values() if other.repaired_by == claim.id]


def sharpened_by(claim: Claim) -> list[Claim]:
    return [other for other in LEDGER.values() if other.sharpens == claim.id]
