"""What it means for a run of Figure 3 to refine patches, as it does when ρ and τ are not given.

In each phase t < T the class is cut into patches, and a member stands for each. The run never sees
a single hypothesis h, so what is said of h here is said of every hypothesis in its patch.
"""

from splitindex.theory.definitions.figure_3 import T
from splitindex.theory.definitions.splitting import *
from splitindex.theory.language import *

stand_in = variable("member", INT, HYPOTHESIS, HYPOTHESIS)
offered, kept = (variable(name, INT, HYPOTHESIS, BOOL) for name in ("offered", "kept"))
last_length = variable("Δ", REAL)

_refuted = some(j, m, differ(h, target, asked(j)))
CAUTIOUS = define(
    "Cautious",
    [],
    every(t, T, forall(h, given([H(h), offered(t, h), ~kept(t, h)], _refuted))),
    "a patch is removed only if an answer contradicts each hypothesis in it",
)
REFINES = define(
    "Refines",
    [],
    forall(h, H(h) >> (offered(0, h) & every(t, T - 1, kept(t, h) >> offered(t + 1, h)))),
    "the first phase's patches hold all of H, and each later phase's hold all that was kept",
)
_STANDS_IN = S(stand_in(T - 1, h)) & (distance(h, stand_in(T - 1, h)) <= radius)
ENDS = define(
    "Ends",
    [],
    forall(h, given([H(h), kept(T - 1, h)], _STANDS_IN))
    & diameter_at_most(S, last_length)
    & (last_length + radius <= epsilon),
    "each patch kept to the end is within r of its member, which is in S; S has no edge over Δ; "
    "and Δ + r ≤ ε",
)
