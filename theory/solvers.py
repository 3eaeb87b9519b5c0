"""Running SMT-LIB commands through z3 or cvc5, in a process of their own.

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
from collections.abc import Callable
from functools import cache
from subprocess import DEVNULL, PIPE, Popen

SECONDS = 15  # only ends a runaway step, as a failure
MOST_USES = 40  # of one solver, since cvc5 slows with age

Solver = Callable[[str], str]

# Each step has a new z3 context. If glibc hands its pages back, they cost more than the step.
_KEEP_MEMORY = {"MALLOC_TRIM_THRESHOLD_": str(2**28), "MALLOC_MMAP_THRESHOLD_": str(2**25)}
_local = threading.local()  # neither a thread nor a fork may share a process's pipes


@cache
def ask(solver: str, commands: str, opening: str = "") -> str:
    """What a new solver prints for these SMT-LIB commands.

    Starting one costs more than most steps. Given an `opening`, one that began with those commands
    may serve again, between a push and a pop, for as long as it prints `unsat` and nothing else.
    """
    request = json.dumps([solver, commands, opening, SECONDS])
    process, reply = _process(), ""
    assert process.stdin
    assert process.stdout
    try:
        print(request, file=process.stdin, flush=True)
        reply = process.stdout.readline()
    finally:
        if not reply:  # a late reply must not be taken for the next script's
            _end(process)
    return str(json.loads(reply)) if reply else f"nothing within {SECONDS} s"


def _process() -> Popen[str]:
    processes: dict[int, Popen[str]] = vars(_local).setdefault("by_parent", {})
    process = processes.get(os.getpid())
    if process is None or process.poll() is not None:
        command = [sys.executable, "-P", __file__]
        environment = os.environ | _KEEP_MEMORY
        process = Popen(
            command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, text=True, env=environment
        )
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
    kept: dict[tuple[str, str], tuple[Solver, int]] = {}
    for request in sys.stdin:
        name, commands, opening, seconds = json.loads(request)
        faulthandler.dump_traceback_later(seconds, exit=True)  # fires inside native code too
        start = _z3 if name == "z3" else _cvc5
        solver, uses = kept.pop((name, opening)) if (name, opening) in kept else (start(), 0)
        if opening:
            commands = f"{'' if uses else opening}(push 1){commands}(pop 1)"
        answer = solver(commands).strip()
        if opening and answer == "unsat" and uses < MOST_USES:
            kept[name, opening] = solver, uses + 1
        print(json.dumps(answer), flush=True)
        faulthandler.cancel_dump_traceback_later()


def _z3() -> Solver:
    import z3

    z3.reset_params()  # a script's options are global
    z3.set_param("ctrl_c", False)
    context = z3.Context()

    def run(commands: str) -> str:
        try:
            return str(z3.Z3_eval_smtlib2_string(context.ref(), commands))
        except z3.Z3Exception as error:
            return str(error.value.decode())

    return run


def _cvc5() -> Solver:
    import cvc5

    terms = cvc5.TermManager()
    solver, symbols = cvc5.Solver(terms), cvc5.SymbolManager(terms)

    def run(commands: str) -> str:
        parser = cvc5.InputParser(solver, symbols)
        parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, commands, "step")
        output = ""
        while not (command := parser.nextCommand()).isNull():
            output += command.invoke(solver, symbols)
        return output

    return run


if __name__ == "__main__":
    _serve()
