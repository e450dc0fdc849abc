"""The one way to compile a kernel."""

import functools
import hashlib
import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching

from netdim.kernels import parallel

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
_PACKAGE = Path(__file__).parents[1]
_OWN_IMPORT = re.compile(rb"^from netdim\.([\w.]+) import", re.MULTILINE)


def kernel(function: Function) -> Function:
    """Compile `function` on first use, without the GIL, and keep the machine code on disk.

    A kernel allocates nothing: its caller passes all arrays. That frees it of reference counting, which is
    slow to compile and to run. Division by zero gives inf or NaN, as in NumPy. A kernel may call helpers
    of other files if it imports them as `from netdim.module import name`.
    """
    return _cached(function, numba.njit(**_OPTIONS)(function))


def summing_kernel(function: Function) -> Function:
    """A kernel whose sums may be reordered, so that they vectorise. Its last digits then depend on the processor."""
    return _cached(function, numba.njit(**_OPTIONS, fastmath={"reassoc", "contract"})(function))


def _cached(function: Function, dispatcher: Any) -> Function:
    if not numba.config.DISABLE_JIT:
        try:
            dispatcher._cache = _DiskCache(function)
        except RuntimeError:  # No folder is writable.
            dispatcher._cache = _NoCache()
    return cast(Function, dispatcher)


def inlined(function: Function) -> Function:
    """A helper that is compiled into the kernels that call it. Python cannot call it."""
    return cast(Function, numba.njit(**_OPTIONS, forceinline=True, no_cpython_wrapper=True)(function))


@functools.cache
def source_stamp(file: Path, package: Path = _PACKAGE) -> str:
    """A digest of `file` and of all the package's files that it imports, directly or not.

    numba's own stamp covers one file, and so misses an edit to a callee or to the flags above.
    """
    digests: dict[Path, bytes] = {}
    waiting = [file]
    while waiting:
        if (path := waiting.pop()) not in digests:
            digests[path], imported = _digest_and_imports(path, package)
            waiting += imported
    return hashlib.sha256(b"".join(sorted(digests.values()))).hexdigest()


@functools.cache
def _digest_and_imports(path: Path, package: Path) -> tuple[bytes, list[Path]]:
    source = path.read_bytes() if path.is_file() else b""
    modules = (name.decode().replace(".", "/") for name in _OWN_IMPORT.findall(source))
    return hashlib.sha256(source).digest(), [package / f"{module}.py" for module in modules]


class _CacheFiles(caching.IndexDataCacheFile):  # type: ignore[misc]
    """A file that cannot be read, as after a power cut, or cannot be written, only costs compiling again."""

    def _load_index(self) -> Any:
        with suppress(Exception):  # A damaged pickle can raise anything.
            return super()._load_index()
        return {}

    def load(self, key: Any) -> Any:
        with suppress(Exception):
            return super().load(key)

    def _save_data(self, name: str, data: Any) -> None:
        try:
            super()._save_data(name, data)
        except OSError:
            # The index names this file already, and it may hold the machine code of an older source.
            Path(self._data_path(name)).unlink(missing_ok=True)

    def save(self, key: Any, data: Any) -> None:
        with suppress(OSError):
            super().save(key, data)


class _DiskCache(caching.FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        checked = "-checked" if os.environ.get("NUMBA_BOUNDSCHECK", "0") != "0" else ""
        self._cache_file = _CacheFiles(
            cache_path=self._cache_path,
            filename_base=self._impl.filename_base + checked,
            source_stamp=source_stamp(Path(function.__code__.co_filename)),
        )

    def load_overload(self, signature: Any, context: Any) -> Any:
        # numba's own method first imports all that it can compile, which takes longer than the rest of a quick command.
        loaded = self._load_overload(signature, context)
        if loaded is None:
            parallel.reporter().compiling(cached=True)
        return loaded


class _NoCache(caching.NullCache):  # type: ignore[misc]
    def load_overload(self, signature: Any, context: Any) -> None:
        parallel.reporter().compiling(cached=False)
