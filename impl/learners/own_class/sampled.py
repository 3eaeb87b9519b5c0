"""Learning on a sampled version space. Only a confirmation gives such a run a guarantee."""

from fractions import Fraction
from typing import Generic

from splitindex.impl.base.errors import InputError
from splitindex.impl.core.hypothesis_class import H
from splitindex.impl.learners.confirmation import passes_flawlessly, passes_wald_test
from splitindex.impl.learners.oracle import Oracle, PoolExhausted
from splitindex.impl.learners.own_class.rules import Rule
from splitindex.impl.learners.queries import Queries
from splitindex.impl.learners.run import Outcome, Run
from splitindex.impl.sampling.population import Population

LEAST_EPSILON = Fraction(1, 10**5)  # a round's work grows as 1/ε
MOST_ROUNDS = 2000
MOST_ATTEMPTS = 20
MOST_STALLS = 2  # the first test's labels may yet show the search a better member
FINEST = 8  # ε over the least diameter that is aimed at


class SampledRun(Generic[H]):
    """The population, the queries so far, and the member that would be the output."""

    def __init__(self, oracle: Oracle[H], epsilon: Fraction, rule: Rule) -> None:
        self.oracle, self.epsilon, self.rule = oracle, epsilon, rule
        self.queries = Queries(oracle, rule.stage)
        self.population = Population(oracle.space, oracle.coins, epsilon / FINEST)
        self.output = self.population.members[0]
        self.rounds = 0

    @property
    def can_learn(self) -> bool:
        return self.population.fits and self.rounds < MOST_ROUNDS

    def narrow(self, diameter: Fraction) -> None:
        """Query until the population is this narrow, and no rival is found ε from its centre."""
        population, scale = self.population, 1.0
        self._take_answers()
        while True:
            gaps = population.gaps(scale)
            self.output = population.members[gaps.max(axis=1).argmin()]
            if not self.can_learn:
                return
            last, scale = scale, max(gaps.max(), float(diameter))
            if scale < last / 2:  # too few points were drawn to tell
                scale = max(scale, last / 8)
                continue
            self.rounds += 1
            if gaps.max() > diameter:
                self.rule.ask(self.queries, population.members, gaps)
                self._take_answers()
            elif not population.add_rivals(self.output, self.epsilon):
                return

    def _take_answers(self) -> None:
        points, answers = self.oracle.answers()
        if len(answers):
            self.population.keep(points, answers)


def learn_on_samples(
    oracle: Oracle[H], epsilon: Fraction, delta: Fraction, rule: Rule, confirm: bool
) -> Run[H]:
    """Learn and confirm in turn, until an output passes or no more can be learned.

    Attempt j has the risk δ/(j(j+1)), and these add up to less than δ. So whatever gives the
    labels, a run ends `finished` with an error over ε with probability less than δ.

    An attempt fails at its first mistake, and its labels are learned from. If no member is found
    that fits, or the rounds are spent, it takes the longer test, which forgives some mistakes.
    """
    if epsilon < LEAST_EPSILON:
        raise InputError(f"a sampled version space needs epsilon of at least {LEAST_EPSILON}")
    state = SampledRun(oracle, epsilon, rule)
    trace, outcome, stalls = state.queries.trace, Outcome.UNCONFIRMED, 0
    try:
        for attempt in range(1, MOST_ATTEMPTS + 1):
            state.narrow(epsilon / min(2**attempt, FINEST))
            if not confirm:
                break
            test = passes_flawlessly if state.can_learn else passes_wald_test
            if test(oracle, state.output, epsilon, delta / (attempt * (attempt + 1)), trace):
                outcome = Outcome.FINISHED
                break
            if not state.can_learn and (stalls := stalls + 1) == MOST_STALLS:
                break
    except PoolExhausted:
        outcome = Outcome.EXHAUSTED
    return Run(state.output, oracle.labels, oracle.draws, tuple(trace), outcome)
