"""How `index` and `check` word a result. It imports nothing of the search."""

from fractions import Fraction


def number(value: Fraction) -> str:
    return str(value) if value.denominator == 1 else f"{value} (≈ {float(value):.4g})"


def claim(quantity: str, lower: Fraction, upper: Fraction) -> str:
    name = "splitting index ρ" if quantity == "rho" else "best τ"
    if lower == upper:
        return f"{name} = {number(upper)}"
    return f"{name} lies between {number(lower)} and {number(upper)}"


def setting(
    epsilon: Fraction,
    edges: str,
    ball: tuple[str, Fraction] | None,
    members: int,
    tau: Fraction | None = None,
    rho: Fraction | None = None,
) -> str:
    given = f"ρ = {rho}" if rho else f"τ = {tau}" if tau else "τ → 0"
    # repr spells out control characters, which a certificate's names may hold.
    where = f"the ball of radius {ball[1]} around {ball[0]!r}" if ball else "the whole table"
    return (
        f"  at ε = {epsilon}, {given}, with edges read as {edges}\n"
        f"  class: {where}, {counted(members, 'hypothesis', 'hypotheses')}"
    )


def counted(count: int, one: str, many: str | None = None) -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
