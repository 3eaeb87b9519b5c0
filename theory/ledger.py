"""The ledger: every claim by its id, in the order of the paper, joined to its proof."""

from dataclasses import replace
from functools import partial

from splitindex.theory import claims, proofs
from splitindex.theory.claims.claim import Claim

_PROOFS = {name: proof for topic in proofs.TOPICS for name, proof in topic.PROOFS.items()}


def _with_proof(claim: Claim) -> Claim:
    """A false variant gets the same proof, which must then fail."""
    if claim.id not in _PROOFS:
        return claim
    return replace(
        claim,
        proof=partial(_PROOFS[claim.id], **claim.constants),
        false_variants={name: _with_proof(false) for name, false in claim.false_variants.items()},
    )


LEDGER = {claim.id: _with_proof(claim) for topic in claims.TOPICS for claim in topic.CLAIMS}
TOPIC_OF = {
    claim.id: topic.__name__.rpartition(".")[2] for topic in claims.TOPICS for claim in topic.CLAIMS
}
"""The name under which a claim is found in theory/claims, theory/proofs and properties/claims."""
