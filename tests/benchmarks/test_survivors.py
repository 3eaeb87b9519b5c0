"""Counting survivors on the bit matrix, against float32 products on BLAS.

The baseline takes every saving that BLAS offers: triangular and symmetric products at half the
work, operands already in float32 and in its own layout, and one answer from the degrees.
"""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from scipy.linalg.blas import ssyrk, strmm

from splitindex import Table

EPSILON = Fraction(1, 8)


def halfspaces(dimension):
    rng = np.random.default_rng(dimension)
    return Table(rng.normal(size=(8000, dimension)) @ rng.normal(size=(dimension, 1000)) > 0)


def intervals():
    starts, stops = np.triu_indices(129)
    return Table((starts[:, None] <= np.arange(128)) & (np.arange(128) < stops[:, None]))


TABLES = {
    "halfspaces in R^5": lambda: halfspaces(5),
    "halfspaces in R^50": lambda: halfspaces(50),
    "intervals": intervals,
}


def blas_long_edges(labels):
    """With labels ±1, a product is the number of points less twice the number that differ."""
    products = ssyrk(1, 2 * labels - 1)
    np.less(products, float(labels.shape[1] * (1 - 2 * EPSILON)), out=products)
    np.fill_diagonal(products, 0)
    return products  # only the upper triangle means anything


def blas_survivors(upper, labels):
    """A column of ones yields the degrees above the diagonal, and the product the rest."""
    product = strmm(1, upper, np.c_[labels, np.ones(len(labels), np.float32)], overwrite_b=True)
    product, degrees = product[:, :-1], product[:, -1].astype(float)
    ones = np.einsum("hx,hx->x", product, labels, dtype=float)
    return ones, degrees.sum() - degrees @ labels - product.sum(axis=0, dtype=float) + ones


@pytest.mark.parametrize("first_call", [True, False])
@pytest.mark.parametrize("name", TABLES)
def test_survivors(race, name, first_call):
    """The first question put to an edge set also counts its degrees. Later ones reuse them."""
    table = TABLES[name]()
    labels = np.asfortranarray(table.labels, np.float32)
    edges, upper = table.long_edges(EPSILON), blas_long_edges(labels)
    ours, theirs = race(
        f"survivors, {name.split()[0]}, {'first call' if first_call else 'later calls'}",
        lambda: (replace(edges) if first_call else edges).survivors(),
        lambda: blas_survivors(upper, labels),
        rounds=20,
    )
    assert np.array_equal(ours, theirs)


@pytest.mark.parametrize("name", TABLES)
def test_long_edges_and_survivors(race, name):
    table = TABLES[name]()
    labels = np.asfortranarray(table.labels, np.float32)
    ours, theirs = race(
        "long edges and survivors",
        lambda: table.long_edges(EPSILON).survivors(),
        lambda: blas_survivors(blas_long_edges(labels), labels),
        rounds=10,
    )
    assert np.array_equal(ours, theirs)
