"""A random sample of the mutants that Cosmic Ray makes of the files in scope."""

import ast
import random
from difflib import ndiff
from itertools import islice
from typing import NamedTuple

from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names

from tests.faults.mutants.scope import paths, spans_left_out
from tests.faults.planting import IMPL, Change


class Mutant(NamedTuple):
    change: Change
    line: int
    edit: str


def _sites(path, operators):
    """Each operator's occurrences, numbered as `cosmic-ray init` numbers them."""
    source = (IMPL / path).read_text("utf-8")
    nodes, lines, spans = (
        list(ast_nodes(get_ast(source))),
        source.split("\n"),
        spans_left_out(source),
    )
    for operator in operators:
        starts = [start for node in nodes for start, _ in operator.mutation_positions(node)]
        for occurrence, (line, column) in enumerate(starts):
            place = line, len(lines[line - 1][:column].encode())
            if not any(first <= place < last for first, last in spans):
                yield path, line, operator, occurrence


def _mutants(sites):
    """Those that are Python: the tool also takes the `*` of a signature for a product."""
    for path, line, operator, occurrence in sites:
        source = (IMPL / path).read_text("utf-8")
        changed = mutate_code(source, operator, occurrence)
        try:
            ast.parse(changed)
        except SyntaxError:
            continue
        edit = (text for text in ndiff(source.split("\n"), changed.split("\n")) if text[0] in "+-")
        yield Mutant(Change(path, changed), line, "\n".join(edit))


def sample(count, seed):
    """So many mutants, drawn evenly, and how many there were to draw from."""
    kinds = map(get_operator, sorted(operator_names()))
    operators = [kind() for kind in kinds if not kind.arguments()]
    sites = [site for path in paths() for site in _sites(path, operators)]
    random.Random(seed).shuffle(sites)
    return list(islice(_mutants(sites), count)), len(sites)
