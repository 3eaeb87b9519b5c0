"""An arbitrary learner, as the lower bounds see it (section 2.3).

An outcome ω fixes the sample and the coins. With target h the learner then asks for the labels
of query(ω, h, 0), ..., query(ω, h, k−1), and returns output(ω, h), which may be any function.
A learner that needs fewer than k labels repeats a query.
"""

from splitindex.theory.definitions.draws import draw, omega
from splitindex.theory.definitions.splitting import *
from splitindex.theory.language import *

query = variable("query", OUTCOME, HYPOTHESIS, INT, POINT)
output = variable("output", OUTCOME, HYPOTHESIS, HYPOTHESIS)

same_answers = define(
    "SameAnswers",
    [omega, h, g, t],
    every(s, t, ~differ(h, g, query(omega, h, s))),
    "h and g give the same answers to the first t queries of the run on h",
)
SAME_QUERIES = every(
    t, k, same_answers(omega, h, g, t) >> equal(query(omega, h, t), query(omega, g, t))
)
SAME_OUTPUT = same_answers(omega, h, g, k) >> equal(output(omega, h), output(omega, g))
uses_labels = define(
    "UsesOnlyLabels",
    [S, k],
    (k >= 0) & forall([omega, h, g], (S(h) & S(g)) >> (SAME_QUERIES & SAME_OUTPUT)),
    "the learner knows nothing of a target in S but the answers to its k queries",
)

QUERY_WAS_DRAWN = some(j, m, equal(query(omega, h, t), draw(omega, j)))
uses_draws = define(
    "QueriesOnlyDraws",
    [S, k, m],
    (m >= 0) & forall([omega, h], S(h) >> every(t, k, QUERY_WAS_DRAWN)),
    "each query is one of the first m points drawn",
)

error = define(
    "Error",
    [omega, h],
    distance(output(omega, h), h),
    "the distance of the output from the target h",
)
success = define(
    "Success",
    [h, radius],
    probability(omega, error(omega, h) <= radius),
    "the chance that the output is within r of the target h",
)

BUDGETS = {k: "the number of labels that the learner may ask for", m: "the number of its draws"}
LEARNER = "The learner is arbitrary: randomised, free to know P, and free to output any function."
