"""Property tests are seeded, have no deadlines, and leave no files behind."""

import gc
import os
import shutil
import signal

import pytest
from hypothesis import HealthCheck, settings

from splitindex.impl.base.garbage import collect_seldom
from splitindex.properties.engine.seeding import isolated

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
collect_seldom()


@pytest.fixture(autouse=True, scope="session")
def _same_cases_everywhere():
    with isolated():
        yield


@pytest.fixture
def coq():
    if shutil.which("coqc") is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Coq is not on the PATH")


@pytest.fixture
def one_figure(monkeypatch):
    """Leave a report only its quickest figure, for tests of everything else."""
    from splitindex.report.figures import FIGURES

    for name in set(FIGURES) - {"circles"}:
        monkeypatch.delitem(FIGURES, name)


@pytest.fixture
def keyboard():
    """A test run that was started in the background ignores Ctrl-C."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def pytest_collection_modifyitems(items):
    """Coq's replay of the ledger takes minutes, so it starts first and the rest run beside it."""
    items.sort(key=lambda item: item.name != "test_every_proof_of_the_ledger")


def pytest_sessionfinish():
    """Or pytest's last collections visit every term, until xdist interrupts its worker."""
    gc.freeze()
