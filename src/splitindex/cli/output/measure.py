"""The measures of a table in words and as JSON, with witnesses by the names in the table."""

from collections.abc import Iterable, Sequence
from typing import Any

from splitindex.cli.output.table import table_object, table_text
from splitindex.impl.base.bracket import Bracket
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.measures import Measures
from splitindex.impl.measures.disagreement import DisagreementBall
from splitindex.impl.measures.queries import Query, Strategy
from splitindex.impl.measures.star import StarSet
from splitindex.impl.measures.teaching import SpecifyingSet, TeachingSet
from splitindex.impl.measures.vc import Shattered

TITLES = {
    "vc_dimension": "VC dimension",
    "teaching_dimension": "teaching dimension",
    "extended_teaching_dimension": "extended teaching dimension",
    "star_number": "star number",
    "optimal_queries": "optimal worst-case queries",
    "disagreement_coefficient": "disagreement coefficient",
}
MOST_LISTED = 12


def still_open(found: Measures) -> str:
    brackets = _brackets(found).items()
    return "; ".join(f"{TITLES[key]} {_span(b)}" for key, b in brackets if not b.exact)


def as_object(table: Table, found: Measures) -> dict[str, Any]:
    """Each measure's own key holds its exact value, or null when there is only a bracket."""
    brackets = _brackets(found).items()
    return {
        **{key: b.lower if b.exact else None for key, b in brackets},
        "brackets": {key: {"lower": b.lower, "upper": b.upper} for key, b in brackets},
        "witnesses": {key: _named(table, b.witness) for key, b in brackets},
        "table": table_object(table),
        "hypotheses": len(table.names),
        "points": len(table.point_names),
    }


def as_text(table: Table, found: Measures) -> str:
    brackets = _brackets(found)
    lines = [table_text(table), ""]
    for key, bracket in brackets.items():
        lines.append(f"{TITLES[key]}: {_span(bracket)}")
        if bracket.upper and (words := _in_words(table, bracket.witness)):
            lines.append(f"    {words}")
    lines.append("")
    if stopped := [bracket for bracket in brackets.values() if not bracket.exact]:
        cause = "Interrupted" if stopped[0].interrupted else "Stopped at the time limit"
        lines.append(f"{cause}: each true value lies in its bracket.")
    return "\n".join([*lines, "--json gives the witnesses in full."])


def _brackets(found: Measures) -> dict[str, Bracket[Any, Any]]:
    return {key: bracket for key, bracket in found._asdict().items() if bracket is not None}


def _span(bracket: Bracket[Any, Any]) -> str:
    return str(bracket.lower) if bracket.exact else f"between {bracket.lower} and {bracket.upper}"


def _named(table: Table, witness: object) -> object:
    names, point_names = table.names, table.point_names
    match witness:
        case Shattered(points, hypotheses):
            return {
                "points": [point_names[x] for x in points],
                "hypotheses": [names[h] for h in hypotheses],
            }
        case TeachingSet(h, points):
            return {"hypothesis": names[h], "points": [point_names[x] for x in points]}
        case SpecifyingSet(labelling, points):
            return {
                "labelling": dict(zip(point_names, labelling, strict=True)),
                "points": [point_names[x] for x in points],
            }
        case StarSet(centre, points, leaves):
            return {
                "centre": names[centre],
                "points": [point_names[x] for x in points],
                "leaves": [names[leaf] for leaf in leaves],
            }
        case DisagreementBall(centre, radius, mass):
            return {"centre": names[centre], "radius": radius, "mass": mass}
        case Query() | int():
            return _steps(table, witness)
    return None


def _steps(table: Table, strategy: Strategy) -> list[dict[str, object]]:
    """The tree as a flat list, since JSON readers refuse deep nesting."""
    nodes = [strategy]
    steps: list[dict[str, object]] = []
    for node in nodes:
        if isinstance(node, Query):
            point = table.point_names[node.point]
            steps.append({"ask": point, "if_0": len(nodes), "if_1": len(nodes) + 1})
            nodes += [node.if_0, node.if_1]
        else:
            steps.append({"answer": table.names[node]})
    return steps


def _in_words(table: Table, witness: object) -> str:
    def labelled(labels: Sequence[int], points: list[int]) -> str:
        return _listed(f"{point_names[x]}={labels[x]:d}" for x in points)

    names, point_names = table.names, table.point_names
    match witness:
        case Shattered(points, _) if points:
            return f"shattered: {_listed(point_names[x] for x in points)}"
        case TeachingSet(h, points):
            return f"{names[h]} is taught by {labelled(table.labels[h].tolist(), points)}"
        case SpecifyingSet(labelling, points):
            ones = _listed(point_names[x] for x, label in enumerate(labelling) if label)
            return (
                f"the labelling that is 1 on {ones or 'no point'}\n"
                f"    leaves at most one hypothesis after {labelled(labelling, points)}"
            )
        case StarSet(centre, points, leaves) if points:
            spokes = zip(points, leaves, strict=True)
            listed = _listed(f"{names[leaf]} at {point_names[x]}" for x, leaf in spokes)
            return f"centre {names[centre]}, with leaves {listed}"
        case DisagreementBall(centre, radius, mass):
            return f"the ball of radius {radius} around {names[centre]} disagrees on mass {mass}"
        case Query(point, _, _, depth):
            return f"a strategy of depth {depth} asks {point_names[point]} first"
    return ""


def _listed(items: Iterable[str]) -> str:
    listed = list(items)
    rest = len(listed) - MOST_LISTED
    return ", ".join(listed[:MOST_LISTED]) + (f" and {rest} more" if rest > 0 else "")
