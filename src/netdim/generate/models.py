"""Random graphs, from parameters to result: weights, positions, scale, edges."""

import math
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from netdim.base.arrays import Floats, frozen
from netdim.base.errors import require
from netdim.base.memory import check_memory
from netdim.core.adjacency import MAX_NODES
from netdim.core.folding import Pairs, fold
from netdim.core.graph import Graph
from netdim.generate.chung_lu_edges import chung_lu_edges
from netdim.generate.geometric import space
from netdim.generate.geometric.search import geometric_edges
from netdim.generate.result import RandomGraph
from netdim.generate.scale import solve_scale
from netdim.theory.parameters import check_beta, check_dimension, check_norm, check_temperature, stored_fields

MAX_DIMENSION = 1000
_USUAL_DEGREE = 10.0
_WEIGHT_RANGE = 1e50
_BYTES_PER_EDGE, _BYTES_PER_NODE, _BYTES_PER_COORDINATE = 20, 90, 26


@dataclass(frozen=True)
class Model:
    kind: Literal["girg", "chung-lu", "sphere"]
    nodes: int
    avg_degree: float
    beta: float | None
    """None where the weights are given."""
    dimension: int | None = None
    temperature: float = 0.0
    norm: float | None = None

    def __post_init__(self) -> None:
        nodes, degree = self.nodes, self.avg_degree
        require(
            isinstance(nodes, Integral) and nodes >= 2,
            f"nodes must be a whole number from 2 up, not {nodes!r}",
        )
        require(nodes <= MAX_NODES, f"a graph holds at most {MAX_NODES:,} nodes, not {nodes:,}")
        require(degree > 1e-9, f"the mean degree must be above 0, not {degree}")
        require(
            degree <= nodes - 1,
            f"{nodes:,} nodes allow a mean degree of at most {nodes - 1:,}, not {degree:g}",
        )
        check_temperature(self.temperature)
        if self.beta is not None:
            check_beta(self.beta)
        if self.norm is not None:
            check_norm(self.norm)
        if self.dimension is not None:
            check_dimension(self.dimension)
            require(self.dimension <= MAX_DIMENSION, f"the dimension may be at most {MAX_DIMENSION:,}")
        per_node = (
            _BYTES_PER_NODE + _BYTES_PER_COORDINATE * (self.dimension or 0) + _BYTES_PER_EDGE * degree / 2
        )
        check_memory(nodes * per_node, "that graph", "Ask for fewer nodes or a lower mean degree")

    def to_dict(self) -> dict[str, Any]:
        """Fit for JSON: infinity is the text "inf"."""
        return stored_fields(self)

    def __str__(self) -> str:
        name = {"girg": "GIRG", "chung-lu": "Chung–Lu graph", "sphere": "Graph on the sphere"}[self.kind]
        weights = (
            "given weights"
            if self.beta is None
            else "equal weights"
            if self.beta == math.inf
            else f"beta {self.beta:g}"
        )
        geometry = (
            [f"dimension {self.dimension}", f"temperature {self.temperature:g}"] if self.dimension else []
        )
        return f"{name} ({', '.join([*geometry, *([f'norm {self.norm:g}'] if self.norm else []), weights])})"


def size_and_weights(
    nodes: int | None, avg_degree: float | None, weights: ArrayLike | None
) -> tuple[int, float, Floats | None]:
    """Given weights stand in for the number of nodes and for the mean degree."""
    if weights is None:
        require(nodes is not None, "give the number of nodes, or their weights")
        return nodes or 0, _USUAL_DEGREE if avg_degree is None else avg_degree, None
    given = _checked_weights(weights)
    require(nodes in (None, len(given)), f"there are {len(given):,} weights for {nodes} nodes")
    return len(given), float(given.mean()) if avg_degree is None else avg_degree, given


def _checked_weights(weights: ArrayLike) -> Floats:
    values = np.asarray(weights, np.float64)
    require(values.ndim == 1 and len(values) >= 2, "the weights must be a list of two or more numbers")
    require(np.isfinite(values).all() and (values >= 0).all(), "the weights must be finite and not negative")
    positive = values[values > 0]
    require(len(positive) >= 2, "at least two weights must be above 0")
    require(
        positive.max() / _WEIGHT_RANGE <= positive.min(),
        f"the weights may span a factor of {_WEIGHT_RANGE:g}",
    )
    return values


def draw(model: Model, weights: Floats | None, rng: np.random.Generator) -> RandomGraph:
    if weights is None:
        assert model.beta is not None
        weights = np.exp(rng.standard_exponential(model.nodes) / (model.beta - 1))
    weights = weights * (model.avg_degree / weights.mean())
    positions = _positions(model, rng)
    # A node of weight 0 has no edge, and takes no part in the search.
    active = np.flatnonzero(weights).astype(np.int32) if weights.min() == 0 else None
    taking_part = weights if active is None else weights[active]
    share = len(taking_part) / model.nodes
    degree = model.avg_degree / share
    require(degree <= len(taking_part) - 1, "too few weights are above 0 for that mean degree")
    scale = solve_scale(taking_part, degree, model.temperature, logistic=model.kind == "sphere")
    places = positions if active is None or positions is None else positions[active]
    parts = _edges(model, taking_part, places, scale, rng)
    if active is not None:
        parts = [(active[sources], active[targets]) for sources, targets in parts]
    graph = Graph(np.arange(model.nodes), fold(model.nodes, parts).adjacency)
    return RandomGraph(
        model, graph, scale / share, frozen(weights), None if positions is None else frozen(positions)
    )


def _positions(model: Model, rng: np.random.Generator) -> Floats | None:
    if model.dimension is None:
        return None
    if model.kind == "girg":
        return rng.random((model.nodes, model.dimension))
    return space.sphere_points(model.nodes, model.dimension, rng)


def _edges(
    model: Model, weights: Floats, positions: Floats | None, scale: float, rng: np.random.Generator
) -> list[Pairs]:
    if model.dimension is None or positions is None:
        return chung_lu_edges(weights, scale, rng)
    if model.norm is not None:
        where = space.torus(int(model.dimension), model.norm)
    else:
        where, positions = space.as_searched(positions)
    return geometric_edges(
        where, weights, positions, scale, model.temperature, rng, logistic=model.kind == "sphere"
    )
