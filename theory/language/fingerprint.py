"""A hash of what a statement means, so that a citation can name it."""

import json
from functools import cache
from hashlib import sha256

from splitindex.theory.kernel.terms import Term, normal


def fingerprint(statement: Term) -> str:
    """The SHA-256 of the kernel's normal form.

    It changes with any definition that the statement rests on, and with the names of free
    variables, which carry meaning. Notation and the names of bound variables do not enter it.
    """
    return _digest(normal(statement))


@cache
def _digest(term: Term) -> str:
    node = [term.op, term.data, [_digest(arg) for arg in term.args]]
    return sha256(json.dumps(node, default=str).encode()).hexdigest()
