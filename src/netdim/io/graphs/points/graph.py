"""From points to the graph of their nearest neighbours."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from netdim.base.arrays import Array
from netdim.base.errors import InputError
from netdim.base.memory import check_memory
from netdim.base.wording import counted
from netdim.core.folding import fold
from netdim.core.graph import Cleaning, Graph
from netdim.core.ids import check_distinct, id_array
from netdim.io.tables.options import DEFAULT_NEIGHBOURS
from netdim.measures.copies import without_copies
from netdim.measures.neighbour_index import find_neighbours
from netdim.measures.sparse_points import SKETCH_COORDINATES, sketch, sparse_neighbours

_MOST_DENSE_ENTRIES = 1 << 24
_BYTES_PER_LINK, _BYTES_PER_COORDINATE = 50, 40


@dataclass(frozen=True)
class PointTable:
    values: Any
    """An array or a sparse matrix, with a row for each point."""
    ids: Array | Sequence[object] | None = None
    """By default the rows' numbers, from 0."""
    attributes: Mapping[str, Array] = field(default_factory=dict)
    notes: Sequence[str] = ()


def neighbour_graph(table: PointTable, neighbours: int | None, exact: bool = False) -> Graph:
    """A copy is joined to its original and to that one's nearest. No point counts a copy among its own."""
    values = _checked(table.values)
    count, is_sparse = values.shape[0], not isinstance(values, np.ndarray)
    k, width = neighbours or DEFAULT_NEIGHBOURS, SKETCH_COORDINATES if is_sparse else values.shape[1]
    size = count * (min(k, count) * _BYTES_PER_LINK + width * _BYTES_PER_COORDINATE)
    check_memory(size, "that graph", "Give fewer points, coordinates or neighbours")
    ids = id_array(range(count) if table.ids is None else table.ids)
    check_distinct(ids)
    cloud = without_copies(sketch(values) if is_sparse else values)
    originals = np.unique(cloud.rows, return_index=True)[1].astype(np.int32)
    if len(originals) < 2:
        raise InputError("all its points are the same")
    k = min(k, len(originals) - 1)
    notes = [
        *table.notes,
        f"points of {counted(table.values.shape[1], 'coordinate')}, each joined to its {k} nearest",
    ]
    if is_sparse:
        nearest = sparse_neighbours(values[originals], k)
        notes.append(f"their distances kept in a projection to {SKETCH_COORDINATES} coordinates")
    else:
        found = find_neighbours(cloud.coordinates, k, exact)
        nearest, notes = found.indices, [*notes, *found.notes()]
    if copies := count - len(originals):
        notes.append(
            f"{counted(copies, 'point')} taken as {'copies of others' if copies > 1 else 'a copy of another'}"
        )
    nodes = np.arange(count, dtype=np.int32)
    pairs = [(nodes.repeat(k), originals[nearest[cloud.rows]].ravel()), (nodes, originals[cloud.rows])]
    cleaning = Cleaning(notes=tuple(notes))
    return Graph(ids, fold(count, pairs).adjacency, None, cleaning, None, table.attributes, cloud)


def _checked(values: Any) -> Any:
    """An array, or a `csr_array` without its empty columns if an array would be too large."""
    from scipy import sparse

    if len(values.shape) != 2 or values.dtype.kind not in "biuf":
        raise InputError(
            f"points are rows of real numbers, and this is {values.dtype} of shape {values.shape}"
        )
    if values.shape[0] < 2 or not values.shape[1]:
        raise InputError(
            f"it needs two points or more, each a row of coordinates, and has the shape {values.shape}"
        )
    if sparse.issparse(values):
        entries = values.tocoo()
        used, columns = np.unique(entries.col, return_inverse=True)
        shape = values.shape[0], max(1, len(used))
        values = sparse.csr_array((entries.data.astype(np.float64), (entries.row, columns)), shape)
        unfit = entries.row[~np.isfinite(entries.data)]
        if shape[1] <= SKETCH_COORDINATES or shape[0] * shape[1] <= _MOST_DENSE_ENTRIES:
            values = values.toarray()
    else:
        values = np.ascontiguousarray(values, np.float64)
        unfit = np.flatnonzero(~np.isfinite(values).all(axis=1))
    if len(unfit):
        raise InputError(
            f"point {unfit.min() + 1:,} has a missing or infinite coordinate. Drop it or fill it in"
        )
    return values
