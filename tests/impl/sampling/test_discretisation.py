"""A table that stands in for a class."""

from fractions import Fraction

import pytest

import splitindex
from tests.properties.kit.classes import Bare, Full


@pytest.mark.parametrize("space", [Bare(), Full()])
def test_a_discretisation_has_the_labels_of_its_class(space):
    table = splitindex.discretise(space, 10, 12, include=[[0.25], [0.25], [0.75]])
    assert table.members[:2] == [[0.25], [0.75]]
    assert (table.labels == space.predict(table.members, table.points)).all()
    assert table.labels.shape[1] <= 12
    assert (table.distance(0, 1) == Fraction(1, 2)) == table.exact == isinstance(space, Full)
    assert abs(table.distance(0, 1) - 0.5) < 0.1
