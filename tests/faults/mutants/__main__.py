"""Plant a random sample of mutants in `impl`, and print those that quick `verify` passes."""

import argparse
from collections import Counter

from tests.faults.mutants.reach import Reach
from tests.faults.mutants.sample import sample
from tests.faults.planting import first_catch


def main():
    parser = argparse.ArgumentParser("python -m tests.faults.mutants", description=__doc__)
    parser.add_argument("--sample", type=int, default=200, help="how many mutants")
    parser.add_argument("--seed", default="0")
    options = parser.parse_args()
    mutants, total = sample(options.sample, options.seed)
    reach, causes = Reach(), Counter()
    for mutant in mutants:
        catch = first_catch(mutant.change, reach.checks_for(mutant))
        cause = catch.cause if catch else "SURVIVED"
        causes[cause] += 1
        where = f"impl/{mutant.change.path}:{mutant.line}"
        print(f"{cause:15} {where:50} {catch.check.claim if catch else ''}".rstrip(), flush=True)
        if not catch:
            print(mutant.edit, flush=True)
    counts = ", ".join(f"{cause} {count}" for cause, count in causes.most_common())
    print(f"{len(mutants)} of {total:,} mutants: {counts}")


if __name__ == "__main__":
    main()
