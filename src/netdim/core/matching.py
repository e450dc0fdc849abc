"""Which row of a table, a mapping or a list belongs to which node."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from netdim.base.arrays import Array, Ints
from netdim.base.errors import InputError, refusing
from netdim.base.wording import counted
from netdim.core.ids import id_array, id_positions, match_ids


class Keyed(NamedTuple):
    """Something for each of some nodes."""

    ids: Array | None
    """None if the values are in node order."""
    values: Any
    """A list, or a matrix with a row for each."""
    from_index: bool = False
    """Whether the ids are a frame's index, which may be mere row numbers."""
    name: str = ""


def keyed(given: Any, what: str) -> Keyed:
    """A mapping, a Series or a list. A missing value becomes None."""
    if isinstance(given, Keyed):
        return given
    with refusing(f"give one {what} for each node, in a mapping from ids or a list in node order"):
        if len(shape := getattr(given, "shape", ())) > 1:
            raise ValueError(f"this has the shape {shape}")
        if not hasattr(given, "items"):
            return Keyed(None, [_present(value) for value in given])
        ids, values = id_array(given.keys()), [_present(value) for _, value in given.items()]
    return Keyed(ids, values, has_plain_index(given))


def has_plain_index(given: Any) -> bool:
    """Whether it is of pandas, and nobody named its index."""
    return getattr(getattr(given, "index", None), "name", "") is None


def _present(value: Any) -> Any:
    """NaN is unlike itself, and pandas' NA answers the comparison with itself."""
    same = bool(getattr(value, "shape", ())) or value == value
    is_missing = not same if isinstance(same, bool | np.bool_) else same is value
    return None if is_missing else value


def label_text(label: Any) -> str:
    """Empty for none. One missing value makes pandas turn the class 1 into 1.0."""
    is_whole = isinstance(label, float | np.floating) and label.is_integer()
    return "" if label is None else str(int(label) if is_whole else label)


def match_nodes(nodes: Array, ids: Iterable[Any]) -> Ints:
    """For each of `nodes`, its place among `ids`, or −1. An exact match wins over one as text."""
    if isinstance(ids, np.ndarray) and len(ids) and ids.dtype == nodes.dtype == np.int64:
        order = np.argsort(ids, kind="stable")
        found = order[np.searchsorted(ids[order], nodes, "right") - 1]
        return np.where(ids[found] == nodes, found, -1)
    listed, indices = ids.tolist() if isinstance(ids, np.ndarray) else list(ids), id_positions(nodes)
    positions, places = match_ids(indices, listed), np.full(len(nodes) + 1, -1)
    exact = np.array([node in indices for node in listed], np.bool_)
    for chosen in (~exact, exact):
        places[positions[chosen]] = np.flatnonzero(chosen)
    return places[:-1]


def matched_rows(nodes: Array, given: Keyed, what: str, notes: list[str]) -> Ints:
    """For each of `nodes`, its row of `given`, or −1. `what` is a row, and those of no node are added to `notes`."""
    ids, values = given.ids, given.values
    count = values.shape[0] if hasattr(values, "shape") else len(values)
    if count != len(wanted := nodes if ids is None else ids):
        raise InputError(f"there are {counted(count, what)} for {counted(len(wanted), 'node')}")
    if ids is None:
        return np.arange(count)
    rows = match_nodes(nodes, ids)
    if not (found := int((rows >= 0).sum())):
        raise InputError(
            f"no {what} belongs to a node: their ids are like {ids[:2].tolist()}, and the graph's like "
            f"{nodes[:2].tolist()}. In a table, name the column or the index that holds the ids `node`"
        )
    if found == count:
        return rows
    owners = match_ids(id_positions(nodes), ids.tolist())
    for row in np.flatnonzero((owners >= 0) & (rows[owners] != np.arange(count))).tolist():
        if not _same(values[row], values[rows[owners[row]]]):
            raise InputError(f"node {ids[row : row + 1].tolist()[0]!r} has a second {what}, unlike its first")
    if count == len(nodes) and _may_be_row_numbers(nodes, ids, given.from_index):
        raise InputError(
            f"there are as many {what}s as nodes, but only {found:,} of their ids, from {ids.min()} to {ids.max()}, "
            "are nodes. If they are in node order, give them without ids, as .to_numpy() does. "
            "If the ids are right, drop the rows of other ids"
        )
    if unknown := int((owners < 0).sum()):
        notes.append(f"Left out for not being in the graph: {counted(unknown, what)}.")
    return rows


def _may_be_row_numbers(nodes: Array, ids: Array, from_index: bool) -> bool:
    """An index may have nothing to do with numbered nodes. Other ids are in doubt only if they count from elsewhere."""
    if ids.dtype == object or nodes.dtype == object:
        return False
    numbered = are_row_numbers(np.sort(nodes)), are_row_numbers(np.sort(ids))
    return any(numbered) if from_index else all(numbered)


def _same(first: Any, second: Any) -> bool:
    if isinstance(first, np.ndarray):
        return np.array_equal(first, second, equal_nan=True)
    return not hasattr(first, "tocoo") and bool(first == second)


def in_node_order(nodes: Array, given: Keyed, what: str, notes: list[str]) -> list[Any]:
    """The value of each of `nodes`, or None."""
    values = [*given.values, None]
    return [values[row] for row in matched_rows(nodes, given, what, notes).tolist()]


def are_row_numbers(ids: Array) -> bool:
    """Whether they are 0, 1, 2, … or 1, 2, 3, …"""
    return ids.dtype.kind in "iu" and ids[:1].tolist() in ([0], [1]) and bool((np.diff(ids) == 1).all())
