"""Every name that a reader meets is explained in words, and stands for one thing."""

import re
from collections import Counter
from pathlib import Path

import pytest

from splitindex.theory.claims.letters import LETTERS
from splitindex.theory.language.account import account
from splitindex.theory.language.printing import glossary
from splitindex.theory.language.syntax import spine
from splitindex.theory.ledger import LEDGER

THEORY = Path(__file__).parents[2] / "theory"


@pytest.mark.parametrize("claim", LEDGER.values(), ids=LEDGER)
def test_each_definition_has_words_and_a_name_of_its_own(claim):
    sections = account(claim.proof(claim.statement)) if claim.proof else []
    formulas = [claim.statement, *(term for section in sections for term in section.formulas())]
    definitions = [spine(call)[0].data for call, _ in glossary(*formulas)]
    assert [found.name for found in definitions if not found.words] == []
    assert [name for name, n in Counter(found.name for found in definitions).items() if n > 1] == []


def test_no_two_definitions_have_one_name():
    """The source is read, as running every proof to find its definitions takes a minute."""
    source = "".join(path.read_text("utf-8") for path in THEORY.rglob("*.py"))
    written = re.findall(r'define\(\s*(?:Notation\(\s*)?"(\w+)"', source)
    calls = [call for call, _ in glossary(*(claim.statement for claim in LEDGER.values()))]
    stated = [spine(call)[0].data.name for call in calls]
    assert len(written) > len(stated) > 100
    for names in written, stated:
        assert [name for name, n in Counter(names).items() if n > 1] == []


def test_each_claim_has_a_title_and_each_improvement_says_what_it_changes():
    assert len({claim.title for claim in LEDGER.values()} - {""}) == len(LEDGER)
    repairs = [LEDGER[claim.repaired_by] for claim in LEDGER.values() if claim.repaired_by]
    sharper = [claim for claim in LEDGER.values() if claim.sharpens]
    assert all(claim.change and not claim.section for claim in [*repairs, *sharper])
    assert all(LEDGER[claim.sharpens].section for claim in sharper)


@pytest.mark.parametrize("claim", LEDGER.values(), ids=LEDGER)
def test_each_variable_of_a_statement_has_words(claim):
    unexplained = {word.data[0] for word in claim.statement.free - {*LETTERS, *claim.letters}}
    assert unexplained <= {"h", "g", "α"}  # any hypothesis, or any number
