"""The slab sampler against known values, and what each dimension can refute."""

from dataclasses import replace
from fractions import Fraction

import mpmath
import numpy as np
import pytest

from splitindex.properties.claims.discussion import slab_mass
from splitindex.properties.claims.theorem_5 import DIMENSIONS
from splitindex.properties.engine.judge import Cause
from splitindex.properties.engine.property import Profile
from splitindex.properties.engine.trials import Trials
from splitindex.properties.ledger import PROPERTIES
from splitindex.properties.models.sphere import sphere_values
from splitindex.properties.strategies.common import HAIR
from splitindex.properties.strategies.sphere import Plan, Shape
from splitindex.theory import definitions as the
from splitindex.theory import ledger
from splitindex.theory.claims.discussion import chance_on_intervals, chance_on_sphere
from splitindex.theory.claims.theorem_5 import theorem_5_sharp
from splitindex.theory.definitions import epsilon

EPSILON = Fraction(1, 100)


def refutes(claim, name):
    (prop,) = (prop for prop in PROPERTIES[claim.id] if prop.name == name)
    failure = Trials(claim, prop, seed=0).run(Profile.QUICK).failure
    return failure is not None and failure.cause is Cause.COUNTEREXAMPLE


def sampled_mass(case):
    return sphere_values(case, np.random.default_rng(0))[the.splitting_mass](*[None] * 4, 1 / 8)


@pytest.mark.parametrize("dimension", DIMENSIONS)
@pytest.mark.parametrize("shape", Shape)
def test_the_splitting_mass_of_one_edge_is_its_length(dimension, shape):
    mass = sampled_mass(Plan(dimension, EPSILON, shape, 1, 1 + HAIR, Fraction(1), 0).build())
    assert mass > 0.85 * EPSILON
    assert mass < 1.15 * EPSILON


@pytest.mark.parametrize("dimension", DIMENSIONS)
def test_the_slab_agrees_with_plain_sampling(dimension):
    case = Plan(dimension, EPSILON, Shape.RIM, 9, 1 + HAIR, Fraction(1), 0).build()
    points = case.edges.space.draw_points(np.random.default_rng(1), 50_000)
    plain = Fraction(case.edges.longer_than(EPSILON).splits(points, Fraction(1, 8)).mean())
    mass = sampled_mass(case)
    assert mass > 0.9 * plain
    assert mass < 1.1 * plain


@pytest.mark.parametrize("dimension", DIMENSIONS)
def test_slab_mass(dimension):
    radius = Fraction(1, 80)
    height = mpmath.sinpi(radius) ** 2
    truth = mpmath.betainc(0.5, (dimension - 1) / 2, 0, height, regularized=True)
    slab = slab_mass(dimension, radius)
    assert slab.low <= float(truth) <= slab.high < 1.02 * slab.low


@pytest.mark.parametrize("dimension", DIMENSIONS)
def test_sampling_alone_refutes_a_false_mass(dimension):
    claim = theorem_5_sharp(useful_mass=Fraction(5, 4) * epsilon)
    assert refutes(claim, f"searched edge sets, D = {dimension}")


@pytest.mark.parametrize(
    ("corollary", "name"),
    [
        (chance_on_intervals(Fraction(1, 8)), "intervals"),
        (chance_on_sphere(Fraction(1, 10)), "spheres"),
    ],
    ids=["intervals", "sphere"],
)
def test_a_false_corollary_of_good_chance_is_refuted(corollary, name):
    assert refutes(replace(ledger.LEDGER["good-chance"], inner_steps={"false": corollary}), name)
