"""The properties of every claim of the ledger, by its id."""

from splitindex.properties.claims import (
    corollary_3,
    discussion,
    first_learners,
    intervals,
    lemma_1,
    metric,
    theorem_2,
    theorem_4,
    theorem_5,
    thresholds,
)
from splitindex.properties.engine.property import Profile, Property
from splitindex.properties.engine.status import Result, verify_claim
from splitindex.theory.ledger import LEDGER

_TOPICS = (
    first_learners,
    metric,
    lemma_1,
    theorem_2,
    corollary_3,
    theorem_4,
    thresholds,
    intervals,
    theorem_5,
    discussion,
)
PROPERTIES: dict[str, list[Property]] = {
    claim_id: properties for topic in _TOPICS for claim_id, properties in topic.PROPERTIES.items()
}


def verify_id(claim_id: str, profile: Profile = Profile.QUICK, seed: int = 0) -> Result:
    """Verify one claim of the ledger."""
    return verify_claim(LEDGER[claim_id], PROPERTIES[claim_id], profile, seed)
