"""The parts of the manual that come from the code. `make docs` writes them."""

import re

from splitindex.report.figures import readme_figure
from splitindex.theory.ledger import LEDGER
from tests.docs.pages import ROOT

CLAIMS = """\
# The claims

`make docs` writes this page from [the ledger](concepts.md#claims). `splitindex show ID` gives a
claim in full, with all its premises. [Corrections](corrections.md) explains those that are refuted.

## The paper's

| Id | Section | Says | Status |
|---|---|---|---|
{papers}

## Ours

| Id | Amends | Says | Status |
|---|---|---|---|
{ours}
"""
AMENDED = {claim.repaired_by: claim.id for claim in LEDGER.values() if claim.repaired_by} | {
    claim.id: claim.sharpens for claim in LEDGER.values() if claim.sharpens
}


def _row(claim):
    if claim.id in AMENDED:
        place, line = f"`{AMENDED[claim.id]}`", claim.change
    else:
        place, line = claim.section, claim.summary
    line = re.sub(r"[|*]", r"\\\g<0>", line)
    return f"| `{claim.id}` | {place} | {line} | {claim.reach} |"


def claims_page():
    return CLAIMS.format(
        papers="\n".join(_row(claim) for claim in LEDGER.values() if claim.section),
        ours="\n".join(_row(claim) for claim in LEDGER.values() if not claim.section),
    )


if __name__ == "__main__":
    (ROOT / "docs/claims.md").write_bytes(claims_page().encode())
    (ROOT / "docs/images/interval-ball.svg").write_bytes(readme_figure().encode())
