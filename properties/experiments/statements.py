"""Reading the paper's constants off the statements in the ledger."""

from fractions import Fraction

from splitindex.theory import definitions as the
from splitindex.theory.kernel.terms import Term
from splitindex.theory.language.evaluation import Values, evaluate
from splitindex.theory.language.syntax import spine
from splitindex.theory.ledger import LEDGER


def first_clause(claim_id: str) -> tuple[list[Term], Term]:
    """The premises and the conclusion of a claim's first implication."""
    premises, conclusion = _conjuncts(LEDGER[claim_id].statement)[0].args
    return _conjuncts(premises), conclusion


def _conjuncts(formula: Term) -> list[Term]:
    if formula.op != "and":
        return [formula]
    return [conjunct for part in formula.args for conjunct in _conjuncts(part)]


def premises_hold(claim_id: str, values: Values) -> bool:
    premises, _ = first_clause(claim_id)
    return all(evaluate(premise, values) for premise in premises)


def rho_and_tau(claim_id: str, values: Values) -> tuple[Fraction, Fraction]:
    """The ρ and τ of a claim that some set is (ρ, ε, τ)-splittable."""
    head, arguments = spine(first_clause(claim_id)[1])
    assert head == the.splittable
    _, rho, _, tau = arguments
    return Fraction(evaluate(rho, values)), Fraction(evaluate(tau, values))
