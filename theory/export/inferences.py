"""The derivations of several claims as one graph, and its division into files."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from splitindex.theory.kernel.rules import Theorem
from splitindex.theory.kernel.terms import Term, normal
from splitindex.theory.language.derivation import derivation

MOST_LEMMAS = 250  # in one file, which bounds the memory that Coq needs for it
_OWN_LEMMA = ("discharge", "generalise", "induction", "solve")


@dataclass(eq=False)
class Inference:
    """One use of a rule, with its terms unfolded. `users` are the claims that rest on it."""

    rule: str
    conclusion: Term
    hypotheses: tuple[Term, ...]
    premises: tuple["Inference", ...]
    arguments: tuple[Term, ...]
    as_written: Term
    users: dict[str, None] = field(default_factory=dict)

    @property
    def is_lemma(self) -> bool:
        """The others are short, and are written where they are used."""
        return self.rule in _OWN_LEMMA

    def lemmas_used(self) -> Iterator["Inference"]:
        for premise in self.premises:
            yield from [premise] if premise.is_lemma else premise.lemmas_used()


class Graph:
    """Two uses of a rule are one if they agree in everything, down to the axioms."""

    def __init__(self, theorems: Mapping[str, Theorem]) -> None:
        self._distinct: dict[object, Inference] = {}
        self._of: dict[Theorem, Inference] = {}
        for claim_id, last in theorems.items():
            for theorem in derivation(last):
                if theorem not in self._of:
                    self._of[theorem] = self._inference(theorem)
                self._of[theorem].users[claim_id] = None
        self.last = {claim_id: self._of[theorem] for claim_id, theorem in theorems.items()}

    def batches(self) -> list[list[Inference]]:
        """The lemmas, each after its premises. Those of a batch serve exactly the same claims.

        So a batch that Coq rejects fails just the claims that rest on the lemma at fault.
        """
        by_users = defaultdict(list)
        for inference in self._distinct.values():
            if inference.is_lemma:
                by_users[tuple(inference.users)].append(inference)
        return [
            by_users[users][start : start + MOST_LEMMAS]
            for users in sorted(by_users, key=len, reverse=True)
            for start in range(0, len(by_users[users]), MOST_LEMMAS)
        ]

    def _inference(self, theorem: Theorem) -> Inference:
        premises = tuple(self._of[premise] for premise in theorem.premises)
        if theorem.rule == "restate":
            return premises[0]
        conclusion = normal(theorem.conclusion)
        arguments = () if theorem.rule == "solve" else tuple(map(normal, theorem.arguments))
        inherited = dict.fromkeys(formula for premise in premises for formula in premise.hypotheses)
        hypotheses = tuple(
            formula
            for formula in ([conclusion] if theorem.rule == "assume" else inherited)
            if formula in theorem.hypotheses
        )
        key = theorem.rule, conclusion, hypotheses, premises, arguments
        return self._distinct.setdefault(key, Inference(*key, theorem.conclusion))
