"""The last stage of `verify(coq=True)`: Coq's verdict on each proof that the kernel accepted."""

import signal
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from types import FrameType
from typing import NoReturn

from splitindex.api.report import Report
from splitindex.impl.base import signals
from splitindex.impl.base.errors import InputError
from splitindex.properties.engine.judge import Cause, Failure
from splitindex.theory.claims.claim import Claim
from splitindex.theory.export import coqc
from splitindex.theory.export.errors import CoqMissing
from splitindex.theory.export.project import Project


def require_coq() -> None:
    try:
        coqc.find_coq()
    except CoqMissing as error:
        raise InputError(str(error)) from None


def replay(report: Report, claims: Iterable[Claim], jobs: int | None) -> None:
    """Add the verdicts to the report's results."""
    proved = [claim for claim in claims if claim.id in report and report[claim.id].proof]
    if not proved:
        return
    with _tidying_before_a_stop():
        verdicts = coqc.check(Project.of(proved), jobs)
    for claim in proved:
        result, objection = report[claim.id], verdicts[claim.id]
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
