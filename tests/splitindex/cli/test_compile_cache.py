"""Whatever has become of the compile cache, a kernel gives its answer."""

import subprocess
import sys

import numba
import pytest

from splitindex.impl.base.compiled import compiled


def double(x):
    return 2 * x


def flip_a_byte(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 3] ^= 1
    path.write_bytes(content)


def call(x):
    """The answer of a kernel that has not run before, and whether it came from the cache."""
    kernel = compiled(double)
    return kernel(x), bool(kernel.stats.cache_hits)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    numba.core.config.reload_config()
    assert call(3) == (6, False)
    yield tmp_path
    monkeypatch.undo()
    numba.core.config.reload_config()


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("damage", [flip_a_byte, lambda path: path.write_bytes(b"")])
def test_a_damaged_file_is_made_again(cache, suffix, damage):
    (path,) = cache.rglob(f"*.{suffix}")
    damage(path)
    assert [call(3), call(3)] == [(6, False), (6, True)]


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_file_that_cannot_be_read_or_replaced_is_done_without(cache, suffix):
    (path,) = cache.rglob(f"*.{suffix}")
    path.unlink()
    path.mkdir()
    assert call(3) == (6, False)


def test_the_code_for_another_type_is_not_run(cache):
    call(0.25)
    for_integers, for_floats = sorted(cache.rglob("*.nbc"))
    for_floats.write_bytes(for_integers.read_bytes())
    assert call(0.25) == (0.5, False)


def test_an_edit_to_a_callee_in_another_file_is_seen(tmp_path):
    header = "from splitindex.impl.base.compiled import compiled\n"
    caller = "from callee import inner\n@compiled\ndef outer(): return inner()"
    (tmp_path / "caller.py").write_text(header + caller)

    def answer_and_hits(number):
        (tmp_path / "callee.py").write_text(f"{header}@compiled\ndef inner(): return {number}")
        script = "from caller import outer; print(outer(), len(outer.stats.cache_hits))"
        command = [sys.executable, "-B", "-c", script]
        return subprocess.check_output(command, cwd=tmp_path, text=True, timeout=200).strip()

    assert [answer_and_hits(number) for number in (1, 1, 2)] == ["1 0", "1 1", "2 0"]
