"""The linear program at a node of the search, and the numbers that name its parts.

Give the long edges weights z ≥ 0. A point is *covered* if one of its answers leaves weight at
least 1. The index is at least ρ just if every z that covers all points, save some of mass below
τ, has a total of at least 1/(1−ρ). The search decides point by point how z treats it.

A node is closed by a multiplier for each point, such that no long edge has a *load* over 1−ρ of
their *gain*. docs/certificates.md defines both, and has the proof. To find them, let G be the gain
before the budget is allowed for, and let the *level* be G less the heaviest load. The program is

    maximise level/ρ − G,  where a spare point's multiplier is at most its share of the budget.

The budget then costs the gain 1, so a value of (1−ρ)/ρ closes the node. If no point is spare, the
level is fixed at 1, and a value of 0 does. The edges' weights z are the solution of the dual.
"""

import numpy as np

# The case of a point, which is also the kind of its multiplier.
OPEN = 0  # undecided, and too heavy to leave uncovered
SPARE = 1  # undecided, and within the budget; its multiplier is of the kind OPEN
ZERO = 2  # answer 0 leaves at least 1
ONE = 3  # answer 1 leaves at least 1
SPLIT = 4  # neither answer leaves over 1; the multiplier is that of answer 0
SPLIT_ONE = 5  # the second multiplier of such a point
FREE = 6  # nothing is asked of the point
KINDS = 8

# A multiplier's share in the load of an edge with 0, 1 or 2 ends labelled 1, and in the gain.
LOAD = np.array([[1, 0, 1], [1, 0, 1], [1, 0, 0], [0, 0, 1], [-1, 0, 0], [0, 0, -1], [0, 0, 0]])
GAIN = np.array([1, 1, 1, 1, -1, -1, 0])

# Variables are numbered KINDS·point + kind. Two more take numbers that point 0 leaves unused.
LEVEL = 6
SHORTFALL = 7  # lowers the level past its bound at a high cost, so that every program is feasible

NOTHING = -1  # names the objective's row, the column of values, and empty columns
EDGE = -(2**20)  # EDGE·h − g names the slack of the edge between hypotheses h > g
