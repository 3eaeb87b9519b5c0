"""All that a check loads besides `impl` and `properties`. Each trial is forked from here."""

import hypothesis.strategies  # noqa: F401
import numba
import scipy.optimize
import scipy.special  # noqa: F401

import splitindex.theory.ledger  # noqa: F401

numba.njit(lambda: 0)()  # Numba sets itself up at its first call
