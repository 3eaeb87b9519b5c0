"""The VC dimension, and covers (section 2.4)."""

from splitindex.theory.definitions.splitting import *
from splitindex.theory.language import *

dim = variable("dim", INT)

_most, _size = variable("M", REAL), variable("N", INT)
_point, _pattern = variable("z", INT, POINT), variable("b", INT, BOOL)
_member = variable("c", INT, HYPOTHESIS)

shatters = define(
    "Shatters",
    [H, _point, n],
    forall(_pattern, exists(h, H(h) & every(i, n, equal(label(h, _point(i)), _pattern(i))))),
    "members of H give the n points z(0), z(1), ... every labelling",
)
vc_at_most = define(
    "VCAtMost",
    [H, dim],
    forall(_point, ~shatters(H, _point, dim + 1)),
    "H has VC dimension at most dim",
)
_near_a_member = forall(h, H(h) >> some(i, _size, distance(h, _member(i)) <= radius))
has_cover = define(
    "HasCover",
    [H, radius, _most],
    exists(
        _size,
        (_size >= 0)
        & (_size <= _most)
        & exists(_member, every(i, _size, H(_member(i))) & _near_a_member),
    ),
    "some M or fewer members of H come within r of all of it",
)
_fine = ratio(2 * exp(1), radius)
haussler = define(
    "Haussler",
    [radius, dim],
    2 * power(_fine * log(_fine), dim),
    "Haussler's bound on the size of an r-cover",
)

covers = define(
    "Covers",
    [S, H, radius],
    forall(h, S(h) >> H(h)) & forall(h, H(h) >> exists(g, S(g) & (distance(h, g) <= radius))),
    "S is a part of H that comes within r of all of it",
)
