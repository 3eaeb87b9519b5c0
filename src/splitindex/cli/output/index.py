"""What `splitindex index` prints, as text and as JSON."""

from typing import Any

from splitindex.cli.output.index_claim import claim, counted, setting
from splitindex.cli.output.table import table_object, table_text
from splitindex.impl.index.profiles import Scales
from splitindex.impl.index.result import IndexResult
from splitindex.text import aligned

SHOWN_EDGES = 40


def result_object(result: IndexResult) -> dict[str, Any]:
    asked = result.question
    return {
        "quantity": result.quantity,
        "lower": result.lower,
        "upper": result.upper,
        "solved": result.solved,
        "epsilon": asked.epsilon,
        **({"rho": asked.rho} if asked.rho else {"tau": asked.tau}),
        "edges": asked.edges,
        "ball": asked.ball
        and {"centre": asked.table.names[asked.ball[0]], "radius": asked.ball[1]},
        "table": table_object(asked.table),
        "hypotheses": result.members,
        "long_edges": result.long_edges,
        "labels_enough": result.labels_enough,
        "labels_needed": result.labels_needed,
        "witness": witness_object(result.named_witness),
    }


def witness_object(edges: list[tuple[str, str, int]]) -> list[dict[str, Any]]:
    return [{"ends": [h, g], "count": count} for h, g, count in edges]


def witness_lines(edges: list[tuple[str, str, int]]) -> list[str]:
    width = max(len(str(count)) for *_, count in edges)
    lines = [f"  {count:>{width}} × {h} — {g}" for h, g, count in edges[:SHOWN_EDGES]]
    if len(edges) > SHOWN_EDGES:
        lines.append(f"  and {counted(len(edges) - SHOWN_EDGES, 'more pair')}; --json lists all")
    return lines


def result_text(result: IndexResult) -> str:
    asked, edges = result.question, result.named_witness
    ball = asked.ball and (asked.table.names[asked.ball[0]], asked.ball[1])
    long = "uncounted edges" if result.long_edges is None else counted(result.long_edges, "edge")
    lines = [
        claim(result.quantity, result.lower, result.upper),
        setting(asked.epsilon, asked.edges, ball, result.members, asked.tau, asked.rho)
        + f", {long} longer than ε",
        f"  {table_text(asked.table)}",
    ]
    if not result.solved:
        lines.append("  The search did not close the gap. Both bounds are proved.")
    if not edges and not result.solved:
        return "\n".join(lines)
    if not edges:
        return "\n".join([*lines, "", "The class has diameter at most ε, so no labels are needed."])
    title = "Worst edge set" if result.solved else "Worst edge set found"
    lines += ["", f"{title}, of {counted(result.witness.size, 'edge')}:"]
    lines += witness_lines(edges)
    return "\n".join([*lines, "", "For labels:", *(f"  {line}" for line in _meaning(result))])


def _meaning(result: IndexResult) -> list[str]:
    asked, lines = result.question, []
    if result.labels_enough:
        tau = result.lower if asked.rho else asked.tau
        lines += [
            f"Enough: {counted(result.labels_enough, 'label')} at well-chosen points leave a "
            "version space of diameter at most ε.",
            f"  At each step such points have mass at least {tau}."
            if tau
            else "  Such points exist at each step, but may be rare.",
        ]
    if result.labels_needed:
        lines += [
            f"Needed: {counted(result.labels_needed, 'label')} or more on some target, for error "
            "at most ε/2 with confidence 3/4,",
            f"  unless over {1 / (4 * asked.tau)} points are drawn (Theorem 2, repaired)."
            if asked.tau
            else "  however many points are drawn (Theorem 2, repaired).",
        ]
    elif not result.upper:
        lines.append(
            "The points that ρ-split these edges have no mass, so the index promises nothing."
            if asked.rho
            else "The points that split these edges at all have mass below τ: draws limit learning."
        )
    return lines or ["The bracket is too wide to promise anything."]


def scales_object(scales: Scales) -> dict[str, Any]:
    schedule = scales.schedule
    return {
        "lower": min(result.lower for result in scales.results),
        "upper": (worst := min(scales.results, key=lambda result: result.upper)).upper,
        "edges": worst.question.edges,
        "witness": result_object(worst)["witness"],
        "table": table_object(worst.question.table),
        "scales": [result_object(result) for result in scales.results],
        "tau": scales.tau,
        "delta": scales.delta,
        "labels": schedule and schedule.queries,
        "draws": schedule and schedule.draws,
    }


def scales_text(scales: Scales, target: str) -> str:
    asked, schedule = scales.results[0].question, scales.schedule
    rows = [["Δ", "hypotheses", "long edges", "index", "labels"]]
    for phase, result in enumerate(scales.results):
        index = str(result.upper) if result.solved else f"{result.lower} to {result.upper}"
        labels = f"{schedule.phases[phase].rounds:,}" if schedule else "-"
        sizes = (
            f"{result.members:,}",
            "?" if result.long_edges is None else f"{result.long_edges:,}",
        )
        rows.append([str(result.question.epsilon), *sizes, index, labels])
    given = f"τ = {asked.tau}" if asked.tau else "τ → 0"
    lines = [
        f"splitting index of B({target}, 4Δ) at ε = Δ, {given}, edges read as {asked.edges}",
        f"  {table_text(asked.table)}",
        "",
    ]
    lines += ["  " + line for line in aligned(rows, str.rjust)]
    if not schedule:
        return "\n".join(
            [*lines, "", "A lower bound is 0, so Theorem 4 promises nothing at this τ."]
        )
    phases = schedule.phases
    lines += [
        "",
        f"Theorem 4 promises that Figure 3 reaches error at most ε on this target with at most "
        f"{counted(schedule.queries, 'label')}",
        f"and {counted(schedule.draws, 'draw')}, with probability at least {1 - scales.delta}.",
        "That adds up the phases, each at its own ρ. The machine proof takes the least ρ for all,",
        f"which gives {counted(len(phases) * max(phase.rounds for phase in phases), 'label')}.",
    ]
    if not asked.tau:
        lines.append(f"The draws are counted at τ = {scales.tau}, the least positive mass.")
    return "\n".join(lines)
