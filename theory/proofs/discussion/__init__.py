"""Section 4's remarks, and later results that tie the index to other measures of a class."""

from splitindex.theory.claims.claim import Proofs
from splitindex.theory.proofs.discussion.average import prove_average_splitting
from splitindex.theory.proofs.discussion.good_chance import prove_good_chance
from splitindex.theory.proofs.discussion.star import prove_disagreement, prove_star_splitting
from splitindex.theory.proofs.discussion.teaching import prove_teaching
from splitindex.theory.proofs.naive import prove_naive_strategy

PROOFS: Proofs = {
    "teaching": prove_teaching,
    "good-chance": prove_good_chance,
    "star-disagreement": prove_disagreement,
    "star-splitting": prove_star_splitting,
    "average-splitting": prove_average_splitting,
    "naive-strategy": prove_naive_strategy,
}
