"""LID of nodes in an embedding or a point cloud, from their k nearest neighbours."""

import math
from typing import Literal

import numpy as np

from netdim.base.arrays import Floats, Ints
from netdim.base.errors import InputError, require, setting
from netdim.base.memory import check_memory
from netdim.base.wording import counted
from netdim.core.cloud import Cloud
from netdim.core.graph import Graph
from netdim.core.vectors import Matched
from netdim.kernels.jit import inlined, kernel
from netdim.kernels.parallel import even_chunks, run_chunks
from netdim.lid.result import LidResult
from netdim.measures.copies import without_copies
from netdim.measures.neighbour_index import find_neighbours
from netdim.measures.neighbours import ROWS, squared_distance

Estimator = Literal["mle", "tle"]

_NEGLIGIBLE = 1e-7  # Of the k-th distance.
_BYTES_PER_NEIGHBOUR = 16


def embedding_lid(graph: Graph, matched: Matched, estimator: Estimator, k: int, exact: bool) -> LidResult:
    lid, notes = _of_cloud(without_copies(matched.vectors), estimator, k, exact)
    covered = None if matched.has_vector.all() else matched.has_vector
    return LidResult(estimator, graph, lid, {}, (*matched.notes(), *notes), covered)


def own_points_lid(graph: Graph, estimator: Estimator, k: int, exact: bool) -> LidResult:
    if graph.cloud is None:
        raise InputError("give vectors: only a graph that was made from points has its own")
    lid, notes = _of_cloud(graph.cloud, estimator, k, exact)
    return LidResult(estimator, graph, lid, {}, tuple(notes))


def _of_cloud(cloud: Cloud, estimator: Estimator, k: int, exact: bool) -> tuple[Floats, list[str]]:
    """Copies of a vector count as one point, and share its value."""
    require(estimator in ("mle", "tle"), f"the estimator must be mle or tle, not {estimator!r}")
    require(k >= 2 and k % 1 == 0, f"k must be 2, 3, 4, …, not {k}")
    (count, width), notes = cloud.coordinates.shape, []
    if copies := len(cloud.rows) - count:
        notes.append(f"Copies count as one point: {counted(copies, 'vector')} repeat another, or nearly.")
    if count < 3:
        raise InputError(f"LID needs at least 3 different vectors, and there are {count}")
    if count <= k:
        k = count - 1
        notes.append(f"With so few different vectors, k is {k}.")
    check_memory(_BYTES_PER_NEIGHBOUR * count * k, "that", f"Lower {setting('k')}")
    found, values = find_neighbours(cloud.coordinates, int(k), exact), np.empty(count)
    arguments = found.points.exact, found.indices, estimator == "tle", values
    run_chunks(_estimate, even_chunks(count, ROWS), *arguments, scratch=lambda: np.empty(int(k)))
    notes += [f"{note.capitalize()}; {setting('exact', True)} finds all." for note in found.notes()]
    lid = values[cloud.rows]
    if unbounded := int(np.isinf(lid).sum()):
        lid[np.isinf(lid)] = width
        notes.append(
            f"For {counted(unbounded, 'node')} all neighbours are equally far, so LID is the number of coordinates."
        )
    return lid, notes


@kernel
def _estimate(
    start: int, stop: int, exact: Floats, indices: Ints, tight: bool, values: Floats, squares: Floats
) -> None:
    """MLE is (k − 1) / Σ ln(r_k / r_i).

    TLE (Amsaleg et al. 2019) also measures from each neighbour to each other one and to its mirror image
    through the centre. All squared distances here are in units of the k-th.
    """
    k = indices.shape[1]
    for row in range(start, stop):
        unit = max(squared_distance(exact, row, indices[row, k - 1]), 1e-300)
        logs, count = 0.0, 0
        for i in range(k):
            squares[i] = min(1.0, max(squared_distance(exact, row, indices[row, i]) / unit, 1e-300))
            if not tight or squares[i] > _NEGLIGIBLE**2:
                logs, count = logs - math.log(squares[i]) / 2, count + 1
        for i in range(k if tight else 0):
            for j in range(i):
                between = squared_distance(exact, indices[row, i], indices[row, j]) / unit
                mirrored = 2 * (squares[i] + squares[j]) - between
                for own, other in ((squares[i], squares[j]), (squares[j], squares[i])):
                    direct, reflected = _adjusted(own, other, between), _adjusted(own, other, mirrored)
                    if direct > _NEGLIGIBLE and reflected > _NEGLIGIBLE:
                        logs, count = logs - math.log(direct * reflected) / 2, count + 1
        values[row] = (count - (not tight)) / logs if logs > 1e-9 * count else math.inf


@inlined
def _adjusted(own: float, other: float, between: float) -> float:
    """The radius at which a ball that grows from one neighbour into the whole locality meets the other."""
    lean = own + between - other
    return 2 * between / (math.sqrt(lean * lean + 4 * between * (1 - own)) + lean) if between > 1e-14 else 0.0
