"""Plant each fault of the catalogue, and see that `verify` catches it by a counterexample."""

import argparse
import random
import sys
from functools import cache

from tests.faults.catalogue import FAULTS
from tests.faults.planting import IMPL, Change, checks_of, first_catch


@cache
def fails_anyway(check):
    return first_catch(None, [check]) is not None


def verdict(fault):
    """Whether it was caught, and by which claim or else what happened. A crash does not count."""
    source = (IMPL / fault.path).read_text("utf-8")
    change = Change(fault.path, source.replace(fault.right, fault.wrong))
    checks, others = checks_of(fault.claims.split()), []
    while catch := first_catch(change, checks):
        if catch.cause == "counterexample":
            if fails_anyway(catch.check):
                return False, f"{catch.check.claim} fails with no fault planted"
            return True, catch.check.claim
        others.append(f"{catch.check.claim}: {catch.cause}")
        checks = checks[checks.index(catch.check) + 1 :]
    return False, ", ".join(dict.fromkeys(others)) or "passed"


def main():
    parser = argparse.ArgumentParser("python -m tests.faults", description=__doc__)
    parser.add_argument("words", nargs="*", help="only the faults whose names hold one of these")
    parser.add_argument("--sample", type=int, help="only so many, drawn at random")
    parser.add_argument("--seed", default="0", help="any text, such as a commit's hash")
    options = parser.parse_args()
    chosen = [fault for fault in FAULTS if any(w in fault.name for w in options.words or [""])]
    if options.sample is not None:
        chosen = random.Random(options.seed).sample(chosen, min(options.sample, len(chosen)))
    if not chosen:
        sys.exit("no fault is chosen")
    caught = 0
    for fault in chosen:
        is_caught, how = verdict(fault)
        caught += is_caught
        print(f"{'caught' if is_caught else 'MISSED'}  {fault.name:45} {how}", flush=True)
    print(f"{caught} of {len(chosen)} faults caught by a counterexample")
    sys.exit(caught < len(chosen))


if __name__ == "__main__":
    main()
