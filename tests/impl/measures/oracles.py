"""The disagreement coefficient straight from its definition, and a verifier for its witness."""

from fractions import Fraction


def disagreement_mass(table, centre, radius):
    ball = table.labels[[h for h in table.hypotheses if table.distance(centre, h) <= radius]]
    contested = ball.any(axis=0) & ~ball.all(axis=0)
    return sum(mass for mass, x in zip(table.distribution.masses, contested, strict=True) if x)


def disagreement_coefficient(table, epsilon):
    return max(
        Fraction(disagreement_mass(table, centre, radius)) / radius
        for centre in table.hypotheses
        for radius in {max(epsilon, table.distance(centre, h)) for h in table.hypotheses}
    )


def check_ball(table, epsilon, bracket):
    if bracket.lower:
        centre, radius, mass = bracket.witness
        assert radius >= epsilon
        assert mass == disagreement_mass(table, centre, radius) == bracket.lower * radius
