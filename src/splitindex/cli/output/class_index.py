"""What `splitindex index` prints for a class that is no table, as text and as JSON."""

from typing import Any

from splitindex.cli.output.index import witness_lines, witness_object
from splitindex.cli.output.index_claim import claim, counted, number
from splitindex.impl.core.hypothesis_class import provides, shown
from splitindex.impl.estimate.result import ClassIndex, ClassQuestion


def class_object(result: ClassIndex[Any], name: str, seed: int) -> dict[str, Any]:
    asked = result.question
    return {
        "quantity": "rho",
        "lower": result.lower,
        "upper": result.upper,
        "solved": result.solved,
        "starved": result.starved,
        "stopped": result.stopped,
        "claim": result.claim,
        "risk": result.risk,
        "epsilon": asked.epsilon,
        "tau": asked.tau,
        "edges": "multiset",
        "class": name,
        "ball": asked.ball
        and {"centre": shown(asked.space, asked.ball[0]), "radius": asked.ball[1]},
        "seed": seed,
        "witness": witness_object(result.named_witness),
    }


def class_text(result: ClassIndex[Any], name: str) -> str:
    asked = result.question
    where = f"all of {name}"
    if asked.ball:
        centre = shown(asked.space, asked.ball[0])
        where = f"the ball of radius {asked.ball[1]} around {centre} in {name}"
    proof = f"proved by {result.claim}" if result.claim else "no claim gives more at this τ"
    setting = [
        f"  at ε = {asked.epsilon}, {f'τ = {asked.tau}' if asked.tau else 'τ → 0'}",
        f"  class: {where}",
        f"  lower end: {proof}",
    ]
    if result.upper is None:
        head = f"starved: splitting index ρ is at least {number(result.lower)}, with no upper end"
        cause = (
            "The search was stopped before it found" if result.stopped else "The search found no"
        )
        ending = " an edge longer than ε." if result.stopped else " edge longer than ε."
        advice = [] if result.stopped else [_cure(asked)]
        return "\n".join([head, *setting, "", cause + ending, *advice])
    judged = "exactly, on the class's cells"
    if result.risk:
        judged = f"on fresh points, and wrong with chance at most {float(result.risk):g}"
    lines = [
        claim("rho", result.lower, result.upper),
        *setting,
        f"  upper end: the edge set below, judged {judged}",
    ]
    if result.stopped:
        lines.append("  The search was stopped. More time may lower the upper end.")
    lines += ["", f"Worst edge set found, of {counted(result.witness.size, 'edge')}:"]
    return "\n".join([*lines, *witness_lines(result.named_witness)])


def _cure(asked: ClassQuestion[Any]) -> str:
    if asked.ball and 2 * asked.ball[1] <= asked.epsilon:
        return "A ball holds one only if its radius is over ε/2."
    if asked.ball and not provides(asked.space, "draw_near"):
        return "Random members seldom land in a ball: write draw_near(rng, centre, radius)."
    if asked.ball:
        return "There may be none. Otherwise draw_near misses the ball, or the radius is too tight."
    return "There may be none. Otherwise draw_hypothesis misses part of the class."
