"""Plant each fault of the catalogue in a copy of the code, and see that `verify` catches it.

    python -m tests.faults [WORD...]    only the faults whose names hold one of the words

A claim's result does not depend on which others run, so each fault meets only the claims named
for it. It counts as caught only by a counterexample, never by a crash or a time-out.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from joblib import Parallel, delayed

from tests.faults.catalogue import FAULTS, Fault

ROOT = Path(__file__).parents[2]
GIVE_UP_SECONDS = 600


def verdict(fault):
    """Whether it was caught, and by which claims or else what happened."""
    with TemporaryDirectory() as copy:
        package = shutil.copytree(ROOT / "src" / "splitindex", Path(copy, "splitindex"))
        for part in ("impl", "theory", "properties"):
            shutil.copytree(ROOT / part, package / part)
        if fault.path:
            file = package / "impl" / fault.path
            file.write_text(file.read_text("utf-8").replace(fault.right, fault.wrong), "utf-8")
        command = ["-m", "splitindex", "verify", *fault.claims.split(), "--json", "--jobs", "1"]
        try:
            run = subprocess.run(
                [sys.executable, *command], cwd=copy, capture_output=True, timeout=GIVE_UP_SECONDS
            )
        except subprocess.TimeoutExpired:
            return False, "timed out"
    if not run.stdout:
        return False, "crashed"
    claims = json.loads(run.stdout)["claims"]
    found = [(claim["id"], failure["cause"]) for claim in claims for failure in claim["failures"]]
    catchers = [claim_id for claim_id, cause in found if cause == "counterexample"]
    return bool(catchers), ", ".join(catchers or map(": ".join, found)) or "passed"


def main(words):
    chosen = [fault for fault in FAULTS if not words or any(word in fault.name for word in words)]
    # A claim that fails anyway would seem to catch everything.
    claims = " ".join(sorted({claim for fault in chosen for claim in fault.claims.split()}))
    control = Fault("no fault", claims, "", "", "")
    if not chosen or (outcome := verdict(control)[1]) != "passed":
        sys.exit(f"with no fault planted: {outcome}" if chosen else "no fault has such a name")
    parallel = Parallel(-1, prefer="threads", return_as="generator")
    caught = 0
    for fault, (is_caught, how) in zip(
        chosen, parallel(map(delayed(verdict), chosen)), strict=True
    ):
        caught += is_caught
        print(f"{'caught' if is_caught else 'MISSED'}  {fault.name:45} {how}", flush=True)
    print(f"{caught} of {len(chosen)} faults caught by a counterexample")
    sys.exit(caught < len(chosen))


if __name__ == "__main__":
    main(sys.argv[1:])
