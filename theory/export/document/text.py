"""Names and comments. Whatever a user wrote stays a name, or stays text."""

import re
import textwrap
import unicodedata
from collections.abc import Container

WIDTH = 100

# Coq's keywords, and the names that Statements.v and Audit.v use themselves.
RESERVED = frozenset(
    """
    Axiom CoFixpoint Definition Fixpoint Hypothesis Parameter Prop SProp Set Theorem Type Variable
    Eval Inline _ as at by cofix else end exists exists2 fix for forall fun if in let ltac match mod
    return then using where with If λ
    R Int Point Hyp Outcome Setting setting Statements Claims True False exp ln lg sqrt min max ite
    iterate Rdiv Rmin Rmax power every some count ceiling indicator probability ex a_setting_exists
    """.split()  # noqa: SIM905
)


def identifier(text: str, taken: Container[str]) -> str:
    """A name for Coq that resembles the text, and is not taken."""
    name = "".join(map(_spell, unicodedata.normalize("NFKD", text)))[:40]
    if not name[:1].isalpha():
        name = f"x{name}"
    while name in RESERVED or name in taken:
        name += "'"
    return name


def _spell(character: str) -> str:
    if re.fullmatch(r"[A-Za-z0-9_'α-ωΑ-ΡΣ-Ω]", character):
        return character
    if unicodedata.combining(character):
        return ""
    return f"u{ord(character):x}" if character.isalnum() else "_"


def comment(words: str, opening: str = "(**") -> str:
    """Coq nests comments and reads strings inside them, so neither may start or end in one."""
    printable = "".join(character if character.isprintable() else " " for character in words)
    inert = re.sub(r"(?<=\()(?=\*)|(?<=\*)(?=\))", " ", printable).replace('"', "”")
    indent = " " * (len(opening) + 1)
    lines = textwrap.wrap(inert, WIDTH - len(indent) - len(" *)"), break_on_hyphens=False)
    return f"{opening} " + f"\n{indent}".join(lines) + " *)"
