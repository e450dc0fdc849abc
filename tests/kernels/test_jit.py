import os
import subprocess
import sys

import pytest

from netdim.kernels.jit import _digest_and_imports, source_stamp

COMPONENTS = """
from netdim import Graph
from netdim.kernels import parallel
from netdim.kernels.progress import Terminal
with parallel.execution(reporter=Terminal()):
    print(Graph.from_edges(range(3), [0], [1]).edge_count)
"""


def run(code, **variables):
    return subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | variables,
        capture_output=True,
        text=True,
        check=True,
        timeout=120,
    )


def test_kernels_compile_once_and_say_so(tmp_path):
    first, second = (run(COMPONENTS, NUMBA_CACHE_DIR=str(tmp_path)) for _ in range(2))
    assert first.stderr == "Compiling kernels. This happens once for each install.\n"
    assert second.stderr == ""
    assert first.stdout == second.stdout == "1\n"


def test_kernels_run_where_no_folder_is_writable():
    no_folder = "from numba.core import caching\ncaching.CacheImpl._locator_classes = []\n"
    result = run(no_folder + COMPONENTS)
    assert result.stdout == "1\n"
    assert "NUMBA_CACHE_DIR" in result.stderr


def test_an_edit_to_a_callee_changes_the_stamp(tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "caller.py").write_text("from netdim.middle import helper\n")
    (tmp_path / "middle.py").write_text("from netdim.inner.callee import (\n    helper,\n)\n")
    stamps = set()
    for body in ("helper = 1", "helper = 2"):
        (tmp_path / "inner" / "callee.py").write_text(body)
        _digest_and_imports.cache_clear()
        source_stamp.cache_clear()
        stamps.add(source_stamp(tmp_path / "caller.py", tmp_path))
    assert len(stamps) == 2


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_cache_is_compiled_again_and_mended(tmp_path, suffix):
    run(COMPONENTS, NUMBA_CACHE_DIR=str(tmp_path))
    empty, *cut_off = tmp_path.rglob(f"*.{suffix}")
    empty.write_bytes(b"")
    for path in cut_off:
        path.write_bytes(path.read_bytes()[:40])
    first, second = (run(COMPONENTS, NUMBA_CACHE_DIR=str(tmp_path)) for _ in range(2))
    assert first.stdout == second.stdout == "1\n"
    assert ("Compiling" in first.stderr, second.stderr) == (True, "")


def test_kernels_run_where_their_machine_code_does_not_fit_on_the_disk(tmp_path):
    pytest.importorskip("resource")
    small_files = "import resource\nresource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))\n"
    assert (
        run(small_files + COMPONENTS, NUMBA_CACHE_DIR=str(tmp_path), PYTHONDONTWRITEBYTECODE="1").stdout
        == "1\n"
    )
