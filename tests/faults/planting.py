"""Running the properties of quick `verify` on an `impl` with one file changed.

No proof imports `impl`, and no property depends on another, so any of them can run alone.
Nothing on disk is changed: a new process imports the changed text in place of the file's.
"""

import multiprocessing
import os
import resource
import signal
from dataclasses import replace
from importlib.machinery import SourceFileLoader
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

IMPL = Path(__file__).resolve().parents[2] / "impl"
MOST_BYTES = 4 * 2**30
COMPILING_SECONDS = 30

_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload(["tests.faults.warm"])


class Change(NamedTuple):
    """The file impl/`path` reads as `source`."""

    path: str
    source: str

    @property
    def has_kernels(self):
        return "import compiled" in self.source


class Check(NamedTuple):
    """A claim's property, by its position, and the CPU time after which it has run away."""

    claim: str
    position: int
    seconds: float = 60


class Catch(NamedTuple):
    """The first check that failed, with the cause that `verify` gives, or else "runaway"."""

    check: Check
    cause: str


def checks_of(claim_ids):
    from splitindex.properties.ledger import PROPERTIES

    return [Check(claim, at) for claim in claim_ids for at in range(len(PROPERTIES[claim]))]


def failure_of(check):
    """The cause of the check's failure in this process, if it fails."""
    from splitindex.properties.engine.property import Profile
    from splitindex.properties.engine.status import verify_claim
    from splitindex.properties.engine.trials import Trials
    from splitindex.properties.ledger import PROPERTIES
    from splitindex.theory.ledger import LEDGER

    claim, prop = LEDGER[check.claim], PROPERTIES[check.claim][check.position]
    if claim.counterexamples:
        failures = verify_claim(replace(claim, proof=None), [prop]).failures
        return str(failures[0].cause) if failures else None
    failure = Trials(claim, prop, seed=0).run(Profile.QUICK).failure
    return failure and str(failure.cause)


def first_catch(change, checks):
    """Run the checks in order until one fails. With no change, they run on `impl` as it is."""
    if not checks:
        return None
    receiver, sender = _PROCESSES.Pipe(duplex=False)
    with TemporaryDirectory() as scratch, receiver:
        process = _PROCESSES.Process(target=_trial, args=(change, checks, sender, scratch))
        process.start()
        sender.close()
        catch = Catch(checks[0], "crash")
        try:
            while True:
                catch = receiver.recv()
        except EOFError:
            process.join()
    return catch._replace(cause="runaway") if process.exitcode == -signal.SIGPROF else catch


def _plant(change, scratch):
    import numba

    original, file = SourceFileLoader.get_code, IMPL / change.path

    def get_code(loader, name):
        if Path(loader.path).resolve() == file:
            return compile(change.source, loader.path, "exec")
        return original(loader, name)

    SourceFileLoader.get_code = get_code
    if change.has_kernels:  # the usual cache holds the right kernels, and must keep them
        os.environ["NUMBA_CACHE_DIR"] = numba.config.CACHE_DIR = scratch


def _trial(change, checks, sender, scratch):
    """The last message is the outcome. Each check is announced as a crash, in case it is one."""
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # a fault's warnings and tracebacks
    if change:
        _plant(change, scratch)
    extra = COMPILING_SECONDS if change and change.has_kernels else 0
    signal.setitimer(signal.ITIMER_PROF, checks[0].seconds)
    from splitindex.properties.engine import trials

    def finish(outcome):
        sender.send(outcome)
        os._exit(0)

    def judge(*arguments, right=trials.judge):
        verdict = right(*arguments)
        if verdict.failure:  # shrinking it would take longer than finding it
            finish(Catch(check, str(verdict.failure.cause)))
        return verdict

    trials.judge = judge
    for check in checks:
        sender.send(Catch(check, "crash"))
        signal.setitimer(signal.ITIMER_PROF, check.seconds + extra)
        if cause := failure_of(check):
            finish(Catch(check, cause))
    finish(None)
