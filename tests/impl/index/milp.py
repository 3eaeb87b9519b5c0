"""The multiset index as one mixed-integer program on HiGHS: a baseline and a second opinion."""

from math import ceil, floor

import highspy
import numpy as np
from scipy import sparse


def milp_index(table, epsilon, tau=None, **options):
    """The least weight N of long edges such that, save for mass below τ, each point has an answer
    that leaves weight 1. The index is 1 − 1/N. This form needs no big-M constants.

    The columns are the edge weights, then a binary for each answer at each point.
    """
    weights = np.array(table.distribution.weights)
    labels, points = table.labels, len(weights)
    first, second = np.triu_indices(len(labels), 1)
    long = (labels[first] != labels[second]) @ weights > floor(epsilon * weights.sum())
    first, second = labels[first[long]], labels[second[long]]
    budget = ceil(tau * weights.sum()) - 1 if tau else 0
    eye, edges = sparse.eye_array(points), len(first)
    matrix = sparse.block_array(
        [
            [sparse.csr_array(~(first | second).T), -eye, None],
            [sparse.csr_array((first & second).T), None, -eye],
            [None, eye, eye],
            [None, weights[None], weights[None]],
        ],
        format="csc",
        dtype=float,
    )
    program = highspy.HighsLp()
    program.num_row_, program.num_col_ = matrix.shape
    program.a_matrix_.start_ = matrix.indptr
    program.a_matrix_.index_ = matrix.indices
    program.a_matrix_.value_ = matrix.data
    program.col_cost_ = np.r_[np.ones(edges), np.zeros(2 * points)]
    program.col_lower_ = np.zeros(edges + 2 * points)
    program.col_upper_ = np.r_[np.full(edges, np.inf), np.ones(2 * points)]
    program.row_lower_ = np.r_[np.zeros(2 * points), weights > budget, weights.sum() - budget]
    program.row_upper_ = np.r_[np.full(2 * points, np.inf), np.ones(points), np.inf]
    kinds = highspy.HighsVarType
    program.integrality_ = [kinds.kContinuous] * edges + [kinds.kInteger] * 2 * points
    solver = highspy.Highs()
    for name, value in {"output_flag": False, "threads": 1, "mip_rel_gap": 0.0, **options}.items():
        solver.setOptionValue(name, value)
    solver.passModel(program)
    solver.run()
    assert solver.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return 1 - 1 / solver.getObjectiveValue()
