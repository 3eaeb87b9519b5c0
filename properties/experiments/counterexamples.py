"""A counterexample as two small tables, from the values on which its claim is refuted."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from splitindex.properties.ledger import PROPERTIES
from splitindex.theory import definitions as the
from splitindex.theory.claims.claim import Claim, Comparison, Counterexample, row
from splitindex.theory.kernel.terms import Term
from splitindex.theory.language.evaluation import Values, evaluate
from splitindex.theory.language.printing import as_text
from splitindex.theory.language.syntax import expose

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Tables(NamedTuple):
    """The first row of each has the headings."""

    hypotheses: list[list[str]]
    arithmetic: list[list[str]]


def tables_of(claim: Claim, example: Counterexample) -> Tables:
    (prop,) = PROPERTIES[claim.id]
    values = prop.bind(example.instance, np.random.default_rng(0)).values
    values = {**values, row: list(values[the.HYPOTHESIS]).__getitem__}
    lines = [_line(comparison, values) for comparison in example.arithmetic]
    return Tables(_hypotheses(example, values), [["Quantity", "Value", "So"], *lines])


def _hypotheses(example: Counterexample, values: Values) -> list[list[str]]:
    masses = {point: mass for point, mass in values[the.POINT].items() if mass}
    points = [f"x{number}".translate(_SUBSCRIPTS) for number in range(1, len(masses) + 1)]
    rows = [["h", *points, *example.columns]]
    for hypothesis in values[the.HYPOTHESIS]:
        labels = ["1" if values[the.label](hypothesis, point) else "0" for point in masses]
        further = [_value(term, {**values, the.h: hypothesis}) for term in example.columns.values()]
        rows.append(["".join(labels), *labels, *further])
    return [*rows, ["P", *map(str, masses.values()), *[""] * len(example.columns)]]


def _line(comparison: Comparison, values: Values) -> list[str]:
    """The sign is the one found, so a line is true even where its consequence does not follow."""
    words, formula, so = comparison
    left, right = (evaluate(side, values) for side in formula.args)
    value, bound = _value(formula.args[0], values), as_text(formula.args[1])
    if left != right:
        with_number = bound if bound == str(right) else f"{bound} = {right}"
        value += f" {'<' if left < right else '>'} {with_number}"
    elif bound != str(right):
        value += f" = {bound}"
    return [words, value, so if evaluate(formula, values) else f"it does NOT follow that {so}"]


def _value(term: Term, values: Values) -> str:
    """A mean comes after its sum over the points, or over the learner's outcomes."""
    value, mean = evaluate(term, values), expose(term)
    if term.sort == the.BOOL:
        return "yes" if value else "no"
    if mean.op != "expect":
        return str(value)
    (function,) = mean.args
    at, masses = evaluate(function, values), values[function.sort[0]]
    summands = Counter(share for key, mass in masses.items() if (share := mass * at(key)))
    if summands.total() <= 1:
        return str(value)
    written = (
        f"{times} × {share}" if times > 1 else str(share) for share, times in summands.items()
    )
    return f"{' + '.join(written)} = {value}"
