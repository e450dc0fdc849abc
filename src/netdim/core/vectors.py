"""The Embedding type."""

import os
import sys
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Literal, get_args

import numpy as np

from netdim.base.arrays import Array, Flags, Floats, frozen, unit_rows
from netdim.base.errors import InputError, SettingError, check_count, refusing, require
from netdim.base.figure import save
from netdim.base.frames import id_column
from netdim.base.results import Panel, Plottable, plain, side_by_side
from netdim.base.wording import counted
from netdim.core.graph import Graph
from netdim.core.ids import id_array, id_positions
from netdim.core.matching import Keyed, in_node_order, keyed, label_text, matched_rows
from netdim.core.size_curve import AccuracyCurve, SizeCurve

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.figure import Figure

Metric = Literal["euclidean", "cosine", "radii"]


def check_metric(metric: Metric) -> None:
    require(metric in get_args(Metric), f"the metric must be euclidean, cosine or radii, not {metric!r}")


@dataclass(frozen=True, eq=False, repr=False)
class Embedding(Plottable):
    """Row i of `vectors` belongs to the node `nodes[i]`. An id gives its row, a list of ids their rows, and NumPy all.

    >>> embedding = Embedding(["a", "b"], [[1, 0], [0, 2]])
    >>> embedding, embedding["b"].tolist()
    (Embedding(2 nodes, 2 dimensions), [0.0, 2.0])
    >>> embedding[["b", "a"]].shape, np.asarray(embedding).shape
    ((2, 2), (2, 2))
    """

    nodes: Array
    vectors: Array
    radii: Floats | None = None
    """Where there are any, u and v are as near as their distance over radii[u] + radii[v] is small."""
    settings: dict[str, Any] = field(default_factory=dict, kw_only=True)
    """How netdim made it. Empty for vectors from a file."""
    tokens: int | None = field(default=None, kw_only=True)
    """The total length of the walks of one epoch."""
    size_curve: SizeCurve | AccuracyCurve | None = field(default=None, kw_only=True)
    """How the size was chosen, if it was."""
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
        is_rising = nodes.dtype != object and (nodes[1:] > nodes[:-1]).all()  # Quicker to see than to hash.
        if not is_rising and len(self.indices) < len(nodes):
            twice = next(node for row, node in enumerate(nodes.tolist()) if self.indices[node] != row)
            raise InputError(f"node {twice!r} has two vectors")
        if self.radii is not None:
            radii = np.asarray(self.radii)
            if (
                radii.shape != nodes.shape
                or radii.dtype.kind not in "iuf"
                or not (np.isfinite(radii) & (radii > 0)).all()
            ):
                raise InputError("each node needs one radius, which is finite and above 0")
            object.__setattr__(self, "radii", frozen(radii, np.float64))

    @cached_property
    def indices(self) -> dict[Hashable, int]:
        return id_positions(self.nodes)

    @property
    def dimensions(self) -> int:
        return int(self.vectors.shape[1])

    def __len__(self) -> int:
        return len(self.nodes)

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self.indices)

    def __contains__(self, node: Hashable) -> bool:
        return node in self.indices

    def __getitem__(self, nodes: Any) -> Array:
        """A tuple is one id, as in networkx."""
        if isinstance(nodes, Hashable) and (not isinstance(nodes, range) or nodes in self.indices):
            return np.asarray(self.vectors[self.indices[nodes]])
        return np.asarray(self.vectors[[self.indices[node] for node in nodes]])

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.vectors, dtype, copy=copy)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), self.dimensions

    def __repr__(self) -> str:
        return f"Embedding({counted(len(self), 'node')}, {counted(self.dimensions, 'dimension')})"

    def __str__(self) -> str:
        made = f", by {self.settings['method']}" if self.settings else ""
        effort = (
            f" from walks of {self.tokens:,} nodes in {counted(self.settings['epochs'], 'epoch')}"
            if self.tokens
            else ""
        )
        size = f"{counted(len(self), 'vector')} of {counted(self.dimensions, 'dimension')}"
        summary = "\n".join(
            [f"{size}{'' if self.radii is None else ' with radii'}{made}{effort}.", *self.notes]
        )
        return f"{summary}\n\n{self.size_curve}" if self.size_curve else summary

    def plot(
        self, path: str | os.PathLike[str] | None = None, labels: Any = None, *, title: bool = True
    ) -> "Figure":
        """The nodes along the two widest directions, and any `size_curve`. It is saved if a `path` is given.

        `labels`, a mapping from ids or a list in node order, colour the nodes. Without the `title`, it can go above
        a paper's own caption.
        """
        heading = f"{str(self).splitlines()[0]} {self.size_curve.answer() if self.size_curve else ''}"
        return save(side_by_side(self.panels(labels), heading * title), path)

    def panels(self, labels: Any = None) -> list[Panel]:
        from netdim.core.plot import draw_vectors

        given = None if labels is None else in_node_order(self.nodes, keyed(labels, "label"), "label", [])
        draw = partial(draw_vectors, self.nodes, self.vectors, given and list(map(label_text, given)))
        nodes = Panel(
            "Vectors", "The nodes along the two directions in which their vectors differ most.", draw
        )
        return [nodes, *(self.size_curve.panels() if self.size_curve else [])]

    def _figure(self) -> "Figure":
        return self.plot()

    def most_similar(
        self, node: Any, count: int = 10, metric: Metric | None = None
    ) -> list[tuple[Hashable, float]]:
        """The `count` nearest to `node`, each with its cosine similarity, Euclidean distance, or distance over radii.

        `node` is an id, or a vector as a list or an array, which has the median radius.
        The `metric` defaults to "radii" where there are any, and else to "cosine".
        """
        metric = metric or ("cosine" if self.radii is None else "radii")
        check_metric(metric)
        check_count("the count", count, least=0, most=sys.maxsize)
        row = self.indices[node] if isinstance(node, Hashable) else -1
        vector = self.vectors[row] if row >= 0 else self._checked(node)
        if metric == "cosine":
            scores = (
                unit_rows(self.vectors.astype(np.float64)) @ unit_rows(vector[None].astype(np.float64))[0]
            )
        else:
            scores = np.linalg.norm(self.vectors - vector, axis=1)
        if metric == "radii":
            if self.radii is None:
                raise SettingError("these vectors have no radii")
            scores = scores / (self.radii + (self.radii[row] if row >= 0 else np.median(self.radii)))
        order = np.argsort(-scores if metric == "cosine" else scores, kind="stable")
        nearest = order[order != row][:count]
        return list(zip(self.nodes[nearest].tolist(), scores[nearest].tolist(), strict=True))

    def _checked(self, vector: Any) -> Array:
        wanted = f"give a node's id, or a vector of {counted(self.dimensions, 'finite number')}"
        with refusing(wanted):
            numbers = np.asarray(vector, np.float64)
        if numbers.shape not in ((self.dimensions,), (1, self.dimensions)) or not np.isfinite(numbers).all():
            raise InputError(wanted)
        return numbers.ravel()

    def to_dict(self) -> dict[str, Any]:
        """The summary. `to_frame` has the vectors."""
        size = {"nodes": len(self), "dimensions": self.dimensions, "tokens": self.tokens}
        extras = {"has_radii": self.radii is not None, "size_curve": self.size_curve, "notes": self.notes}
        return dict(plain({"method": self.settings.get("method"), **size, **extras}))

    def to_frame(self) -> "pl.DataFrame":
        """A row for each node: `node`, then `x1`, `x2`, …, and `radius` where there are radii."""
        import polars as pl

        columns = {f"x{axis + 1}": values for axis, values in enumerate(self.vectors.T)}
        radii = {} if self.radii is None else {"radius": self.radii}
        return pl.DataFrame({"node": id_column(self.nodes), **columns, **radii})


@dataclass(frozen=True)
class Matched:
    has_vector: Flags
    """For each node of the graph."""
    vectors: Array
    """Of those that have one, in the graph's order."""
    radii: Floats | None
    unknown_ids: int

    def notes(self) -> tuple[str, ...]:
        missing = int((~self.has_vector).sum())
        notes = [f"Left out for lack of a vector: {counted(missing, 'node')}."] if missing else []
        return (*notes, *self.unknown_notes())

    def unknown_notes(self) -> list[str]:
        note = f"Left out for not being in the graph: {counted(self.unknown_ids, 'vector')}."
        return [note] if self.unknown_ids else []


def match_vectors(graph: Graph, embedding: Embedding) -> Matched:
    rows = matched_rows(graph.ids, Keyed(embedding.nodes, embedding.vectors), "vector", [])
    used = rows[rows >= 0]
    radii = None if embedding.radii is None else embedding.radii[used]
    return Matched(rows >= 0, embedding.vectors[used], radii, len(embedding) - len(used))


def degree_radii(graph: Graph) -> Floats:
    """In proportion to the fourth root of the degree. An isolated node's is half that of a leaf."""
    return np.asarray(np.maximum(graph.degrees**0.25, 0.5))
