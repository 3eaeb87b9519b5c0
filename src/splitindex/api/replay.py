"""The last stage of `verify(coq=True)`: Coq's verdict on each proof that the kernel accepted."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from types import FrameType
from typing import NoReturn

from splitindex.api.report import Report
from splitindex.impl.base import signals
from splitindex.impl.base.errors import InputError
from splitindex.properties.engine.judge import Cause, Failure
from splitindex.report.coq import coq_project
from splitindex.theory.export import coqc
from splitindex.theory.export.errors import CoqMissing


def require_coq() -> None:
    try:
        coqc.find_coq()
    except CoqMissing as error:
        raise InputError(str(error)) from None


def replay(report: Report, jobs: int | None) -> None:
    """Add the verdicts to the report's results."""
    proved = [result for result in report if result.proof]
    if not proved:
        return
    with _tidying_before_a_stop():
        verdicts = coqc.check(coq_project(proved), jobs)
    for result in proved:
        objection = verdicts[result.id]
        result.coq = objection is None
        if objection is not None:
            result.failures.append(Failure(Cause.COQ, objection))


class _Stop(BaseException):
    """A signal, on its way out through the code that ends Coq's processes and deletes its files."""


@contextmanager
def _tidying_before_a_stop() -> Iterator[None]:
    def unwind(number: int, _frame: FrameType | None) -> NoReturn:
        signals.handle(signal.SIG_IGN)  # a second signal would cut the tidying short
        raise _Stop(number)

    has_own_handler = callable(signal.getsignal(signal.SIGINT))
    with nullcontext() if has_own_handler else signals.handled_by(unwind):
        try:
            yield
        except _Stop as stop:
            signals.end(*stop.args)
