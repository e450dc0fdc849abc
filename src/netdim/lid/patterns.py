"""Large balls around all the nodes of a connected cell, from one search.

A node's level is its distance from the cell. Its pattern says how much further than that each node of the cell is.
In a mesh or a lattice, whole sectors of the graph share one pattern. So a ball is counted pattern by pattern, and
not node by node.
"""

from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Flags, Ints, Nodes, frozen
from netdim.core.adjacency import Adjacency
from netdim.kernels.bits import as_int64, unsigned, unsigned32
from netdim.kernels.jit import inlined, kernel
from netdim.kernels.randomness import HASH_FACTOR
from netdim.measures.balls import Localities, hop_counts
from netdim.measures.patches import induced
from netdim.measures.search import FAR, Search, new_search, spread

# With more patterns than this for each node of the cell, searching from every node is quicker.
_MOST_PATTERNS_PER_NODE = 24
_VECTOR = 64  # Rows are filled up to a multiple of this, so that their loops have no slow remainder.
_NONE = 2**16 - 1


class Field(NamedTuple):
    """Work space, with an entry for each node."""

    search: Search
    patterns: Array
    """`_NONE` between calls."""
    queue: Nodes
    has_offered: Flags


class _Patterns(NamedTuple):
    rows: Array
    """[pattern, node of the cell]"""
    words: Ints
    """The same memory, four entries to a word."""
    marks: Ints
    """Random factors, by which a row is hashed."""
    slots: Array
    """A hash table of the patterns."""
    merges: Ints
    """The latest merge for each hash: its key, and its outcome in the lowest 16 bits."""


def new_field(nodes: int) -> Field:
    return Field(
        new_search(nodes), np.full(nodes, _NONE, np.uint16), np.empty(nodes, np.int32), np.zeros(nodes, bool)
    )


def cell_balls(
    graph: Adjacency, cell: Nodes, places: Ints, localities: Localities, field: Field
) -> tuple[Ints, Ints] | None:
    """As `covering_balls`, for the centres `cell[places]`. None if patterns are too many, or a member is cut off."""
    within = hop_counts(induced(graph, cell), places[:, None]).T
    most = min(_MOST_PATTERNS_PER_NODE * len(cell), _NONE)
    slots = 2 << most.bit_length()
    rows = np.empty((most, -(-len(places) // _VECTOR) * _VECTOR), np.int16)
    rows[: len(cell)] = within[:, np.arange(rows.shape[1]) % len(places)]
    table = _Patterns(
        rows,
        rows.view(np.int64),
        np.random.default_rng(0).integers(2**62, size=rows.shape[1] // 4) | 1,
        np.full(slots, _NONE, np.uint16),
        np.full(slots, -1),
    )
    levels, members = field.search.hops, frozen(localities.members)
    found = spread(graph, cell, int(within.max()), field.search, past=members)
    radii, sizes = np.zeros((2, len(places)), np.int64)
    fits = _spread_patterns(graph, found, len(cell), table, field) and _measure_radii(
        localities.starts, members, rows, field, radii
    )
    if fits:
        ordered = found[np.argsort(field.patterns[found], kind="stable")]
        within_level = np.empty(levels[found[-1]] + 2, np.int64)
        _count_balls(field.patterns[ordered], levels[ordered], rows, radii, within_level, sizes)
    levels[found], field.patterns[found], field.has_offered[found] = FAR, _NONE, False
    return (radii, sizes) if fits else None


@kernel
def _spread_patterns(graph: Adjacency, found: Nodes, count: int, table: _Patterns, field: Field) -> bool:
    """A node offers its distances, plus one, to its neighbours, and does so again whenever one of them falls.

    Those second offers are made before the next level starts, or each would have to chase the first to the end.
    """
    levels, patterns, queue = field.search.hops, field.patterns, field.queue
    for place in range(count):
        patterns[found[place]] = place
    fresh = head = tail = waiting = 0
    while waiting or fresh < len(found):
        if waiting and (fresh == len(found) or levels[found[fresh]] > levels[found[fresh - 1]]):
            u, head, waiting = as_int64(queue[head]), (head + 1) % len(queue), waiting - 1
        else:
            u, fresh = as_int64(found[unsigned(fresh)]), fresh + 1
        field.has_offered[unsigned(u)] = True
        offered, level = as_int64(patterns[unsigned(u)]), levels[unsigned(u)]
        for arc in range(graph.offsets[unsigned(u)], graph.offsets[unsigned(u + 1)]):
            v = unsigned32(graph.neighbours[unsigned(arc)])
            own, detour = as_int64(patterns[v]), level + 1 - levels[v]
            if own == offered or detour < 0:
                continue
            merged = offered
            if own != _NONE:  # The first offer comes from the level before, with no detour.
                merged, count = _merge(table, count, own, offered, detour)
                if count == len(table.rows):
                    return False
            if merged != own:
                patterns[v] = merged
                if field.has_offered[v]:
                    queue[tail], field.has_offered[v] = v, False
                    tail, waiting = (tail + 1) % len(queue), waiting + 1
    return True


@inlined
def _merge(table: _Patterns, count: int, own: int, offered: int, detour: int) -> tuple[int, int]:
    """The pattern with the lesser of each pair of distances, and how many patterns there are then."""
    key, mask = (own << 18 | offered << 2 | detour) << 16, len(table.slots) - 1
    recent = unsigned(key * HASH_FACTOR >> 40 & mask)
    if table.merges[recent] & ~_NONE == key:
        return table.merges[recent] & _NONE, count
    new, first, second = table.rows[count], table.rows[offered], table.rows[own]
    for column in range(len(new)):
        new[column] = min(np.int16(first[column] + detour), second[column])
    merged, words = own, table.words[count]
    if _differ(words, table.words[own]):
        mark = 0
        for column in range(len(words)):
            mark += (words[column] ^ words[column] >> 32) * table.marks[column]
        slot = mark * HASH_FACTOR >> 40 & mask
        while table.slots[slot] != _NONE and _differ(words, table.words[table.slots[slot]]):
            slot = slot + 1 & mask
        if table.slots[slot] == _NONE:
            table.slots[slot], count = count, count + 1
        merged = as_int64(table.slots[slot])
    table.merges[recent] = key | merged
    return merged, count


@inlined
def _differ(first: Ints, second: Ints) -> bool:
    bits = 0
    for column in range(len(first)):
        bits |= first[column] ^ second[column]
    return bool(bits)


@kernel
def _measure_radii(starts: Ints, members: Nodes, rows: Array, field: Field, radii: Ints) -> bool:
    for centre in range(len(radii)):
        radius = 0
        for place in range(starts[centre], starts[centre + 1]):
            member = unsigned32(members[unsigned(place)])
            if field.patterns[member] == _NONE:
                return False
            radius = max(radius, field.search.hops[member] + rows[field.patterns[member], centre])
        radii[centre] = radius
    return True


@kernel
def _count_balls(
    patterns: Array, levels: Nodes, rows: Array, radii: Ints, within_level: Ints, sizes: Ints
) -> None:
    """The nodes come by pattern, and then by level."""
    stop = 0
    while stop < len(patterns):
        start, below, top = stop, levels[stop] - 1, 0
        within_level[0] = 0
        while stop < len(patterns) and patterns[stop] == patterns[start]:
            while top < levels[stop] - below:
                within_level[top + 1], top = within_level[top], top + 1
            within_level[top] += 1
            stop += 1
        row = rows[patterns[start]]
        for centre in range(len(radii)):
            sizes[centre] += within_level[unsigned(max(0, min(radii[centre] - row[centre] - below, top)))]
