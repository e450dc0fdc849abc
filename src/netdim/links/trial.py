"""Hiding some edges, to learn what a missing one looks like and how often the ranking finds it."""

import math
from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Flags, Ints
from netdim.core.graph import Graph
from netdim.evaluation.holdout import USUAL_SHARE, HoldoutRule, hide_edges
from netdim.kernels.parallel import even_chunks, run_chunks
from netdim.links.candidates import Scratch, candidates, new_scratch, source_blocks
from netdim.links.evidence import Evidence
from netdim.links.model import LinkScorer, fit_scorer

_ENOUGH_EDGES, _MOST_SPLITS = 200, 10
_MOST_BLOCKS = 64
_LEAST_TOP = 100  # Among fewer pairs, a share is mostly noise.


class Trial(NamedTuple):
    """`MissingLinks` says what the figures are."""

    scorer: LinkScorer
    precision: float
    base_rate: float
    top_precision: float
    top: int


class _Examples(NamedTuple):
    features: Array
    hidden: Flags
    """For each candidate."""
    missing: int
    """The hidden edges of the nodes that were searched, whether they are candidates or not."""


def run_trial(
    graph: Graph, sides: Flags | None, rule: HoldoutRule, count: int, rng: np.random.Generator
) -> Trial | None:
    """None where the graph gives nothing to learn from, as a tree does. A small graph is split several times."""
    splits = min(_MOST_SPLITS, math.ceil(_ENOUGH_EDGES / (USUAL_SHARE * graph.edge_count)))
    parts = [part for _ in range(splits) for part in _examples(graph, sides, rule, rng)]
    if not parts:
        return None
    features = np.hstack([part.features for part in parts])
    hidden = np.hstack([part.hidden for part in parts])
    if min(hidden.sum(), (~hidden).sum()) < 2:
        return None
    # Each half of the pairs is ranked by what the other half taught.
    odd = np.where(hidden, hidden.cumsum(), (~hidden).cumsum()) % 2 == 1
    scorers = [fit_scorer(features[:, half], hidden[half], rng) for half in (odd, ~odd)]
    odds = np.empty(len(odd))
    for start, stop in even_chunks(len(odd), 1 << 16):
        odds[start:stop] = np.where(
            odd[start:stop], *(each.log_odds(features[:, start:stop]) for each in scorers[::-1])
        )
    missing = sum(part.missing for part in parts)
    hits = hidden[np.argsort(-odds)[:missing]]
    coverage = missing / max(1, round(USUAL_SHARE * graph.edge_count))
    top = min(len(hits), max(_LEAST_TOP, round(count * coverage)))
    return Trial(
        scorers[0].mean_with(scorers[1]),
        float(hits.mean()),
        float(hidden.mean()),
        float(hits[:top].mean()),
        max(1, round(top / coverage)),
    )


def _examples(
    graph: Graph, sides: Flags | None, rule: HoldoutRule, rng: np.random.Generator
) -> list[_Examples]:
    """Of a large graph, some random blocks of nodes are enough."""
    training, held = hide_edges(graph, USUAL_SHARE, rng, rule)
    if not held.size:
        return []
    evidence, keys = Evidence(training, sides, rng), np.sort(_keys(held))

    def examine(start: int, stop: int, scratch: Scratch) -> _Examples:
        found = candidates(evidence.search, start, stop, scratch)
        own = keys[slice(*np.searchsorted(keys, [start << 32, stop << 32]))]
        wanted = _keys(found.pairs)
        return _Examples(
            evidence.features(found), np.append(own, -1)[np.searchsorted(own, wanted)] == wanted, len(own)
        )

    blocks = source_blocks(evidence.search)
    chosen = [blocks[place] for place in rng.permutation(len(blocks))[:_MOST_BLOCKS]]
    return run_chunks(examine, chosen, scratch=lambda: new_scratch(evidence.search))


def _keys(pairs: Ints) -> Ints:
    return np.asarray(pairs[0] << 32 | pairs[1])
