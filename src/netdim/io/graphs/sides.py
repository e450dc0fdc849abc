"""Two sets of nodes, such as users and items: made, told from a table, or found by colouring."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from netdim.base.arrays import Array, Flags, Nodes
from netdim.base.errors import InputError, setting
from netdim.core.folding import fold
from netdim.core.ids import id_array
from netdim.io.graphs.edges import Edges
from netdim.io.sources.text import excerpt
from netdim.io.tables.names import KINDS, ROLES, end_columns, subject
from netdim.io.tables.options import ReadOptions
from netdim.measures.components import find_components

PREFIXES = ("L", "R")

# A few rows with equal ids occur in most kinds of data, and say nothing where no header does.
_LEAST_MEETINGS = 3
# Fewer ids in both columns may close only even cycles by chance.
_LEAST_SHARED = 8
# Counts within this factor of what chance gives are taken for chance.
_CHANCE_FACTOR = 4


def two_sided(left: Array, right: Array, edges: Edges, prefixed: bool = False) -> Edges:
    """`edges` go from positions in `left` to positions in `right`. Ids get prefixes if the sets share any."""
    names = [left.tolist(), right.tolist()]
    if prefixed or not set(map(str, names[0])).isdisjoint(map(str, names[1])):
        names = [[f"{prefix}{node}" for node in side] for prefix, side in zip(PREFIXES, names, strict=True)]
        edges = edges.noting(f"ids prefixed {' and '.join(PREFIXES)}")
    sides = np.arange(len(left) + len(right)) >= len(left)
    targets = edges.targets + np.int32(len(left))
    return replace(
        edges, ids=names[0] + names[1], targets=targets, declared=True, directed=False, sides=sides
    )


def split_columns(edges: Edges, prefixed: bool = False) -> Edges:
    """The nodes that are sources as one set, and those that are targets as another."""
    left, right = _used(edges.sources, edges), _used(edges.targets, edges)
    if not prefixed and not (left & right).any():
        return replace(edges, sides=right)
    sources, targets = (
        np.cumsum(side, dtype=np.int32)[ends] - 1
        for side, ends in ((left, edges.sources), (right, edges.targets))
    )
    ids = id_array(edges.ids)
    return two_sided(ids[left], ids[right], replace(edges, sources=sources, targets=targets), prefixed=True)


def with_sides(edges: Edges, options: ReadOptions) -> Edges:
    """The sides as the user wants them."""
    if options.bipartite is False:
        return replace(edges, sides=None)
    if edges.sides is None:
        edges = _with_marked_sides(edges)
    if edges.sides is None and options.bipartite:
        edges = _split(edges)
    if edges.sides is None:
        return edges
    right = int(edges.sides.sum())
    return edges.noting(f"two node sets, of {len(edges.sides) - right:,} and {right:,}")


def _split(edges: Edges) -> Edges:
    if not edges.on_axes or lists_one_graph(edges):
        if (sides := _colouring(edges)) is None:
            raise InputError(
                f"it has a self-loop or a cycle of odd length, so {setting('bipartite', True)} cannot hold"
            )
        return replace(edges, sides=sides)
    ids = id_array(edges.ids)
    return two_sided(ids, ids, edges) if edges.declared else split_columns(edges)


def lists_one_graph(edges: Edges, has_own_nodes: bool = False) -> bool:
    """Whether an id at both ends is one node, so that only colouring can find the two sets."""
    if (edges.sources == edges.targets).any():
        return False
    if edges.is_symmetric():
        return True
    # Equal numbers from two sets would close odd cycles, unless there are too few to close any.
    shared = (_used(edges.sources, edges) & _used(edges.targets, edges)).sum()
    has_cycles = shared >= _LEAST_SHARED and len(edges.sources) >= len(edges.ids)
    has_words = not edges.declared and not str(edges.ids[-1]).isdecimal()
    return bool(shared and (has_own_nodes or has_cycles or has_words)) and _colouring(edges) is not None


def _with_marked_sides(edges: Edges) -> Edges:
    """networkx marks the sets with 0 and 1 in `bipartite`, and igraph with flags in `type`."""
    for name, kinds in (("bipartite", "bif"), ("type", "b")):
        marks = edges.attributes.get(name, np.array(None))
        if marks.ndim == 1 and marks.dtype.kind in kinds and np.isin(marks, (0, 1)).all():
            sides = marks.astype(np.bool_)
            if (sides[edges.sources] != sides[edges.targets]).all():
                others = {other: values for other, values in edges.attributes.items() if other != "bipartite"}
                return replace(edges, sides=sides, attributes=others)
    return edges


def _colouring(edges: Edges) -> Flags | None:
    right = _used(edges.targets, edges)
    if not right[edges.sources].any():
        return right
    components = find_components(fold(len(edges.ids), [(edges.sources, edges.targets)]).adjacency)
    return components.sides if components.bipartite and (edges.sources != edges.targets).all() else None


def _used(ends: Nodes, edges: Edges) -> Flags:
    used = np.zeros(len(edges.ids), np.bool_)
    used[ends] = True
    return used


def tell_sides(edges: Edges, names: Sequence[str]) -> Edges:
    """For a table whose ends have these `names`, if any. It stops where an id in both columns may be two nodes."""
    ids, sources, targets = np.asarray(edges.ids), edges.sources, edges.targets
    first, second = map(subject, names or ("", ""))
    is_related = end_columns(names) or first & second or any(map(ROLES.fullmatch, first | second))
    are_named = bool(first and second)
    may_differ = are_named or (ids.dtype != object and len(sources) and _differ_in_range(sources, targets))
    if is_related or not may_differ or not len(sources):
        return edges
    left, right = _used(sources, edges), _used(targets, edges)
    if not (shared := ids[left & right].tolist()):
        return replace(edges, sides=right) if are_named else edges
    are_kinds = all(any(map(KINDS.fullmatch, side)) for side in (first, second))
    shared_part = len(shared) / min(left.sum(), right.sum())
    if ids.dtype == object and not all(str(node).isdecimal() for node in shared):
        # Equal text is one node, unless it is as rare as a film that is named after an actor.
        is_doubtful = are_kinds and shared_part < 0.1
    else:
        is_sorted = shared_part > 0.5 and ((sources < targets).all() or (sources > targets).all())
        is_doubtful = not is_sorted and (are_kinds or _meet_by_chance(edges, left, right, are_named))
    if is_doubtful and not edges.is_symmetric():
        columns = f"the columns {' and '.join(map(excerpt, names))}" if names else "its two columns"
        raise InputError(
            f"{columns} may be two sets of nodes, and {shared[0]!r} is in both. Pass "
            f"{setting('bipartite', True)} if that is two nodes, or {setting('bipartite', False)} if it is one"
        )
    return edges


def _meet_by_chance(edges: Edges, left: Flags, right: Flags, are_named: bool) -> bool:
    """One set has no self-loops, or has many. Between two sets, equal numbers meet as often as any others."""
    meetings = int((edges.sources == edges.targets).sum())
    has_no_gaps = all(side[:2].any() and side[side.argmax() :][: side.sum()].all() for side in (left, right))
    count_apart = has_no_gaps and _differ_in_range(edges.sources, edges.targets)
    if not ((meetings or count_apart) if are_named else (meetings >= _LEAST_MEETINGS and count_apart)):
        return False
    outgoing, incoming = (np.bincount(ends, minlength=len(left)) for ends in (edges.sources, edges.targets))
    expected = float(outgoing @ incoming) / len(edges.sources)
    return expected / _CHANCE_FACTOR - 1 <= meetings <= (expected + 1) * _CHANCE_FACTOR


def _differ_in_range(sources: Nodes, targets: Nodes) -> bool:
    """Two sets that are each counted from the start end at different numbers."""
    low, high = sorted((int(sources.max()), int(targets.max())))
    return low < 0.9 * high
