"""A clause-learning search that keeps the reason for everything that it learns.

A literal is the number of a formula, or its negative if the formula is false.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from splitindex.theory.export.errors import NoReplay

MOST_WORK = 20_000_000  # visits to clauses


class Resolution(NamedTuple):
    """Each clause of `forced` gives its literal in turn, until the `conflict` is met."""

    forced: list[tuple[int, "Clause"]]
    conflict: "Clause"


@dataclass(frozen=True, eq=False)
class Clause:
    """Literals that cannot all hold. A guarded one matters only once its first literal does."""

    literals: tuple[int, ...]
    proof: Callable[[], str] | Resolution
    is_guarded: bool = False


class Theory(Protocol):
    def meet(self, literal: int) -> None:
        """Add the clauses that say what this literal means."""

    def object_to(self, literals: list[int]) -> None:
        """Add a new clause that these literals overlook."""


class _Assignment(NamedTuple):
    level: int
    reason: Clause | None


class Search:
    def __init__(self) -> None:
        self.holding: dict[int, _Assignment] = {}  # in the order of assignment
        self._clauses: dict[frozenset[int], Clause] = {}
        self._containing: dict[int, list[Clause]] = defaultdict(list)
        self._pending: list[Clause] = []
        self._level = self._work = 0

    def add(self, clause: Clause) -> bool:
        """Whether the clause is new."""
        if self._clauses.setdefault(frozenset(clause.literals), clause) is not clause:
            return False
        self._pending.append(clause)
        for literal in clause.literals:
            self._containing[literal].append(clause)
        return True

    def refute(self, theory: Theory) -> Clause:
        """The clause with no literals."""
        while self._work < MOST_WORK:
            if conflict := self._propagate(theory):
                learnt = self._learn(conflict)
                if not learnt.literals:
                    return learnt
                self.add(learnt)
            elif choice := self._choose():
                self._level += 1
                self._assign(choice, None, theory)
            else:
                self._work += 100 * len(self.holding)
                theory.object_to(list(self.holding))
        raise NoReplay("it has too many cases")

    def _open_literals(self, clause: Clause) -> list[int] | None:
        """Those without a value, or None if the clause is already avoided."""
        self._work += 1
        found = []
        for literal in clause.literals:
            if -literal in self.holding:
                return None
            if literal not in self.holding and literal not in found:
                found.append(literal)
        return found

    def _assign(self, literal: int, reason: Clause | None, theory: Theory) -> None:
        self.holding[literal] = _Assignment(self._level, reason)
        self._pending += self._containing[literal]
        theory.meet(literal)

    def _propagate(self, theory: Theory) -> Clause | None:
        while self._pending:
            clause = self._pending.pop()
            match self._open_literals(clause):
                case []:
                    return clause
                case [last]:
                    self._assign(-last, clause, theory)
        return None

    def _choose(self) -> int | None:
        for clause in self._clauses.values():
            is_idle = clause.is_guarded and clause.literals[0] not in self.holding
            if is_idle or isinstance(clause.proof, Resolution):
                continue
            if literals := self._open_literals(clause):
                return -literals[0]
        return None

    def _learn(self, conflict: Clause) -> Clause:
        """Resolve up to the first unique implication point, and go back to where that helps."""
        levels = {literal: self.holding[literal].level for literal in conflict.literals}
        top, forced = max(levels.values()), []
        for literal, (level, reason) in reversed(self.holding.items()):
            if literal not in levels or level != top:
                continue
            if reason is None or (top and list(levels.values()).count(top) == 1):
                break
            del levels[literal]
            forced.append((literal, reason))
            levels |= {k: self.holding[k].level for k in reason.literals if k != -literal}
        self._level = max((level for level in levels.values() if level < top), default=0)
        self.holding = {k: at for k, at in self.holding.items() if at.level <= self._level}
        self._pending = list(self._clauses.values())
        return Clause(tuple(levels), Resolution(forced[::-1], conflict))
