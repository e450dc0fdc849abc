"""Skip-gram with negative sampling, with word2vec's settings, in rounds of parallel shards."""

import itertools
from collections.abc import Iterator
from typing import TypeVar

import numpy as np

from netdim.base.arrays import Floats
from netdim.embedding.graph_with_lid import GraphWithLid
from netdim.embedding.learnt import Learnt, random_like
from netdim.embedding.walks.corpus import Batch, Corpus
from netdim.embedding.walks.settings import WalkSettings
from netdim.embedding.walks.shard import POOL, Shards, SkipGram, fill_aliases, merge_shard, train_shard
from netdim.kernels.float_rows import padded_zeros
from netdim.kernels.parallel import reporter, run_each
from netdim.kernels.randomness import kernel_seed

Item = TypeVar("Item")

_FIRST_RATE, _LAST_RATE = 0.025, 0.0001
_SUBSAMPLING, _NOISE_POWER = 1e-3, 0.75
_SHARD_TOKENS = 8192
# From so many nodes on, so many shards. In a small graph, shards would all change the same rows.
_SHARDS_BY_NODES = ((50_000, 8), (2000, 4), (500, 2), (0, 1))
_COUNTED_PASSES = 3


def learn_from_walks(
    network: GraphWithLid, dimensions: int, settings: WalkSettings, rng: np.random.Generator
) -> Learnt:
    corpus = Corpus(network, settings, rng)
    nodes, seed = len(corpus.counts), kernel_seed(rng)
    model = _new_model(corpus, dimensions, settings, rng)
    # The number of shards depends on the graph alone. It is the most threads that training can use.
    count = next(shards for least, shards in _SHARDS_BY_NODES if nodes >= least)
    shards = _new_shards(model, count, int(corpus.walker.lengths.max()))
    epochs = settings.epochs
    batches = (batch for _ in range(epochs) for batch in corpus.batches(_SHARD_TOKENS))
    done = 0

    def rate(tokens: int) -> float:
        return _FIRST_RATE + (_LAST_RATE - _FIRST_RATE) * tokens / (epochs * corpus.tokens)

    def learn(task: tuple[int, Batch, int]) -> None:
        shard, batch, tokens = task
        rates = rate(done), rate(done + tokens)
        train_shard(
            model, shards, shard, corpus.walk(batch), corpus.walker.lengths, *rates, seed, done + shard
        )

    def merge(task: tuple[int, int]) -> None:
        merge_shard(model.rows, shards, *task, np.empty(model.rows.shape[1], np.float32))

    with reporter().task("Training", epochs * corpus.tokens) as advance:
        for group in groups_of(batches, count):
            tokens = sum(batch.tokens for batch in group)
            run_each(learn, [(shard, batch, tokens) for shard, batch in enumerate(group)])
            run_each(merge, [(shard, len(group)) for shard in range(len(group))])
            done += tokens
            advance(tokens)
    vectors = model.rows[:nodes, :dimensions].copy()
    if (stranded := corpus.stranded).any():
        vectors[stranded] = random_like(vectors[~stranded], int(stranded.sum()), rng)
    return Learnt(vectors, tokens=corpus.tokens)


def groups_of(items: Iterator[Item], size: int) -> Iterator[list[Item]]:
    while group := list(itertools.islice(items, size)):
        yield group


def _new_model(corpus: Corpus, dimensions: int, settings: WalkSettings, rng: np.random.Generator) -> SkipGram:
    nodes = len(corpus.counts)
    rows = padded_zeros(2 * nodes, dimensions)
    for block in np.array_split(rows[:nodes, :dimensions], 1 + nodes // 10_000):
        block[:] = (2 * rng.random(block.shape, np.float32) - 1) / dimensions
    shares = _token_shares(corpus)
    keep_chances = np.sqrt(_SUBSAMPLING / shares) + _SUBSAMPLING / shares
    thresholds = shares**_NOISE_POWER / (shares**_NOISE_POWER).mean()
    aliases, *stacks = np.empty((3, nodes), np.int32)
    fill_aliases(thresholds, aliases, *stacks)
    return SkipGram(
        rows,
        keep_chances.astype(np.float32),
        thresholds.astype(np.float32),
        aliases,
        int(settings.window_size),
        int(settings.negatives),
    )


def _token_shares(corpus: Corpus) -> Floats:
    """From the first few passes. Every node starts a walk in each, so none has share 0."""
    counts = np.zeros(len(corpus.counts))
    with reporter().task(
        "Counting visits", min(_COUNTED_PASSES, corpus.passes) * corpus.tokens // corpus.passes
    ) as advance:
        for group in groups_of(corpus.batches(1 << 16, _COUNTED_PASSES), 16):
            tokens = np.concatenate(run_each(corpus.walk, group))
            counts += np.bincount(tokens, minlength=len(counts))
            advance(len(tokens))
    return np.asarray(counts / counts.sum())


def _new_shards(model: SkipGram, count: int, longest_walk: int) -> Shards:
    capacity = min(len(model.rows), 3 * (_SHARD_TOKENS + longest_walk) + POOL)
    return Shards(
        padded_zeros(count, capacity, model.rows.shape[1]),
        np.full((count, len(model.rows)), -1, np.int32),
        np.empty((count, capacity), np.int32),
        np.zeros((count, 16), np.int64),  # A cache line apart, or threads would fight over it.
        np.empty((count, POOL), np.int64),
        np.empty((count, 2, longest_walk + 16), np.int64),
    )
