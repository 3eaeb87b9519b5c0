"""Choosing claims by id, and verifying them in parallel."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import nullcontext
from difflib import get_close_matches

from splitindex.impl.base import signals
from splitindex.impl.base.errors import InputError
from splitindex.properties.engine.property import Profile
from splitindex.properties.engine.status import Result
from splitindex.properties.ledger import verify_id
from splitindex.theory.ledger import LEDGER


def known_ids(asked: Iterable[str], among: Collection[str] = LEDGER) -> list[str]:
    """The ids asked for, each once, or all of them if there are none."""
    ids = list(dict.fromkeys(claim_id.lower() for claim_id in asked))
    for claim_id in ids:
        if claim_id not in among:
            nearest = ", ".join(get_close_matches(claim_id, among, n=3, cutoff=0))
            raise InputError(f"there is no claim {claim_id!r}; the nearest are {nearest}")
    return ids or list(among)


def results_as_they_come(
    ids: Sequence[str],
    profile: Profile,
    seed: int,
    jobs: int | None,
    verify: Callable[[str, Profile, int], Result] = verify_id,
) -> Iterator[Result]:
    """Each claim's result depends on its id, the profile and the seed, and not on `jobs`."""
    from joblib import cpu_count

    from splitindex.impl.base.workers import as_finished

    jobs = min(jobs or cpu_count(), len(ids))
    with signals.handled_by(signals.end) if jobs > 1 else nullcontext():
        for _, result in as_finished(lambda claim_id: verify(claim_id, profile, seed), ids, jobs):
            yield result
