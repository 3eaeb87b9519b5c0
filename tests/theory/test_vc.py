"""The definition of the VC dimension, evaluated on finite models."""

from itertools import product

import numpy as np
import pytest

from splitindex.impl.classes.table.hypotheses import Table
from splitindex.properties.models.splitting import CellModel, anything
from splitindex.theory import definitions as the
from splitindex.theory.definitions import H
from splitindex.theory.definitions.vc import vc_at_most
from splitindex.theory.kernel.terms import BOOL, INT, POINT
from splitindex.theory.language.evaluation import evaluate


def class_model(table):
    return {**CellModel(table, table.hypotheses).primitives(), H: anything}


@pytest.mark.parametrize("seed", range(20))
def test_the_vc_dimension_is_the_one_that_we_compute(seed):
    table = Table(np.random.default_rng(seed).random((1 + seed, 3)) < 0.4)
    for most in range(4):
        points, patterns = (
            product(values, repeat=most + 1) for values in (range(3), [False, True])
        )
        values = {
            **class_model(table),
            (INT, POINT): [chosen.__getitem__ for chosen in points],
            (INT, BOOL): [pattern.__getitem__ for pattern in patterns],
            the.dim: most,
        }
        assert evaluate(vc_at_most(H, the.dim), values) == (table.vc_dimension <= most)
