"""Nodes and edges that come one by one, each with named values: from XML, GML, JSON and graph libraries."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np

from netdim.base.arrays import Array, Floats, Nodes
from netdim.base.errors import InputError
from netdim.base.wording import counted
from netdim.core.ids import match_ids
from netdim.io.graphs.edges import Edges
from netdim.io.graphs.weights import LEAVE_OUT, ignored_note, likely_weight
from netdim.io.sources.text import excerpt, listing
from netdim.io.tables.names import WEIGHTS, find_column, simplified
from netdim.io.tables.options import NO_WEIGHTS, ReadOptions

# Each attribute takes a cell for every node. Were each node to have one of its own, that would be quadratic.
_CELLS_PER_VALUE = 16
_FREE_CELLS = 1 << 22


class Records:
    def __init__(self, directed: bool = False) -> None:
        self.directed = directed
        self.places: dict[Hashable, int] = {}
        self.notes: list[str] = []
        self.node_defaults: dict[str, Any] = {}
        self.edge_defaults: dict[str, Any] = {}
        self._ends: list[Hashable] = []
        self._lines: list[int] = []
        self._node_values: dict[str, dict[int, Any]] = defaultdict(dict)
        self._edge_values: dict[str, dict[int, Any]] = defaultdict(dict)

    def add_node(self, key: Hashable, values: Mapping[Any, Any]) -> None:
        if key in self.places:
            raise InputError(f"two nodes have the id {excerpt(key)}")
        self.places[key] = len(self.places)
        self.describe_node(key, values)

    def describe_node(self, key: Hashable, values: Mapping[Any, Any]) -> None:
        for name, value in values.items():
            if value is not None:
                self._node_values[str(name)][self.places[key]] = value

    def add_edge(self, source: Hashable, target: Hashable, values: Mapping[Any, Any], line: int = 0) -> None:
        for name, value in values.items():
            if value is not None and not (isinstance(value, str) and not value):
                self._edge_values[str(name)][len(self._lines)] = value
        self._ends += source, target
        self._lines.append(line)

    def take_names(self, *attributes: str) -> list[Any] | None:
        """The first of these attributes that tells all nodes apart. It is then the ids, and no attribute."""
        for attribute in attributes:
            names = [self._node_values.get(attribute, {}).get(place, "") for place in range(len(self.places))]
            are_given = names and all(isinstance(name, Hashable) and name != "" for name in names)
            if are_given and len(set(map(str, names))) == len(names):
                del self._node_values[attribute]
                return names
        if unfit := [attribute for attribute in attributes if attribute in self._node_values]:
            self.notes.append(f"some {unfit[0]}s are missing or repeated, so nodes go by their ids")
        return None

    def attributes(self) -> dict[str, Array]:
        count = len(self.places)
        given = {name: dict[int, Any]() for name in self.node_defaults} | self._node_values
        room = (_FREE_CELLS + _CELLS_PER_VALUE * sum(map(len, given.values()))) // max(1, count)
        kept = set(sorted(given, key=lambda name: -len(given[name]))[:room])
        if len(kept) < len(given):
            self.notes.append(f"{counted(len(given) - len(kept), 'rare node attribute')} ignored")
        return {
            name: attribute_array([values.get(place, self.node_defaults.get(name)) for place in range(count)])
            for name, values in given.items()
            if name in kept
        }

    def edges(
        self, ids: Sequence[object], options: ReadOptions, usual_weights: Sequence[str] = WEIGHTS
    ) -> Edges:
        ends, attributes = self._positions(), self.attributes()
        names = list(self._edge_values | self.edge_defaults)
        name = self._weight_name(names, options, usual_weights)
        weights = None if name is None else self._weights(name)
        ignored = [] if options.weight_column == NO_WEIGHTS else [other for other in names if other != name]
        notes = self.notes + ignored_note(ignored, "edge attribute", weights is not None)
        bare = (
            0
            if name is None or name in self.edge_defaults
            else len(self._lines) - len(self._edge_values[name])
        )
        if bare:
            notes.append(f"weight 1 given to {counted(bare, 'edge')} without one")
        return Edges(
            ids, ends[::2], ends[1::2], weights, notes, True, name, self.directed, attributes=attributes
        )

    def _positions(self) -> Nodes:
        ends = match_ids(self.places, self._ends)
        if (ends < 0).any():
            place = int(ends.argmin())
            raise InputError(
                f"{self._where(place // 2)} leads to {excerpt(self._ends[place])}, which is not a declared node"
            )
        return ends.astype(np.int32)

    def _where(self, edge: int) -> str:
        return f"the edge on line {self._lines[edge]:,}" if self._lines[edge] else f"edge {edge + 1:,}"

    def _weight_name(self, names: list[str], options: ReadOptions, usual: Sequence[str]) -> str | None:
        if (wanted := options.chosen_weight) is not None:
            if (place := find_column(names, wanted)) is None:
                raise InputError(f"its edges have no attribute {wanted!r}, only: {listing(names) or 'none'}")
            return names[place]
        # A `value` or a `strength` may be all words, and is then no weight.
        doubtful = {*usual} - {"weight"}
        names = [name for name in names if simplified(name) not in doubtful or self._has_numbers(name)]
        return None if (place := likely_weight(names, options, usual)) is None else names[place]

    def _has_numbers(self, name: str) -> bool:
        values = [self.edge_defaults.get(name), *self._edge_values[name].values()]
        return not np.isnan(list(map(as_number, values))).all()

    def _weights(self, name: str) -> Floats:
        given, default = self._edge_values[name], self.edge_defaults.get(name, 1)
        weights = np.full(len(self._lines), as_number(default))
        weights[list(given)] = list(map(as_number, given.values()))
        if np.isnan(weights).any():
            edge = int(np.isnan(weights).argmax())
            value = given.get(edge, default)
            raise InputError(
                f"the edge attribute {name!r} is not always a number: {self._where(edge)} has "
                f"{excerpt('NaN' if isinstance(value, float) else value)}. {LEAVE_OUT}"
            )
        return weights


def as_number(value: Any) -> float:
    """NaN for what is none. graph-tool writes numbers in hexadecimal."""
    try:
        return float.fromhex(value) if isinstance(value, str) and "0x" in value[:3] else float(value)
    except (TypeError, ValueError, OverflowError):
        return np.nan


def attribute_array(values: Sequence[Any]) -> Array:
    """Flags, integers or floats if all are, and else each value as it is."""
    values = [value.item() if isinstance(value, np.generic) else value for value in values]
    kinds = set(map(type, values))
    fits = kinds <= {int, float} and all(isinstance(value, float) or abs(value) < 2**63 for value in values)
    return np.array(values) if fits or kinds == {bool} else np.fromiter(values, object, len(values))
