"""The linear program at a node of the search, and the numbers that name its parts.

Give the long edges weights z ≥ 0. A point is *covered* if one of its answers leaves weight at
least 1. The index is at least ρ just if every z that covers all points, save some of mass below
τ, has a total of at least 1/(1−ρ). The search decides point by point how z treats it.

It solves the dual program: a multiplier for each point, of greatest *gain*, such that no long
edge has a *load* over 1. So load/gain ≤ 1−ρ closes a node. docs/certificates.md has the proof.
"""

import numpy as np

# The case of a point, which is also the kind of its multiplier.
OPEN = 0  # undecided, and too heavy to leave uncovered
SPARE = 1  # undecided, and within the budget
ZERO = 2  # answer 0 leaves at least 1
ONE = 3  # answer 1 leaves at least 1
SPLIT = 4  # neither answer leaves over 1; the multiplier is that of answer 0
SPLIT_ONE = 5  # the second multiplier of such a point
PRICE = 6  # the multiplier of the budget, kept at point 0
FREE = 7  # nothing is asked of the point
KINDS = 8

# A multiplier's share in the load of an edge with 0, 1 or 2 ends labelled 1, and in the gain.
LOAD = np.array(
    [[1, 0, 1], [1, 0, 1], [1, 0, 0], [0, 0, 1], [-1, 0, 0], [0, 0, -1], [0, 0, 0], [0, 0, 0]]
)
GAIN = np.array([1, 1, 1, 1, -1, -1, 0, 0])

# Variables are numbered KINDS·point + kind, and constraints by negative numbers.
OBJECTIVE = -1
CAP = -2  # bounds the sum of the multipliers while edges are still missing
LINK = -3  # LINK − x: the multiplier of spare point x is at most PRICE times its mass
EDGE = -(2**20)  # EDGE·h − g: the load of the edge between hypotheses h > g
