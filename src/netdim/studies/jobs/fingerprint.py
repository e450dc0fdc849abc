"""What made a stored result. It is read from the source, so that nobody has to remember to raise a number."""

import ast
import functools
import hashlib
import re
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parents[2]
_SENTENCE = re.compile(r"[A-Z].* .*\.")


@functools.cache
def fingerprint(*modules: str) -> str:
    """A digest of netdim's `modules`, of all its modules that they import, and of the trained models beside them.

    Layout, comments, docstrings, sentences for the reader and plots play no part.
    """
    digests: dict[Path, bytes] = {}
    waiting = [path for module in modules for path in _files(module)]
    while waiting:
        if (path := waiting.pop()) not in digests and path.name != "plot.py":
            digests[path], needed = _digest_and_needs(path)
            waiting += needed
    return f"sha256:{hashlib.sha256(b''.join(sorted(digests.values()))).hexdigest()[:16]}"


def _files(module: str) -> list[Path]:
    """A package stands for all its modules."""
    if not module.startswith("netdim."):
        return []
    path = _PACKAGE.joinpath(*module.split(".")[1:])
    return [file for file in (path.with_suffix(".py"), *path.rglob("*.py")) if file.is_file()]


@functools.cache
def _digest_and_needs(path: Path) -> tuple[bytes, list[Path]]:
    if path.suffix == ".npz":
        return hashlib.sha256(path.read_bytes()).digest(), []
    needed, logic = list(path.parent.glob("*.npz")), []
    # Unlike `ast.dump`, this gives the same in every version of Python.
    nodes: list[Any] = [ast.parse(path.read_bytes())]
    for node in nodes:
        kind = type(node)
        if kind is ast.Constant:
            logic.append("sentence" if _SENTENCE.fullmatch(str(node.value)) else ascii(node.value))
        elif kind is list:
            nodes += (parts := [part for part in node if not _is_docstring(part)])
            logic.append(str(len(parts)))
        elif isinstance(node, ast.AST):
            fields = [name for name in kind._fields if getattr(node, name)]
            nodes += [getattr(node, name) for name in fields]
            logic += [kind.__name__, *fields]
        else:
            logic.append(str(node))
        if kind is ast.ImportFrom:
            needed += _imported_files(node)
    return hashlib.sha256(" ".join(logic).encode()).digest(), needed


def _is_docstring(node: Any) -> bool:
    return type(node) is ast.Expr and type(node.value) is ast.Constant


def _imported_files(statement: ast.ImportFrom) -> list[Path]:
    """Of `from package import module`, or else of `from module import name`."""
    submodules = [file for alias in statement.names for file in _files(f"{statement.module}.{alias.name}")]
    return submodules or _files(str(statement.module))
