"""`verify`: one run, on the paper's claims or on a class."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from numbers import Integral
from typing import Any

from splitindex.api.arguments import known_ids, read_settings
from splitindex.api.jobs import in_processes
from splitindex.api.replay import replay, require_coq
from splitindex.api.report import Progress, Report
from splitindex.impl.base.errors import InputError
from splitindex.impl.core.hypothesis_class import HypothesisClass
from splitindex.inputs.user_files import instance_of
from splitindex.properties.engine.judge import Cause
from splitindex.properties.engine.status import Result
from splitindex.properties.kit.check import Space
from splitindex.properties.kit.checks import FIRST, checks_for, not_checked
from splitindex.properties.kit.own_claims.claims import SplittingClaim
from splitindex.properties.ledger import verify_id
from splitindex.report.settings import Settings
from splitindex.theory.ledger import LEDGER, TOPIC_OF

Class = HypothesisClass[Any] | type[HypothesisClass[Any]]


def verify(
    *claims: str | SplittingClaim,
    space: Class | None = None,
    profile: str = "quick",
    seed: int = 0,
    jobs: int | None = 1,
    progress: Progress | None = None,
    coq: bool = False,
) -> Report:
    """Prove and test claims, as `splitindex verify` does. A claim that falls short raises nothing.

    Parameters
    ----------
    *claims : str, or what `splitting_claim` returns
        The ids of the paper's claims. With a `space`, the ids of its checks, and claims of your
        own about it. None means all.
    space : HypothesisClass, optional
        The class to check: an instance, or a class that needs no arguments.
    profile : {"quick", "thorough"}
        200 or 10,000 cases a claim.
    seed : int
        The same seed gives the same cases.
    jobs : int or None
        The number of processes, or None for one a core. The results do not depend on it.
    progress : function, optional
        Called as `progress(id, done, total)` when each claim ends.
    coq : bool
        Also replay each proof in Coq, which must be installed. One that it rejects fails its claim.

    Returns
    -------
    Report

    Examples
    --------
    >>> from splitindex import Thresholds, splitting_claim, verify
    >>> from splitindex.logic import epsilon
    >>> print(verify("lemma-1")["lemma-1"].status)
    proved
    >>> greedy = splitting_claim("greedy", rho="2/3", tau=epsilon)
    >>> verify(greedy, space=Thresholds)
    greedy  refuted  exact  a counterexample
    <BLANKLINE>
    FAILED: 1 refuted
    """
    if jobs is not None and not (isinstance(jobs, Integral) and jobs >= 1):
        raise InputError(f"jobs must be at least 1, or None for one a core, not {jobs!r}")
    if coq:
        require_coq()
    own = [claim for claim in claims if isinstance(claim, SplittingClaim)]
    asked = [claim.claim.id if isinstance(claim, SplittingClaim) else claim for claim in claims]
    if space is not None:
        instance = instance_of(space)
        listed = getattr(instance, "claims", ())
        if isinstance(listed, Sequence):  # its own claims are among its checks already
            own = [claim for claim in own if claim not in listed]
        settings = read_settings(profile, seed, asked, instance, coq)
        report = verify_class(instance, own, settings, jobs, progress)
        if coq:
            replay(report, jobs)
        return report
    if own:
        raise InputError(f"{own[0].claim.id} is about a class: name it, as in space=MyClass")
    settings, ids = read_settings(profile, seed, asked, coq=coq), known_ids(asked, LEDGER)
    run = partial(verify_id, profile=settings.profile, seed=settings.seed)
    report = Report(
        _collected(_as_finished(run, _by_topic(ids), jobs), ids, progress), {}, settings, jobs
    )
    if coq:
        replay(report, jobs)
    return report


def verify_class(
    space: Space,
    claims: Iterable[SplittingClaim],
    settings: Settings,
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> Report:
    """Run the checks asked for, or else all. If one of the `FIRST` fails, no others are run."""
    checks = {check.id: check for check in checks_for(space, claims)}
    absent = not_checked(space)
    for name in settings.asked:
        if name in LEDGER and name not in checks:
            absent.setdefault(name, "no class's code can fail it; verify it without a class")
    asked = known_ids(settings.asked, [*checks, *absent])
    if not (ids := [name for name in asked if name in checks]):
        raise InputError(f"{asked[0]} has nothing to check: {absent[asked[0]]}")
    skipped = {name: absent[name] for name in asked if name not in checks}

    def run(name: str) -> Result:
        return checks[name].run(space, settings.profile, settings.seed)

    def results() -> Iterator[Result]:
        first = [run(name) for name in ids if name in FIRST]  # quicker than a worker's start
        yield from first
        rest = [name for name in ids if name not in FIRST]
        if broken := [result.id for result in first if not result.ok]:
            skipped.update(dict.fromkeys(rest, f"{min(broken, key=FIRST.index)} must pass first"))
        else:
            yield from _as_finished(run, [[name] for name in rest], jobs)

    return Report(_collected(results(), ids, progress), skipped, settings)


def _collected(
    results: Iterable[Result], ids: list[str], progress: Progress | None
) -> list[Result]:
    """The results in the order of the ids."""
    finished = []
    for result in results:
        finished.append(result)
        if progress:
            progress(result.id, len(finished), len(ids))
    return sorted(finished, key=lambda result: ids.index(result.id))


def _by_topic(ids: Sequence[str]) -> list[list[str]]:
    """A topic's claims share lemmas, so one process takes them. The largest topics start first."""
    topics = defaultdict(list)
    for name in ids:
        topics[TOPIC_OF[name]].append(name)
    return sorted(topics.values(), key=lambda names: -sum(LEDGER[n].statement.nodes for n in names))


def _as_finished(
    run: Callable[[str], Result], groups: Sequence[list[str]], jobs: int | None
) -> Iterator[Result]:
    if jobs == 1 or len(groups) <= 1:
        yield from map(run, chain(*groups))
        return
    for _, results in in_processes(lambda names: list(map(run, names)), groups, jobs):
        for result in results:
            # A worker has a user's code without its file, so only this process can name the line.
            has_crashed = any(failure.cause is Cause.CRASH for failure in result.failures)
            yield run(result.id) if has_crashed else result
