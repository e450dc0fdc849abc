"""How many dimensions does a network have?

Names load on first use, so that importing netdim costs nothing.
"""

import importlib
from typing import TYPE_CHECKING, Any

from netdim import forks  # noqa: F401 (it must see a fork that comes before any call)

if TYPE_CHECKING:
    from netdim import generate, theory
    from netdim.api.comparison import compare
    from netdim.api.dimension import estimate_dimension, geometry_tests
    from netdim.api.embedding import embed, random_walks
    from netdim.api.evaluation import evaluate
    from netdim.api.graphs import as_graph, info, read_graph, write_graph
    from netdim.api.lid import (
        distance_lid,
        embedding_lid,
        gb_lid,
        natural_communities,
        natural_community,
        nc_lid,
    )
    from netdim.api.links import missing_links
    from netdim.api.report import report
    from netdim.api.survey import survey
    from netdim.api.vectors import read_vectors, write_vectors
    from netdim.errors import InputError, NetdimError, SettingError
    from netdim.graph import Graph
    from netdim.vectors import Embedding

__version__ = "0.1.0"
__all__ = [
    "Embedding",
    "Graph",
    "InputError",
    "NetdimError",
    "SettingError",
    "as_graph",
    "compare",
    "distance_lid",
    "embed",
    "embedding_lid",
    "estimate_dimension",
    "evaluate",
    "gb_lid",
    "generate",
    "geometry_tests",
    "info",
    "missing_links",
    "natural_communities",
    "natural_community",
    "nc_lid",
    "random_walks",
    "read_graph",
    "read_vectors",
    "report",
    "survey",
    "theory",
    "write_graph",
    "write_vectors",
]

_SUBMODULES = ("generate", "theory")
_HOMES = {
    "api.comparison": ("compare",),
    "api.dimension": ("estimate_dimension", "geometry_tests"),
    "api.embedding": ("embed", "random_walks"),
    "api.evaluation": ("evaluate",),
    "api.graphs": ("as_graph", "info", "read_graph", "write_graph"),
    "api.lid": (
        "distance_lid",
        "embedding_lid",
        "gb_lid",
        "natural_communities",
        "natural_community",
        "nc_lid",
    ),
    "api.links": ("missing_links",),
    "api.report": ("report",),
    "api.survey": ("survey",),
    "api.vectors": ("read_vectors", "write_vectors"),
    "errors": ("InputError", "NetdimError", "SettingError"),
    "graph": ("Graph",),
    "vectors": ("Embedding",),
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
