"""A step needs both solvers, and always ends."""

import math
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from splitindex.theory import solvers
from splitindex.theory.kernel import smt
from splitindex.theory.kernel.rules import Countermodel, solve
from splitindex.theory.kernel.terms import REAL, KernelError, variable
from splitindex.theory.tactics import algebra

a, b = variable("a", REAL), variable("b", REAL)
SQUARES = a * a + b * b >= 2 * a * b
# True, by Bernoulli's inequality, but neither limit on work stops the solvers on it.
RUNAWAY = ((a >= 0) & (a <= 1)) >> (math.prod([1 - a] * 23, start=1 - a) >= 1 - 24 * a)


@pytest.fixture(autouse=True)
def _no_remembered_answers():
    solvers.ask.cache_clear()
    clear = solvers.ask.cache_clear
    yield
    clear()


@pytest.mark.parametrize("answer", ["sat", "unknown", '(error "x")unsat', ""])
def test_z3_alone_is_not_enough(monkeypatch, answer):
    ask = solvers.ask
    monkeypatch.setattr(smt, "ask", lambda who, *text: answer if who == "cvc5" else ask(who, *text))
    with pytest.raises(KernelError, match="cvc5 answers"):
        solve(a <= a)


@pytest.mark.parametrize(
    ("limits", "solver"), [(["Z3_WORK"], "z3"), (["CVC5_FIRST_WORK", "CVC5_WORK"], "cvc5")]
)
def test_running_out_of_work_is_no_proof(monkeypatch, limits, solver):
    for limit in limits:
        monkeypatch.setattr(smt, limit, 1)
    with pytest.raises(KernelError, match=f"{solver} answers unknown"):
        solve(SQUARES)


@pytest.mark.parametrize("limit", ["CVC5_FIRST_WORK", "CVC5_WORK"])
def test_either_method_of_cvc5_is_enough(monkeypatch, limit):
    monkeypatch.setattr(smt, limit, 1)
    assert solve(a * a >= 0)


def test_a_runaway_step_is_a_named_failure_and_the_next_step_runs(monkeypatch):
    monkeypatch.setattr(solvers, "SECONDS", 1)
    with pytest.raises(KernelError, match=r"Bernoulli.*nothing within 1 s"):
        algebra(RUNAWAY, name="Bernoulli")
    monkeypatch.undo()
    with pytest.raises(Countermodel):
        solve(a > 0)


def test_ctrl_c_in_a_step_stays_an_interrupt_and_leaves_no_stale_answer():
    solve(SQUARES)
    process = solvers._process()
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    main = threading.main_thread().ident
    threading.Timer(0.5, signal.pthread_kill, (main, signal.SIGINT)).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            algebra(RUNAWAY)
    finally:
        signal.signal(signal.SIGINT, earlier)
    assert process.poll() is not None
    with pytest.raises(Countermodel):
        solve(a > 0)


@pytest.mark.parametrize("solver", ["z3", "cvc5"])
@pytest.mark.parametrize("earlier", ["(assert false)(check-sat)", "(assert false)(push 1)"])
def test_a_solver_that_serves_again_keeps_nothing_of_an_earlier_step(solver, earlier):
    opening = "(set-option :incremental true)" * (solver == "cvc5") + smt.LOGIC
    solvers.ask(solver, earlier, opening)
    assert solvers.ask(solver, "(assert true)(check-sat)", opening) == "sat"


def test_a_thread_may_end_and_another_take_its_place():
    for step in range(3):
        with ThreadPoolExecutor(2) as pool:
            assert all(pool.map(solve, [a + step + k > a - 1 for k in range(4)]))
