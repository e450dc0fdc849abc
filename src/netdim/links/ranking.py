"""The best-scoring candidates."""

import numpy as np

from netdim.base.arrays import Floats, Ints
from netdim.base.errors import InputError
from netdim.core.graph import Graph
from netdim.embedding.recipe import check_learnable
from netdim.evaluation.closest_pairs import Least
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
from netdim.measures.components import Components, find_components, two_sides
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
    components = find_components(graph.adjacency)
    sides = two_sides(graph, components)
    if _is_complete(graph, components, sides is not None):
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


def _is_complete(graph: Graph, components: Components, bipartite: bool) -> bool:
    """Whether every component has all the edges that it could."""
    sizes = components.sizes.astype(np.int64)
    odd = np.bincount(components.labels[components.sides], minlength=len(sizes))
    return bool((odd * (sizes - odd) if bipartite else sizes * (sizes - 1) // 2).sum() == graph.edge_count)


def _leaders(
    evidence: Evidence, scorer: LinkScorer | None, node: int | None, count: int
) -> tuple[Ints, Floats]:
    """The best pairs in order, with their log odds. With no scorer, the ratio ranks."""
    best = Least(count, np.inf)

    def offer(found: Candidates) -> None:
        costs = -scorer.log_odds(evidence.features(found)) if scorer else evidence.ratios(found.pairs)
        rivals = costs <= best.limit[0]
        best.add(costs[rivals], found.pairs[1, rivals] << 32 | found.pairs[0, rivals])

    def search(start: int, stop: int, scratch: Scratch) -> None:
        offer(candidates(evidence.search, start, stop, scratch))

    if node is None:
        blocks = source_blocks(evidence.search)
        run_chunks(search, blocks, scratch=lambda: new_scratch(evidence.search), label="Ranking pairs")
    else:
        offer(candidates_around(evidence.search, int(node)))
    costs, keys = best.trimmed()
    order = np.lexsort((keys, costs))
    return np.array([keys & 0xFFFFFFFF, keys >> 32])[:, order], -costs[order]
