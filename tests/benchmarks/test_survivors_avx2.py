"""The benchmarks of survivors again, with both sides kept to the instructions of AVX2."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from llvmlite.binding import get_host_cpu_features

from tests.benchmarks import test_survivors


@pytest.mark.skipif(not get_host_cpu_features().get("avx2"), reason="the processor has no AVX2")
def test_survivors_under_avx2(capsys, tmp_path):
    """Numba and OpenBLAS choose their instructions as they load, so this takes a new process."""
    avx2 = {
        "NUMBA_CPU_NAME": "haswell",
        "NUMBA_CPU_FEATURES": "+avx2,+fma,+bmi,+bmi2,+lzcnt,+popcnt",
        "NUMBA_CACHE_DIR": str(tmp_path),
        "OPENBLAS_CORETYPE": "Haswell",
    }
    command = [sys.executable, "-m", "pytest", "--quiet", test_survivors.__file__]
    child = subprocess.run(
        command,
        cwd=Path(__file__).parents[2],
        env=os.environ | avx2,
        capture_output=True,
        text=True,
        check=False,
    )
    with capsys.disabled():
        print(f"\nUnder AVX2:\n{child.stdout}")
    assert child.returncode == 0, child.stderr
