"""Asking z3 and cvc5, in a process of their own.

Their limits on work do not hold on some nonlinear goals, and z3 swallows Ctrl-C. A separate
process can always be ended. This file is also the program that it runs.
"""

import atexit
import ctypes
import faulthandler
import json
import os
import signal
import sys
import threading
from functools import cache
from subprocess import DEVNULL, PIPE, Popen
from typing import NamedTuple

# Counts of work, so that a verdict does not depend on the machine. cvc5 first tries its default
# method briefly, and then coverings, which are complete for polynomials but can hang on easy goals.
Z3_WORK, CVC5_FIRST_WORK, CVC5_WORK = 20_000_000, 20_000, 500_000
SECONDS = 20  # only ends a runaway step, as a failure

_local = threading.local()  # neither a thread nor a fork may share a process's pipes


class Answer(NamedTuple):
    """`unsat` if both solvers say so, `sat` with z3's model, or else what went wrong."""

    verdict: str
    model: dict[str, str]


@cache
def ask(script: str) -> Answer:
    """Decide an SMT-LIB script."""
    request = json.dumps([script, SECONDS, Z3_WORK, CVC5_FIRST_WORK, CVC5_WORK])
    process, reply = _process(), ""
    assert process.stdin
    assert process.stdout
    try:
        print(request, file=process.stdin, flush=True)
        reply = process.stdout.readline()
    finally:
        if not reply:  # a late reply must not be taken for the next script's
            _end(process)
    if not reply:
        return Answer(f"the solvers stopped with no answer (they have {SECONDS} s)", {})
    return Answer(*json.loads(reply))


def _process() -> Popen[str]:
    processes: dict[int, Popen[str]] = vars(_local).setdefault("by_parent", {})
    process = processes.get(os.getpid())
    if process is None or process.poll() is not None:
        command = [sys.executable, "-P", __file__]
        process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, text=True)
        processes[os.getpid()] = process
        atexit.register(_end, process)
    return process


def _end(process: Popen[str]) -> None:
    process.kill()
    with process:  # closes the pipes, and waits
        pass


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform == "linux":  # PR_SET_PDEATHSIG: end with the parent, even in mid-step
        ctypes.CDLL(None).prctl(1, signal.SIGKILL)
    for request in sys.stdin:
        script, seconds, *work = json.loads(request)
        faulthandler.dump_traceback_later(seconds, exit=True)  # fires inside native code too
        print(json.dumps(decide(script, *work)), flush=True)
        faulthandler.cancel_dump_traceback_later()


def decide(script: str, z3_work: int, cvc5_first_work: int, cvc5_work: int) -> Answer:
    answer = ask_z3(script, z3_work)
    if answer.verdict == "sat":
        return answer
    if answer.verdict != "unsat":
        return Answer(f"z3 answers {answer.verdict}", {})
    verdict = ask_cvc5(script, cvc5_first_work, coverings=False)
    if verdict.startswith("unknown"):
        verdict = ask_cvc5(script, cvc5_work, coverings=True)
    return answer if verdict == "unsat" else Answer(f"cvc5 answers {verdict}", {})


def ask_z3(script: str, work: int) -> Answer:
    import z3

    solver = z3.SimpleSolver(ctx=z3.Context())
    solver.set(rlimit=work, ctrl_c=False)
    solver.from_string(script)
    verdict = str(solver.check())
    model = solver.model() if verdict == "sat" else {}
    return Answer(verdict, {str(name): str(model[name]) for name in model})


def ask_cvc5(script: str, work: int, *, coverings: bool) -> str:
    import cvc5

    terms = cvc5.TermManager()
    solver, symbols = cvc5.Solver(terms), cvc5.SymbolManager(terms)
    solver.setOption("rlimit-per", str(work))
    solver.setOption("nl-cov", str(coverings).lower())
    solver.setOption("nl-ext", "light" if coverings else "full")
    parser = cvc5.InputParser(solver, symbols)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "step")
    output = ""
    while not (command := parser.nextCommand()).isNull():
        output += command.invoke(solver, symbols)
    return output.strip()


if __name__ == "__main__":
    _serve()
