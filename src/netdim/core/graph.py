"""The Graph type."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike

from netdim.base.arrays import Array, Flags, Floats, Ints, Nodes, frozen
from netdim.base.errors import InputError, refusing, setting
from netdim.base.frames import id_column
from netdim.base.results import Result
from netdim.base.wording import counted
from netdim.core.adjacency import MAX_NODES, Adjacency, select_arcs
from netdim.core.cloud import Cloud
from netdim.core.folding import fold
from netdim.core.ids import check_distinct, id_array, id_positions, match_ids
from netdim.core.merging import Merge, check_merge, largest_weights, merged_weights

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True)
class Cleaning(Result):
    """What was dropped or merged to make the graph simple and undirected."""

    self_loops: int = 0
    repeated: int = 0
    """Pairs that were given again in the same direction."""
    reciprocal: int = 0
    """Pairs that were given in both directions."""
    notes: tuple[str, ...] = ()
    """Whatever else was left out or assumed, such as a header or unused columns."""

    def __str__(self) -> str:
        counts = (
            (self.self_loops, "self-loop", "dropped"),
            (self.repeated, "repeated edge", "merged"),
            (self.reciprocal, "reverse edge", "merged"),
        )
        parts = [f"{counted(count, noun)} {verb}" for count, noun, verb in counts if count]
        return "; ".join([*parts, *self.notes]) or "nothing dropped or merged"


@dataclass(frozen=True, eq=False, repr=False)
class Graph:
    """A simple, undirected, immutable graph. Node i has the user's id `ids[i]`.

    Two graphs are equal when they have the same ids in the same order, the same edges and the same weights.

    >>> graph = Graph.from_edges(["a", "b", "c"], sources=[0, 1, 2], targets=[1, 0, 2])
    >>> graph, str(graph.cleaning)
    (Graph(3 nodes, 1 edge), '1 self-loop dropped; 1 reverse edge merged')
    """

    ids: Array
    """int64 where all ids fit, and Python objects otherwise."""
    adjacency: Adjacency
    weights: Floats | None = None
    """One for each entry of `adjacency.neighbours`."""
    cleaning: Cleaning = field(default_factory=Cleaning)
    sides: Flags | None = None
    """Where there are two sets of nodes and every edge joins them: False for the left set, True for the right."""
    attributes: Mapping[str, Array] = field(default_factory=dict)
    """What the input said of its nodes: an array in node order for each name, with None for a missing value."""
    cloud: Cloud | None = None
    """In a graph of nearest neighbours from `from_points`, the points themselves."""
    every_pair: bool = False
    """Whether the input had a value for every pair, as a dense matrix does."""
    known_strengths: bool = False
    """Whether it is settled that a larger weight means a closer tie."""

    def __post_init__(self) -> None:
        offsets, neighbours = self.adjacency
        adjacency = Adjacency(frozen(offsets, np.int64), frozen(neighbours, np.int32))
        object.__setattr__(self, "adjacency", adjacency)
        object.__setattr__(self, "ids", frozen(self.ids))
        if self.weights is not None:
            object.__setattr__(self, "weights", frozen(self.weights, np.float64))
        if self.sides is not None:
            object.__setattr__(self, "sides", frozen(self.sides, np.bool_))
        if self.cloud is not None:
            object.__setattr__(self, "cloud", Cloud(*map(frozen, self.cloud)))
        attributes = {name: frozen(values) for name, values in self.attributes.items()}
        object.__setattr__(self, "attributes", MappingProxyType(attributes))

    def __reduce__(self) -> tuple[Any, ...]:
        # Unpickled arrays are writable, so they must pass through the constructor.
        parts = self.ids, self.adjacency, self.weights, self.cleaning, self.sides, dict(self.attributes)
        return type(self), (*parts, self.cloud, self.every_pair, self.known_strengths)

    @classmethod
    def from_edges(
        cls,
        ids: Iterable[Hashable],
        sources: ArrayLike,
        targets: ArrayLike,
        weights: ArrayLike | None = None,
        notes: Iterable[str] = (),
        *,
        sides: ArrayLike | None = None,
        attributes: Mapping[str, ArrayLike] | None = None,
        merge: Merge | None = None,
    ) -> Self:
        """Build from distinct `ids`, and edges from `sources[i]` to `targets[i]`, which are positions in them.

        `weights` has a number for each edge, and `merge` is as for `read_graph`. `notes` go into `cleaning`. `sides`
        flags the nodes of the second of two sets, and `attributes` maps names to a value for each node.
        """
        check_merge(merge)
        ids = id_array(ids)
        check_distinct(ids)
        if len(ids) > MAX_NODES:
            raise InputError(f"a graph holds at most {MAX_NODES:,} nodes, and this one has {len(ids):,}")
        sources, targets = _positions(sources, len(ids)), _positions(targets, len(ids))
        if len(sources) != len(targets) or (weights is not None and np.shape(weights) != sources.shape):
            raise InputError("sources, targets and weights must have the same length")
        sides = None if sides is None else np.array(sides, np.bool_)
        columns = {name: np.array(values) for name, values in (attributes or {}).items()}
        if any(values is not None and values.shape[:1] != ids.shape for values in (sides, *columns.values())):
            raise InputError("sides and attributes must have a value for each node")
        if sides is not None and (within := sides[sources] == sides[targets]).any():
            u, v = ids[[sources[within.argmax()], targets[within.argmax()]]].tolist()
            raise InputError(f"the edge {u!r} – {v!r} joins two nodes of the same side")
        adjacency, self_loops, repeated, reciprocal = fold(len(ids), [(sources, targets)])
        weights = np.ones(len(sources)) if merge == "count" else weights
        if weights is not None:
            rows = sources, targets, np.asarray(weights, np.float64)
            if np.isnan(rows[2]).any():
                raise InputError(f"the weight of edge {np.isnan(rows[2]).argmax() + 1:,} is not a number")
            if repeated or reciprocal:
                weights, done = merged_weights(adjacency, *rows, merge)
                notes = [done, *notes]
            else:
                weights = largest_weights(adjacency, *rows)
        cleaning = Cleaning(self_loops, repeated, reciprocal, tuple(notes))
        return cls(ids, adjacency, weights, cleaning, sides, columns)

    @property
    def node_count(self) -> int:
        return len(self.ids)

    @property
    def edge_count(self) -> int:
        return len(self.adjacency.neighbours) // 2

    @cached_property
    def degrees(self) -> Ints:
        return frozen(np.diff(self.adjacency.offsets))

    @cached_property
    def indices(self) -> dict[Hashable, int]:
        """Each id's place in the node order."""
        return id_positions(self.ids)

    def edges(self) -> tuple[Nodes, Nodes]:
        """The positions of each edge's lower and upper end, sorted."""
        sources = self._arc_sources()
        upward = sources < self.adjacency.neighbours
        return sources[upward], self.adjacency.neighbours[upward]

    def arc_keys(self) -> Ints:
        """`source << 32 | target` for each entry of `adjacency.neighbours`. They are sorted."""
        return self._arc_sources().astype(np.int64) << 32 | self.adjacency.neighbours

    def edge_weights(self) -> Floats | None:
        """Weights in the order of `edges()`."""
        return None if self.weights is None else self.weights[self._arc_sources() < self.adjacency.neighbours]

    def to_scipy(self) -> Any:
        """The symmetric adjacency matrix as a new `csr_array`, in node order, with weights or ones."""
        from scipy import sparse

        offsets, neighbours = self.adjacency
        values = np.ones(len(neighbours)) if self.weights is None else self.weights
        return sparse.csr_array((values, neighbours, offsets), shape=(self.node_count,) * 2, copy=True)

    def to_networkx(self) -> Any:
        """A `networkx.Graph` with the same ids in the same order, and their attributes. Sides are `bipartite`."""
        import networkx

        network = networkx.Graph()
        network.add_nodes_from(self.ids.tolist())
        for name, values in self.node_columns().items():
            for node, value in zip(network, values.tolist(), strict=True):
                if value is not None:
                    network.nodes[node][name] = value
        ends, weights = (self.ids[end].tolist() for end in self.edges()), self.edge_weights()
        if weights is None:
            network.add_edges_from(zip(*ends, strict=True))
        else:
            network.add_weighted_edges_from(zip(*ends, weights.tolist(), strict=True))
        return network

    def to_frame(self) -> "pl.DataFrame":
        """A row for each edge: `source`, `target` and, if there are any, `weight`."""
        import polars as pl

        sources, targets = (id_column(self.ids).gather(end) for end in self.edges())
        weights = {} if self.weights is None else {"weight": self.edge_weights()}
        return pl.DataFrame({"source": sources, "target": targets, **weights})

    def node_columns(self) -> dict[str, Array]:
        """The attributes, and the sides as networkx has them: 0 or 1 under `bipartite`."""
        return {
            **self.attributes,
            **({} if self.sides is None else {"bipartite": self.sides.astype(np.int64)}),
        }

    def subgraph(self, keep: Flags | Iterable[Hashable]) -> Self:
        """The graph induced by some nodes, in this graph's order. `keep` is their ids, or a flag for each node.

        >>> Graph.from_edges(["FRA", "JFK", "LAX"], [0, 1], [1, 2]).subgraph(["JFK", "FRA"]).ids.tolist()
        ['FRA', 'JFK']
        """
        keep = self._flags(keep)
        arcs = np.repeat(keep, self.degrees) & keep[self.adjacency.neighbours]
        offsets, neighbours = select_arcs(self.adjacency, arcs)
        renumbered = np.cumsum(keep, dtype=np.int32) - 1
        adjacency = Adjacency(offsets[np.append(keep, True)], renumbered[neighbours])
        weights = None if self.weights is None else self.weights[arcs]
        sides = None if self.sides is None else self.sides[keep]
        attributes = {name: values[keep] for name, values in self.attributes.items()}
        cloud = None if self.cloud is None else self.cloud.of(np.flatnonzero(keep))
        parts = self.ids[keep], adjacency, weights, self.cleaning, sides, attributes
        return type(self)(*parts, cloud, self.every_pair, self.known_strengths)

    def with_arcs(self, keep: Flags) -> Self:
        """The same nodes, with the arcs whose flag in `keep` is set. Both arcs of an edge must agree."""
        weights = None if self.weights is None else self.weights[keep]
        return replace(self, adjacency=select_arcs(self.adjacency, keep), weights=weights)

    def locate(self, nodes: Iterable[Hashable]) -> Nodes:
        """The positions of the ids `nodes`, which must all be there. An integer id may be given as text."""
        with refusing("that is not a node's id"):
            listed = list(nodes)
            places = self.match(listed)
        if (places < 0).any():
            usual = f"; its ids are like {self.ids[:1].tolist()[0]!r}" if self.node_count else ""
            raise InputError(f"the graph has no node {listed[places.argmin()]!r}{usual}")
        return places.astype(np.int32)

    def match(self, ids: Iterable[Any]) -> Ints:
        """The position of each of `ids`, or −1. Ids that went through a file match as text."""
        return match_ids(self.indices, ids)

    def check_weights(self) -> None:
        """Reading accepts any weight. Methods need finite ones."""
        if self.weights is None or np.isfinite(self.weights).all():
            return
        arc = np.isfinite(self.weights).argmin()
        u, v = self.ids[[self._arc_sources()[arc], self.adjacency.neighbours[arc]]].tolist()
        raise InputError(
            f"the edge {u!r} – {v!r} has weight {self.weights[arc]:g}, and weights must be finite. "
            f"{setting('weight_column', 'none')} leaves them out"
        )

    def with_note(self, note: str) -> Self:
        """The same graph, with `note` added to its `cleaning`."""
        return replace(self, cleaning=replace(self.cleaning, notes=(*self.cleaning.notes, note)))

    def _flags(self, keep: Any) -> Flags:
        if not (isinstance(keep, np.ndarray) and keep.dtype == bool):
            with refusing("give the ids of some nodes, or a flag for each node"):
                keep = [keep] if isinstance(keep, str) else list(keep)
            if not keep or not all(isinstance(flag, bool | np.bool_) for flag in keep):
                return np.bincount(self.locate(keep), minlength=self.node_count) > 0
        if np.shape(keep) != self.ids.shape:
            raise InputError(f"there are {np.size(keep):,} flags for {counted(self.node_count, 'node')}")
        return np.asarray(keep)

    def _arc_sources(self) -> Nodes:
        return np.repeat(np.arange(self.node_count, dtype=np.int32), self.degrees)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Graph):
            return NotImplemented
        mine, theirs = ((graph.ids, *graph.adjacency, np.asarray(graph.weights)) for graph in (self, other))
        return all(map(np.array_equal, mine, theirs))

    def __hash__(self) -> int:
        return hash((self.node_count, self.edge_count))

    def __repr__(self) -> str:
        weighted = "" if self.weights is None else ", weighted"
        return f"Graph({counted(self.node_count, 'node')}, {counted(self.edge_count, 'edge')}{weighted})"


def _positions(values: ArrayLike, node_count: int) -> Nodes:
    """Kernels do not check bounds, so this is the place that does."""
    positions = np.asarray(values)
    if positions.ndim != 1 or (
        positions.size
        and not (positions.dtype.kind in "iu" and positions.min() >= 0 and positions.max() < node_count)
    ):
        raise InputError(f"the ends of edges must be whole numbers from 0 to {node_count - 1:,}")
    return positions.astype(np.int32, copy=False)
