"""Add nodes that have no edge, and what a table says of all nodes."""

from dataclasses import replace

import numpy as np
import polars as pl

from netdim.base import frames
from netdim.base.arrays import Array, Nodes
from netdim.base.errors import InputError
from netdim.base.wording import counted
from netdim.core.ids import id_array, id_positions, match_ids
from netdim.io.graphs.edges import Edges
from netdim.io.graphs.records import attribute_array
from netdim.io.graphs.sides import PREFIXES
from netdim.io.tables.columns import compact_ids, is_whole, join_ids
from netdim.io.tables.dialect import SEPARATORS, read_head
from netdim.io.tables.ids import index_ids, lookalike_note
from netdim.io.tables.names import simplified
from netdim.io.tables.node_columns import place_of_ids, value_columns
from netdim.io.tables.node_text import text_table
from netdim.io.tables.options import ReadOptions
from netdim.io.tables.rows import SPACES, comment_among, split_line


def with_listed_nodes(edges: Edges, data: bytes) -> Edges:
    present = id_array(edges.ids)
    known = set(map(str, present.tolist()))
    table = text_table(data, ReadOptions(separator=_separator(data, known)), known)
    id_place = place_of_ids(table, present) or 0
    cells = table.columns[id_place]
    table.refuse(cells.is_null(), "has no id")
    places = match_ids(id_positions(present), cells)
    if places[-1] < 0 and simplified(cells[-1]) in ("total", "grandtotal") and len(table.columns) > 1:
        raise InputError("its last row is a total, and no node. Delete it")
    new = cells.filter(places < 0)
    new = join_ids([compact_ids(new)], decimals=present.dtype != object) if len(new) else new
    notes = [f"in the node list, {note}" for note in table.notes]
    notes.append(f"{counted(new.n_unique(), 'node')} added from the node list")
    if unlisted := len(present) - len(np.unique(places[places >= 0])):
        notes.append(f"{counted(unlisted, 'node')} not in that list")
    if not table.has_header and len(table.columns) > 1:
        notes.append("its further columns ignored, for lack of a header")
    if len(new):
        edges, kept, added = _grown(edges, present, new)
        places[places >= 0], places[places < 0] = kept[places[places >= 0]], added
    named = value_columns(table, id_place) if table.has_header else []
    attributes = {
        table.names[place]: _scattered(table.values(place), places, len(edges.ids)) for place in named
    }
    return replace(edges, attributes={**edges.attributes, **attributes}).noting(*notes)


def _grown(edges: Edges, present: Array, new: pl.Series) -> tuple[Edges, Nodes, Nodes]:
    """With the new nodes, and the places of the present and of the new ones."""
    ids, (kept, added) = index_ids([compact_ids(frames.id_column(present).cast(pl.String)), new])
    if edges.declared:
        order = np.concatenate([kept, added[np.sort(np.unique(added, return_index=True)[1])]])
        ids, (kept, added) = ids[order], (np.argsort(order).astype(np.int32)[part] for part in (kept, added))
    notes, sides = [note for note in lookalike_note(ids) if note not in edges.notes], None
    if edges.sides is not None:
        is_prefixed = all(map(str.startswith, map(str, present), np.take(PREFIXES, edges.sides)))
        sides = np.array([is_prefixed and str(node).startswith(PREFIXES[1]) for node in ids.tolist()])
        sides[kept] = edges.sides
        notes += [] if is_prefixed else ["nodes from the node list put in the first set"]
    attributes = {
        name: _scattered(values.tolist(), kept, len(ids)) for name, values in edges.attributes.items()
    }
    moved = replace(edges, ids=ids, sources=kept[edges.sources], targets=kept[edges.targets])
    return replace(moved, sides=sides, attributes=attributes).noting(*notes), kept, added


def _scattered(values: list[object], places: Array, count: int) -> Array:
    placed = dict(zip(places.tolist(), values, strict=True))
    return attribute_array([placed.get(place) for place in range(count)])


def _separator(data: bytes, known: set[str]) -> str:
    """The one under which most rows start with a known id. A tab leaves a lone name with spaces whole."""
    head = read_head(data, ReadOptions(), comment_among(known))

    def merit(mark: str) -> tuple[int, bool, bool]:
        rows = [split_line(line.text, mark) or [""] for line in head.lines]
        splits_all = all(mark in line.text for line in head.lines[len(rows) // 2 :])
        return sum(row[0] in known for row in rows), is_whole(rows[-1][0]), splits_all and mark != SPACES

    return max(SEPARATORS.values(), key=merit)
