"""A method with all its settings, and the one way from there to vectors."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any, Self

import numpy as np

from netdim.base.errors import InputError, check_count
from netdim.base.memory import check_memory
from netdim.base.wording import counted
from netdim.core.graph import Graph
from netdim.core.vectors import Embedding
from netdim.embedding.graph_with_lid import GraphWithLid
from netdim.embedding.learnt import Learnt
from netdim.embedding.methods import METHODS

_MOST_DIMENSIONS = 4096
_BYTES_PER_NUMBER = 16  # Training holds about four float32 copies of the vectors.


@dataclass(frozen=True)
class Recipe:
    method: str
    dimensions: int
    options: Any
    """Of the method's class of settings."""
    function: Callable[..., Learnt] | None = None
    """For a method from outside the table."""

    def __post_init__(self) -> None:
        check_count("the number of dimensions", self.dimensions, most=_MOST_DIMENSIONS)

    @classmethod
    def of(cls, method: str | None, dimensions: int, **settings: Any) -> Self:
        """Checked, and with defaults in place of None."""
        given = given_settings(settings)
        method = METHODS.first_with(given) if method is None else method
        options = METHODS.settings(method, given)
        return cls(method, dimensions, options)

    @property
    def settings(self) -> dict[str, Any]:
        """As `netdim.embed` takes them."""
        return {"method": self.method, "dimensions": self.dimensions, **asdict(self.options)}

    @property
    def alpha(self) -> float | None:
        """That of NC-LID, if the method uses it."""
        return getattr(self.options, "alpha", None)


def given_settings(settings: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if value is not None}


def learn(network: GraphWithLid, recipe: Recipe, rng: np.random.Generator) -> Embedding:
    graph = network.graph
    check_learnable(graph)
    check_memory(
        _BYTES_PER_NUMBER * graph.node_count * recipe.dimensions, "those vectors", "Ask for fewer dimensions"
    )
    function = recipe.function or METHODS[recipe.method].function
    vectors, radii, tokens = function(network, recipe.dimensions, recipe.options, rng)
    notes = _stranded_note(graph) if network.features is None else ()
    return Embedding(graph.ids, vectors, radii, settings=recipe.settings, tokens=tokens, notes=notes)


def check_learnable(graph: Graph) -> None:
    if not graph.edge_count:
        kind = "" if graph.weights is None else " of weight above 0"
        raise InputError(f"the graph has no edges{kind}, so there is nothing to learn from")


def _stranded_note(graph: Graph) -> tuple[str, ...]:
    if not (stranded := graph.degrees == 0).any():
        return ()
    cause = "isolated" if graph.weights is None else "isolated, or with only edges of weight 0 or less"
    count, first = counted(int(stranded.sum()), "node"), repr(graph.ids[stranded][:3].tolist())[1:-1]
    return (f"Random vectors, which mean nothing: {count} ({cause}), such as {first}.",)
