"""Homogeneous separators on the sphere in D dimensions (section 3.3)."""

from splitindex.theory.definitions.splitting import *
from splitindex.theory.language import *

D = variable("D", INT)
uniform = variable("UniformOnSphere", INT, BOOL)
normal_of, coordinate = (
    variable("normal", HYPOTHESIS, INT, REAL),
    variable("coord", POINT, INT, REAL),
)
IS_SEPARATOR = forall(x, equal(label(h, x), total(j, D, normal_of(h, j) * coordinate(x, j)) >= 0))
separators = define(
    "Separators",
    [h],
    IS_SEPARATOR,
    "h is 1 just where the dot product with its normal is at least 0",
)
