import os
import shutil

import pytest


@pytest.fixture
def coq():
    if shutil.which("coqc") is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Coq is not on the PATH")
