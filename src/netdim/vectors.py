"""The Embedding type."""

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from netdim.arrays import Array, Flags, Floats, frozen
from netdim.errors import InputError, require
from netdim.frames import id_column
from netdim.graph import Graph, id_array
from netdim.results import Result, counted

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True, eq=False, repr=False)
class Embedding(Result):
    """Row i of `vectors` belongs to the node `nodes[i]`.

    >>> embedding = Embedding(["a", "b"], [[1, 0], [0, 2]])
    >>> embedding, embedding["b"].tolist()
    (Embedding(2 nodes, 2 dimensions), [0.0, 2.0])
    """

    nodes: Array
    vectors: Array
    radii: Floats | None = None
    """Where there are any, u and v are as near as their distance over radii[u] + radii[v] is small."""
    settings: dict[str, Any] = field(default_factory=dict, kw_only=True)
    """How netdim made it. Empty for vectors from a file."""
    tokens: int | None = field(default=None, kw_only=True)
    """The total length of the walks of one epoch."""
    notes: tuple[str, ...] = field(default=(), kw_only=True)

    def __post_init__(self) -> None:
        nodes, vectors = id_array(self.nodes), np.asarray(self.vectors)
        if (
            vectors.ndim != 2
            or len(vectors) != len(nodes)
            or not vectors.size
            or vectors.dtype.kind not in "biuf"
        ):
            raise InputError(
                f"{counted(len(nodes), 'node')} need a row of numbers each, not shape {vectors.shape}"
            )
        object.__setattr__(self, "nodes", frozen(nodes))
        object.__setattr__(
            self, "vectors", frozen(vectors, np.float32 if vectors.dtype == np.float32 else np.float64)
        )
        if not (finite := np.isfinite(self.vectors).all(axis=1)).all():
            raise InputError(f"the vector of node {nodes.tolist()[finite.argmin()]!r} is not finite")
        if len(self.positions) < len(nodes):
            twice = next(node for row, node in enumerate(nodes.tolist()) if self.positions[node] != row)
            raise InputError(f"node {twice!r} has two vectors")

    @cached_property
    def positions(self) -> dict[Hashable, int]:
        return {node: row for row, node in enumerate(self.nodes.tolist())}

    @property
    def dimensions(self) -> int:
        return int(self.vectors.shape[1])

    def __len__(self) -> int:
        return len(self.nodes)

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self.positions)

    def __contains__(self, node: Hashable) -> bool:
        return node in self.positions

    def __getitem__(self, node: Hashable) -> Array:
        return np.asarray(self.vectors[self.positions[node]])

    def __repr__(self) -> str:
        return f"Embedding({counted(len(self), 'node')}, {counted(self.dimensions, 'dimension')})"

    def __str__(self) -> str:
        made = f", by {self.settings['method']}" if self.settings else ""
        effort = (
            f" from walks of {self.tokens:,} nodes in {counted(self.settings['epochs'], 'epoch')}"
            if self.tokens
            else ""
        )
        return "\n".join(
            [
                f"{counted(len(self), 'vector')} of {counted(self.dimensions, 'dimension')}{made}{effort}.",
                *self.notes,
            ]
        )

    def most_similar(
        self, node: Hashable, count: int = 10, metric: Literal["cosine", "euclidean"] = "cosine"
    ) -> list[tuple[Hashable, float]]:
        """The nearest other nodes, each with its cosine similarity or its Euclidean distance."""
        require(metric in ("cosine", "euclidean"), f"the metric must be cosine or euclidean, not {metric!r}")
        require(count >= 0, f"the count cannot be negative, as {count} is")
        row = self.positions[node]
        if metric == "cosine":
            units = unit_rows(self.vectors)
            scores = units @ units[row]
        else:
            scores = np.linalg.norm(self.vectors - self.vectors[row], axis=1)
        order = np.argsort(-scores if metric == "cosine" else scores, kind="stable")
        nearest = order[order != row][:count]
        return list(zip(self.nodes[nearest].tolist(), scores[nearest].tolist(), strict=True))

    def to_dict(self) -> dict[str, Any]:
        """The summary. `to_frame` has the vectors."""
        size = {"nodes": len(self), "dimensions": self.dimensions, "tokens": self.tokens}
        return {"method": self.settings.get("method"), **size, "notes": list(self.notes)}

    def to_frame(self) -> "pl.DataFrame":
        """A row for each node: `node`, then `x1`, `x2`, …."""
        import polars as pl

        columns = {f"x{axis + 1}": values for axis, values in enumerate(self.vectors.T)}
        return pl.DataFrame({"node": id_column(self.nodes), **columns})


@dataclass(frozen=True)
class Matched:
    has_vector: Flags
    """For each node of the graph."""
    vectors: Array
    """Of those that have one, in the graph's order."""
    unknown_ids: int

    def notes(self) -> tuple[str, ...]:
        missing = int((~self.has_vector).sum())
        notes = [f"Left out for lack of a vector: {counted(missing, 'node')}."] if missing else []
        if self.unknown_ids:
            notes.append(f"Left out for not being in the graph: {counted(self.unknown_ids, 'vector')}.")
        return tuple(notes)


def match_vectors(graph: Graph, embedding: Embedding) -> Matched:
    rows = match_nodes(graph, embedding.nodes.tolist())
    if (rows < 0).all():
        theirs, ours = embedding.nodes.tolist()[0], graph.ids[:1].tolist()
        raise InputError(
            f"no vector belongs to a node: their ids are like {theirs!r}, and the graph's like {ours!r}"
        )
    return Matched(rows >= 0, embedding.vectors[rows[rows >= 0]], len(embedding) - int((rows >= 0).sum()))


def match_nodes(graph: Graph, ids: Iterable[Any]) -> Array:
    """For each node of the graph, its place among `ids`, or −1. Ids that went through a file match as text."""
    places = {node: place for place, node in enumerate(ids)}
    spare = {str(node): place for node, place in places.items() if node not in graph.positions}
    if graph.ids.dtype != object:  # A column of floats spells the id 7 as 7.0 or 7.000e+00.
        floats = {
            text: float(text)
            for text in spare
            if re.fullmatch(r"-?[0-9]{1,15}\.[0-9]+(e\+[0-9]{1,2})?", text)
        }
        spare = {f"{value:.0f}": spare[text] for text, value in floats.items() if value.is_integer()} | spare
    return np.array(
        [places[node] if node in places else spare.pop(str(node), -1) for node in graph.ids.tolist()],
        np.int64,
    )


def degree_radii(graph: Graph) -> Floats:
    """In proportion to the fourth root of the degree. An isolated node's is half that of a leaf."""
    return np.asarray(np.maximum(graph.degrees**0.25, 0.5))


def unit_rows(vectors: Array) -> Array:
    """Each row scaled to length 1. A row of zeros stays as it is."""
    largest = np.abs(vectors).max(axis=1, keepdims=True, initial=0).astype(np.float64)
    scaled = vectors / np.where(largest, largest, 1)
    return np.asarray(scaled / np.maximum(1, np.linalg.norm(scaled, axis=1, keepdims=True)))
