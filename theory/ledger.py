"""Every claim, in the order of the paper, and the module of `theory.claims` that states it."""

from importlib import import_module

from theory.claim import Claim

MODULE_OF = {
    "binary-search": "learners",
    "circle-lower": "optimal",
    "circle-upper": "learners",
    "lifted-upper": "learners",
    "lifted-draws": "optimal",
    "pseudometric": "basics",
    "diameter": "basics",
    "footnote-2": "basics",
    "footnote-2-repaired": "basics",
    "lemma-1": "core",
    "lemma-1-sharp": "core",
    "theorem-2": "lower_bounds",
    "theorem-2-miss": "lower_bounds",
    "theorem-2-adversary": "lower_bounds",
    "theorem-2-repaired": "lower_bounds",
    "corollary-3": "core",
    "corollary-3-labels": "lower_bounds",
    "corollary-3-labels-repaired": "lower_bounds",
    "cover-size": "covers",
    "theorem-4-finite": "upper_bound",
    "theorem-4": "upper_bound",
    "thresholds": "core",
    "thresholds-tight": "line",
    "intervals-star": "line",
    "intervals-star-repaired": "line",
    "intervals": "core",
    "intervals-sharp": "line",
    "circle-splitting": "line",
    "intervals-warm-up": "learners",
    "theorem-5": "sphere",
    "theorem-5-sharp": "sphere",
    "theorem-5-plane": "plane",
    "teaching": "discussion",
    "good-chance": "discussion",
    "naive-strategy": "learners",
}


def claim(claim_id: str) -> Claim:
    claims: list[Claim] = import_module(f"theory.claims.{MODULE_OF[claim_id]}").CLAIMS
    return {stated.id: stated for stated in claims}[claim_id]
