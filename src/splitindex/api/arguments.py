"""Reading the arguments of `verify`, `check_class` and `show`."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from numbers import Integral

from splitindex.impl.base.errors import InputError
from splitindex.properties.engine.property import Profile
from splitindex.report.settings import Settings


def known_ids(asked: Iterable[object], among: Collection[str]) -> list[str]:
    """The ids asked for, each once, or all of them if there are none."""
    ids = []
    for claim_id in asked:
        if not isinstance(claim_id, str):
            raise InputError(
                "a claim is an id such as 'lemma-1', or what splitting_claim(...) returns, "
                f"not of the type {type(claim_id).__name__}"
            )
        if (name := claim_id.lower()) not in among:
            nearest = ", ".join(get_close_matches(name, among, n=3, cutoff=0))
            raise InputError(f"there is no claim {name!r}; the nearest are {nearest}")
        ids.append(name)
    return list(dict.fromkeys(ids or among))


def read_settings(
    profile: str, seed: int, asked: Iterable[str] = (), space: object = None, coq: bool = False
) -> Settings:
    if profile not in list(Profile):
        raise InputError(f"the profile is {' or '.join(Profile)}, not {profile!r}")
    if not isinstance(seed, Integral):
        raise InputError(f"the seed is a whole number, not {seed!r}")
    class_name = None if space is None else type(space).__name__
    return Settings(Profile(profile), int(seed), tuple(asked), class_name, coq=coq)
