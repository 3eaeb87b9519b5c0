"""Reading results.json, and finding where two of them differ."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from splitindex.impl.base.errors import InputError

NAME, KIND, FORMAT = "results.json", "splitindex-results", 1
VARYING = ("timings", "environment")
SHAPE: dict[str, Any] = {
    "version": str,
    "profile": str,
    "seed": int,
    "asked": list,
    "class": str | None,
    "ok": bool,
    "claims": list,
    "not_checked": dict,
    "figures": dict,
    "trusted_base": dict,
    "timings": dict,
    "environment": dict,
}
DEEPEST = 20
ABSENT = object()


class Difference(NamedTuple):
    """A place in the results, and what each run has there as JSON text, or None for nothing."""

    where: str
    stored: str | None
    fresh: str | None


def read_results(path: Path) -> dict[str, Any]:
    """The results in this file, or in this report's folder."""
    path = path / NAME if path.is_dir() else path
    try:
        results = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON: {error}") from None
    if not isinstance(results, dict) or results.get("kind") != KIND:
        raise InputError(f"{path} does not hold the results of `splitindex verify --report`")
    if (found := results.get("format")) != FORMAT or type(found) is not int:
        raise InputError(f"{path} has format {found!r}, and this splitindex reads format {FORMAT}")
    if key := _malformed(results):
        raise InputError(f"{path} is malformed: its {key!r} is missing or wrong")
    return results


def _malformed(results: dict[str, Any]) -> str | None:
    for key, kind in SHAPE.items():
        if not isinstance(results.get(key, ABSENT), kind):
            return key
    ids = [claim.get("id") if isinstance(claim, dict) else None for claim in results["claims"]]
    sound = {
        "seed": type(results["seed"]) is int,
        "profile": results["profile"] in ("quick", "thorough"),
        "asked": all(isinstance(name, str) for name in results["asked"]),
        "claims": all(isinstance(name, str) for name in ids) and 0 < len(ids) == len(set(ids)),
    }
    return next((key for key, holds in sound.items() if not holds), None)


def differences(stored: dict[str, Any], fresh: dict[str, Any]) -> list[Difference]:
    """Where the two differ, apart from timings and environment. Claims are matched by id."""

    def comparable(results: dict[str, Any]) -> dict[str, Any]:
        kept = {key: value for key, value in results.items() if key not in VARYING}
        return kept | {"claims": {claim["id"]: claim for claim in results["claims"]}}

    return list(differing(comparable(stored), comparable(fresh)))


def differing(stored: object, fresh: object, path: tuple[str, ...] = ()) -> Iterator[Difference]:
    if isinstance(stored, list) and isinstance(fresh, list):
        stored, fresh = dict(enumerate(stored)), dict(enumerate(fresh))
    if isinstance(stored, dict) and isinstance(fresh, dict) and len(path) < DEEPEST:
        for key in stored | fresh:
            sides = stored.get(key, ABSENT), fresh.get(key, ABSENT)
            yield from differing(*sides, (*path, str(key)))
    elif type(stored) is not type(fresh) or stored != fresh:
        texts = (None if side is ABSENT else json.dumps(side) for side in (stored, fresh))
        yield Difference(json.dumps("/".join(path))[1:-1], *texts)
