"""The best-scoring candidates."""

import threading

import numpy as np

from netdim.base.arrays import Floats, Ints
from netdim.base.errors import InputError
from netdim.core.graph import Graph
from netdim.embedding.recipe import check_learnable
from netdim.evaluation.holdout import HoldoutRule
from netdim.kernels.blas import one_blas_thread
from netdim.kernels.parallel import run_chunks
from netdim.links.candidates import (
    Candidates,
    Scratch,
    candidates,
    candidates_around,
    new_scratch,
    source_blocks,
)
from netdim.links.evidence import Evidence
from netdim.links.model import LinkScorer
from netdim.links.result import MissingLinks
from netdim.links.trial import run_trial
from netdim.measures.components import find_components, two_sides
from netdim.measures.logistic import chances
from netdim.measures.ordering import renumbered
from netdim.measures.pairs import common_neighbour_sums


def missing_links(
    graph: Graph, node: int | None, count: int, rule: HoldoutRule, rng: np.random.Generator
) -> MissingLinks:
    check_learnable(graph)
    if node is not None and not graph.degrees[node]:
        raise InputError(
            f"node {graph.ids[[node]].tolist()[0]!r} has no edge, so nothing points to any link of its"
        )
    sides = two_sides(graph)
    if _is_complete(graph, sides is not None):
        none = np.empty((2, 0), np.int64)
        return MissingLinks(graph.ids, none, None, np.empty(0), none[0], bipartite=sides is not None)
    ordered, originals, numbers = renumbered(graph)
    ordered_sides = None if sides is None else sides[originals]
    with one_blas_thread():
        trial, evidence = (
            run_trial(ordered, ordered_sides, rule, count, rng),
            Evidence(ordered, ordered_sides, rng),
        )
        best, odds = _leaders(
            evidence, trial and trial.scorer, None if node is None else numbers[node], count
        )
    ends = originals[best].astype(np.int64)
    if node is None:
        ends = np.where(ends[0] > ends[1] if graph.sides is None else graph.sides[ends[0]], ends[::-1], ends)
    common = common_neighbour_sums(graph.adjacency, ends, np.ones((graph.node_count, 1)))[:, 0].astype(
        np.int64
    )
    scores, figures = (chances(odds), trial[1:]) if trial else (None, ())
    return MissingLinks(
        graph.ids, ends, scores, evidence.ratios(best), common, *figures, bipartite=sides is not None
    )


def _is_complete(graph: Graph, bipartite: bool) -> bool:
    """Whether every component has all the edges that it could."""
    components = find_components(graph.adjacency)
    sizes = components.sizes.astype(np.int64)
    odd = np.bincount(components.labels[components.sides], minlength=len(sizes))
    return bool((odd * (sizes - odd) if bipartite else sizes * (sizes - 1) // 2).sum() == graph.edge_count)


def _leaders(
    evidence: Evidence, scorer: LinkScorer | None, node: int | None, count: int
) -> tuple[Ints, Floats]:
    """The best pairs in order, with their log odds. With no scorer, the ratio ranks."""
    kept, lock = [(np.empty((2, 0), np.int64), np.empty(0))], threading.Lock()

    def trim() -> None:
        pairs, odds = (np.hstack(column) for column in zip(*kept, strict=True))
        # Equal scores go by the pair, so that the order in which threads finish does not count.
        chosen = np.lexsort((*pairs, -odds))[:count]
        kept[:] = [(pairs[:, chosen], odds[chosen])]

    def offer(found: Candidates) -> None:
        odds = scorer.log_odds(evidence.features(found)) if scorer else -evidence.ratios(found.pairs)
        rivals = odds >= (np.partition(odds, -count)[-count] if len(odds) > count else -np.inf)
        with lock:
            rivals &= odds >= (kept[0][1][-1] if len(kept[0][1]) == count else -np.inf)
            kept.append((found.pairs[:, rivals], odds[rivals]))
            if sum(len(odds) for _, odds in kept) > 2 * count:
                trim()

    def search(start: int, stop: int, scratch: Scratch) -> None:
        offer(candidates(evidence.search, start, stop, scratch))

    if node is None:
        blocks = source_blocks(evidence.search)
        run_chunks(search, blocks, scratch=lambda: new_scratch(evidence.search), label="Ranking pairs")
    else:
        offer(candidates_around(evidence.search, int(node)))
    trim()
    return kept[0]
