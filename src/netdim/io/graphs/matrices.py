"""Graphs in dense matrices, whether those came as text, as frames or as arrays."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np

from netdim.base.arrays import Array
from netdim.base.errors import InputError, setting
from netdim.core.ids import id_array
from netdim.io.graphs.edges import AS_EDGE_LIST, Edges
from netdim.io.graphs.sides import two_sided
from netdim.io.sources.text import excerpt
from netdim.io.tables.ids import declared_ids
from netdim.io.tables.names import are_made_up, is_total, simplified
from netdim.io.tables.options import AS_POINTS, ReadOptions

Labels = Sequence[Hashable]

_LEAST_SUMS = 8  # Fewer may come out right by chance, so that only a label shows them to be totals.
_OTHERWISE = f"If each row is an edge, pass {AS_EDGE_LIST}. {AS_POINTS}"


def from_matrix(
    values: Array, rows: Labels, columns: Labels, options: ReadOptions, first: int = 0, are_text: bool = False
) -> Edges:
    """A cell of 0 or NaN is no edge. An axis without labels counts from `first`.

    Labels that `are_text` were read from a file, where they may spell integers.
    """
    if any(len(set(axis)) < len(axis) or "" in axis or None in axis for axis in (rows, columns)):
        raise InputError(
            f"it looks like an adjacency matrix, but a label is missing or repeated. {_OTHERWISE}"
        )
    if (missing := np.isnan(values)).any():
        values = np.where(missing, 0, values)
    kept_rows = _without_totals(values.T, rows, options)
    kept_columns = _without_totals(values, columns, options)
    notes = ["its totals dropped"] * (values[kept_rows, kept_columns].shape != values.shape)
    values, rows, columns = values[kept_rows, kept_columns], rows[kept_rows], columns[kept_columns]
    if are_text:
        rows, columns = (declared_ids(list(map(str, axis))) for axis in (rows, columns))
    left, right = (
        axis or range(first, first + size) for axis, size in zip((rows, columns), values.shape, strict=True)
    )
    if (nodes := _one_set(values, left, right)) is not None:
        if set(left) == set(right) and list(left) != list(right):
            places = {label: place for place, label in enumerate(right)}
            values = values[:, [places[label] for label in left]]
        return replace(_entries(values, not options.bipartite), ids=id_array(nodes)).noting(*notes)

    edges = _entries(values, may_fold=False).noting(*notes)
    overlap = bool(rows and columns) and not set(_plain(left)).isdisjoint(_plain(right))
    if options.bipartite is False and rows and columns:
        places = {label: place for place, label in enumerate(dict.fromkeys([*left, *right]))}
        targets = np.array([places[label] for label in right], np.int32)[edges.targets]
        return replace(edges, ids=id_array(list(places)), targets=targets)
    are_apart = (options.format or (rows and not are_made_up(right))) and not overlap
    if options.bipartite or (options.bipartite is None and are_apart):
        return two_sided(id_array(left), id_array(right), edges)
    cause = "it has {:,} rows and {:,} columns".format(*values.shape)
    if overlap:
        cause = f"the label {excerpt(min(map(str, set(left) ^ set(right))))} is on one axis only"
    raise InputError(
        f"it looks like an adjacency matrix, but {cause}. It may be cut off. If rows and columns are two sets "
        f"of nodes, pass {setting('bipartite', True)}. {_OTHERWISE}"
    )


def _without_totals(values: Array, labels: Labels, options: ReadOptions) -> slice:
    """The columns but a first or last one that sums the others. Its cell in a row of totals may be empty."""
    if min(values.shape) < 3:
        return slice(None)
    with np.errstate(invalid="ignore"):
        halves = np.nan_to_num(values.sum(axis=1, dtype=np.float64) / 2, posinf=np.nan, neginf=np.nan)
    for place, others in ((-1, slice(-1)), (0, slice(1, None))):
        totals, label = values[:, place], str(labels[place]) if labels else ""
        misses = (~np.isclose(halves, totals, rtol=0.01 if is_total(label) else 1e-5, atol=0)).sum()
        if misses <= 1 and (
            is_total(label) or (totals.any() and _count_sums(values[:, others]) >= _LEAST_SUMS)
        ):
            return others
        if simplified(label) == "total" and not options.format:
            raise InputError(
                f"{excerpt(label)} is not the sum of the other cells. Delete it, "
                f"or pass {setting('format', 'matrix')} if it is a node"
            )
    return slice(None)


def _count_sums(parts: Array) -> int:
    return int((np.count_nonzero(parts, axis=1) > 1).sum())


def _one_set(values: Array, left: Labels, right: Labels) -> Labels | None:
    """The nodes, if the labels agree, or only one axis has names, or the cells mirror each other."""
    if len(left) != len(right):
        return None
    if are_made_up(left) and not are_made_up(right):
        return right
    agree = set(left) == set(right) or are_made_up(right) or _plain(left) == _plain(right)
    mirrors = not agree and np.array_equal(values, values.T) and np.triu(values, 1).sum() and len(left) > 2
    return left if agree or mirrors else None


def _plain(labels: Labels) -> list[str]:
    """R turns `Ann Lee` into `Ann.Lee` and `7` into `X7` where they name columns."""
    return [re.sub("^x(?=[0-9])", "", simplified(str(label))) for label in labels]


def _entries(values: Array, may_fold: bool) -> Edges:
    """Row by row. If it `may_fold`, a symmetric matrix gives each pair once."""
    filled = values != 0
    is_symmetric = may_fold and _is_symmetric(values)
    if is_symmetric:
        filled = np.triu(filled)
    sources = np.repeat(np.arange(len(values), dtype=np.int32), np.count_nonzero(filled, axis=1))
    targets = np.broadcast_to(np.arange(values.shape[1], dtype=np.int32), values.shape)[filled]
    weights = values[filled].astype(np.float64, copy=False)
    edges = Edges(
        (), sources, targets, declared=True, directed=not is_symmetric, on_axes=True, every_pair=True
    )
    return edges if (weights == 1).all() else replace(edges, weights=weights)


def _is_symmetric(values: Array, band: int = 64) -> bool:
    """To rounding, as `corrcoef` leaves it. A band of rows at a time stays in the cache."""
    return all(
        np.allclose(values[at : at + band, at:], values[at:, at : at + band].T, rtol=1e-6, atol=0)
        for at in range(0, len(values), band)
    )
