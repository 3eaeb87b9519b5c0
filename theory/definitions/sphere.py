"""Homogeneous separators on the sphere in D dimensions (section 3.3).

A vector is a function from indices to numbers, of which only the first D count.
"""

from splitindex.theory.definitions.splitting import *
from splitindex.theory.language import *

D = variable("D", INT)
VECTOR: Sort = INT, REAL
normal_of, coordinate = variable("normal", HYPOTHESIS, VECTOR), variable("coord", POINT, VECTOR)

_a, _b = variable("a", VECTOR), variable("b", VECTOR)
dot = define(
    Notation("Dot", "⟨{1}, {2}⟩", r"\langle {1}, {2} \rangle"),
    [D, _a, _b],
    total(j, D, _a(j) * _b(j)),
    "the inner product of a and b in D dimensions",
)(D)


def side(vector: Term, point: Term) -> Term:
    """The label that the separator with this normal gives the point."""
    return dot(vector, coordinate(point)) >= 0


IS_SEPARATOR = forall(x, equal(label(h, x), side(normal_of(h), x)))
separators = define(
    "Separators",
    [h],
    IS_SEPARATOR,
    "h is 1 just where the inner product with its normal is at least 0",
)

vectors, images = variable("A", INT, VECTOR), variable("B", INT, VECTOR)
pattern = variable("Φ", (INT, BOOL), BOOL)
congruent = define(
    "Congruent",
    [D, k, vectors, images],
    every(i, k, every(j, k, equal(dot(vectors(i), vectors(j)), dot(images(i), images(j))))),
    "the lists A and B of k vectors have the same inner products, "
    "so a rotation or a reflection takes one to the other",
)(D)
# Φ sees k signs and no more, so the set is a finite union of cones. No P is invariant on all sets.
cone_mass = define(
    "ConeMass",
    [D, k, vectors, pattern],
    probability(x, pattern(bind(i, in_range(i, k) & side(vectors(i), x)))),
    "the chance that the labels which the k normals A give a random point have the property Φ",
)(D)
INVARIANT = forall(
    [k, vectors, images, pattern],
    congruent(k, vectors, images)
    >> equal(cone_mass(k, vectors, pattern), cone_mass(k, images, pattern)),
)
NULL_HYPERPLANES = forall(
    _a, (dot(_a, _a) > 0) >> equal(probability(x, equal(dot(_a, coordinate(x)), 0)), 0)
)
uniform = define(
    "UniformOnSphere",
    [D],
    INVARIANT & NULL_HYPERPLANES,
    "rotations and reflections keep the mass of cones, and hyperplanes through 0 have no mass, "
    "as is so if P is uniform on the unit sphere in D dimensions",
)
