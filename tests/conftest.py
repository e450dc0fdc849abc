import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

# An index out of range in a kernel must fail a test, not corrupt memory. Checked kernels are cached apart.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Tests run side by side, and idle BLAS threads spin.

_START = Path.cwd()  # A test may have left it before it asks for the data.

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    if not os.environ.get("NETDIM_DATA"):
        pytest.skip("NETDIM_DATA does not name a folder of published networks")
    return (_START / os.environ["NETDIM_DATA"]).resolve()


@pytest.fixture
def write(tmp_path):
    def write_file(content, name="graph.txt"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file


@pytest.fixture
def spy(monkeypatch):
    """Record the arguments, and last the result, of each call of a module's function."""

    def watch(module, name):
        calls, function = [], getattr(module, name)

        def watched(*arguments):
            calls.append((*arguments, function(*arguments)))
            return calls[-1][-1]

        monkeypatch.setattr(module, name, watched)
        return calls

    return watch


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
