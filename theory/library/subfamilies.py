"""Choosing from finite families, and thinning them out. The lemmas hold at any sorts."""

from functools import cache

from splitindex.theory.definitions import *
from splitindex.theory.tactics import *


def appended(family: Term, size: Operand, last: Term) -> Term:
    """The family with one more entry, whose index is `size`."""
    return bind(i, if_else(i < size, family(i), last))


@cache
def finite_choice(sort: Sort) -> Lemma:
    fits, one = variable("A", INT, sort, BOOL), variable("a", sort)
    choices = variable("f", INT, sort)
    each_has = bind(k, every(i, k, exists(one, fits(i, one))))
    all_fit = every(i, k, fits(i, choices(i)))
    chosen = bind(k, each_has(k) >> exists(choices, all_fit))

    @lemma(fits, k, states=(k >= 0) >> chosen(k))
    def finite_choice(goal: Term) -> Theorem:
        """If each of k indices has a value that fits it, one function gives such values."""
        step = Proof(given([k >= 0, chosen(k)], chosen(k + 1)))
        step.know(step.step("", each_has(k), at=[]))
        step.obtain(choices, step.step("choose for the first k", exists(choices, all_fit)))
        step.choose("and for one more", one, fits(k, one), at=[k])
        step.have("", step.goal, at=[appended(choices, k, one)], rounds=2)
        longer = step.qed("")
        return by_induction(k, chosen(k), by(chosen(0), at=[choices], rounds=2), longer)

    return finite_choice


@cache
def few_cover(sets: Sort, elements: Sort) -> Lemma:
    """`holds(a, e)` says that the set a holds the element e."""
    holds, element = variable("R", sets, elements, BOOL), variable("e", elements)
    listed, kept = variable("c", INT, sets), variable("a", INT, sets)
    own, spare = variable("p", INT, elements), variable("q", INT)

    def only_in(family: Term, index: Term, value: Term) -> Term:
        return every(j, s + 1, equal(holds(family(j), value), equal(index, j)))

    def covers_first(size: Operand, family: Term) -> Term:
        in_the_list = some(i, size, holds(listed(i), element))
        return forall(element, in_the_list >> some(j, s, holds(family(j), element)))

    never_all = forall([kept, own], ~every(i, s + 1, only_in(kept, i, own(i))))
    covered = bind(k, exists(kept, covers_first(k, kept)))

    @lemma(holds, s, listed, k, states=given([s >= 0, never_all, k >= 0], covered(k)))
    def few_cover(goal: Term) -> Theorem:
        """If no s+1 sets each have an element of their own, s sets cover what any k sets do."""
        step = Proof(given([s >= 0, never_all, k >= 0, covered(k)], covered(k + 1)))
        so_far = step.obtain(kept, step.step("let s sets cover the first k", covered(k)))
        more = appended(kept, s, listed(k))
        needless = in_range(spare, s + 1) & forall(element, ~only_in(more, spare, element))
        choice = finite_choice(elements)(function([i, element], only_in(more, i, element)), s + 1)
        no_choice = use(assume(never_all), more)
        found = by(exists(spare, needless), assume(s >= 0), choice, no_choice, at=[])
        is_spare = step.obtain(spare, named("add one, and some set has nothing of its own", found))
        swapped = bind(j, if_else(equal(j, spare), listed(k), kept(j)))
        with step.showing("put the new set in its place", covers_first(k + 1, swapped)) as inner:
            in_more = bind(t, in_range(t, s + 1) & holds(more(t), element))
            listed_now = assume(some(i, k + 1, holds(listed(i), element))), assume(s >= 0)
            somewhere = by(exists(t, in_more(t)), *listed_now, use(so_far, element), at=[s])
            not_its_own = use(by(needless.args[1], is_spare), element)
            other = exists(t, in_more(t) & ~equal(t, spare))
            elsewhere = by(other, somewhere, not_its_own, at=[])
            inner.know(by(inner.goal, elsewhere, by(needless.args[0], is_spare), at=[spare]))
        step.know(by(step.goal, step.known[-1], at=[swapped]))
        longer = step.qed("")
        premises = (s >= 0) & never_all
        always = by_induction(
            k, premises >> covered(k), by(covered(0), at=[kept], rounds=2), longer
        )
        return by(goal, use(always, k))

    return few_cover
