"""How many dimensions does a network have?

Names load on first use, so that importing netdim costs nothing.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from netdim import generate, theory
    from netdim.api.dimension import estimate_dimension
    from netdim.api.graphs import as_graph, info, read_graph, write_graph
    from netdim.errors import InputError, NetdimError, SettingError
    from netdim.graph import Graph

__version__ = "0.1.0"
__all__ = [
    "Graph",
    "InputError",
    "NetdimError",
    "SettingError",
    "as_graph",
    "estimate_dimension",
    "generate",
    "info",
    "read_graph",
    "theory",
    "write_graph",
]

_SUBMODULES = ("generate", "theory")
_HOMES = {
    "api.dimension": ("estimate_dimension",),
    "api.graphs": ("as_graph", "info", "read_graph", "write_graph"),
    "errors": ("InputError", "NetdimError", "SettingError"),
    "graph": ("Graph",),
}


def __getattr__(name: str) -> Any:
    if name in _SUBMODULES:
        return importlib.import_module(f"netdim.{name}")
    for home, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"netdim.{home}"), name)
    raise AttributeError(f"module 'netdim' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
