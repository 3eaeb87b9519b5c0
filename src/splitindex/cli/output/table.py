"""How `index` and `measure` say what table they read."""

from typing import Any

from splitindex.cli.output.index_claim import counted
from splitindex.impl.classes.table.hypotheses import Table


def table_object(table: Table) -> dict[str, Any]:
    """What was read, so that a user can see that it is what they meant."""
    hypotheses, points = table.labels.shape
    return {
        "rows": table.rows_given,
        "hypotheses": hypotheses,
        "points": points,
        "masses": table.has_masses,
    }


def table_text(table: Table) -> str:
    hypotheses, points = table.labels.shape
    merged = f" in {table.rows_given:,} rows" if table.rows_given > hypotheses else ""
    masses = "with masses" if table.has_masses else "no masses (the points weigh the same)"
    return (
        f"table: {counted(hypotheses, 'hypothesis', 'hypotheses')}{merged}, "
        f"{counted(points, 'point')}, {masses}"
    )
