"""What the uniform distribution says of two normals."""

from splitindex.theory.definitions import *
from splitindex.theory.library.vectors import a, b, expanded, mix
from splitindex.theory.proofs.theorem_5.steps import at_each_point, instance
from splitindex.theory.tactics import *

a2, b2 = variable("a'", VECTOR), variable("b'", VECTOR)
_answers = variable("σ", INT, BOOL)
apart = define(
    "Apart",
    [a, b],
    probability(x, ~equal(side(a, x), side(b, x))),
    "the chance that the normals a and b give a random point different labels",
)
_SAME_MASS = equal(cone_mass(k, vectors, pattern), cone_mass(k, images, pattern))


@lemma(
    k,
    vectors,
    images,
    pattern,
    states=given([uniform(D), congruent(k, vectors, images)], _SAME_MASS),
)
def invariance(goal: Term) -> Theorem:
    """Congruent lists of normals give each pattern of labels the same chance."""
    return solve(goal, [instance(INVARIANT, k, vectors, images, pattern)])


_ALIKE = equal(dot(a2, a2), dot(a, a)), equal(dot(b2, b2), dot(b, b)), equal(dot(a2, b2), dot(a, b))


@lemma(a, b, a2, b2, states=given([uniform(D), *_ALIKE], equal(apart(a, b), apart(a2, b2))))
def same_angle(goal: Term) -> Theorem:
    """Two pairs of normals with the same inner products are equally far apart."""
    proof, differing = Proof(goal), bind(_answers, ~equal(_answers(0), _answers(1)))
    # Each pair as a list: its first vector at index 0, and its second at 1.
    first, second = (bind(i, mix(1 - i, one, i, other)) for one, other in [(a, b), (a2, b2)])
    product = (1 - i) * (1 - j) * dot(a, a) + (i + j - 2 * i * j) * dot(a, b) + i * j * dot(b, b)
    products = [expanded(pair(i), pair(j), product, *_ALIKE) for pair in (first, second)]
    alike = proof.step("", equal(dot(first(i), first(j)), dot(second(i), second(j))), *products)
    proof.know(by(congruent(2, first, second), for_all([i, j], alike), at=[]))
    masses = []
    for pair, ends in (first, (a, b)), (second, (a2, b2)):
        point = coordinate(x)
        listed = [expanded(pair(index), point, dot(end, point)) for index, end in enumerate(ends)]
        masses.append(at_each_point(equal(cone_mass(2, pair, differing), apart(*ends)), *listed))
    return proof.qed("", invariance(2, first, second, differing), *masses)


def opposite(vector: Term) -> Term:
    return mix(-1, vector, 0, vector)


@lemma(a, b, states=given([uniform(D), dot(a, a) > 0], apart(a, b) + apart(opposite(a), b) >= 1))
def far_from_one_pole(goal: Term) -> Theorem:
    """Off its hyperplane, which has no mass, a normal or its opposite differs from b."""
    proof, height = Proof(goal), dot(a, coordinate(x))
    covered = apart(a, b) + apart(opposite(a), b) + probability(x, equal(height, 0)) >= 1
    proof.know(at_each_point(covered, expanded(opposite(a), coordinate(x), -height)))
    return proof.qed("", instance(NULL_HYPERPLANES, a))


@lemma(a, b, states=given([uniform(D), dot(a, a) > 0, equal(dot(a, b), 0)], apart(a, b) >= HALF))
def right_angle(goal: Term) -> Theorem:
    """A normal is at least 1/2 from any vector that is perpendicular to it."""
    pole = opposite(a)
    products = expanded(pole, pole, dot(a, a)), expanded(pole, b, -dot(a, b))
    return by(goal, *products, same_angle(a, b, pole, b), far_from_one_pole(a, b))
