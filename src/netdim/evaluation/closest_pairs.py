"""The closest pairs of points, exactly, in memory that grows with the number of pairs asked for."""

import threading
import time
from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Flags, Floats, Ints, frozen
from netdim.base.errors import setting
from netdim.core.adjacency import Adjacency, has_edge
from netdim.kernels.bits import unsigned
from netdim.kernels.blas import one_blas_thread
from netdim.kernels.jit import inlined, kernel
from netdim.kernels.parallel import even_chunks, reporter, run_chunks, thread_count
from netdim.measures.neighbours import COLUMNS, ROWS, Points, lower_bounds, prepare, squared_distance
from netdim.measures.pairs import pair_distances

# Equally close pairs are ordered by a scrambled key. In node order, an edge list's own numbering would leak in.
_SCRAMBLE = 0x2545F4914F6CDD1D
_UNSCRAMBLE = np.uint64(pow(_SCRAMBLE, -1, 2**64))
_PATIENCE_SECONDS = 10
_TRIAL_PAIRS, _STRETCH = 4096, 32


class _Rules(NamedTuple):
    """Which pairs count, and how. An empty array stands for none."""

    radii: Floats
    rough_radii: Array
    """As float32, and no smaller."""
    known: Adjacency
    sides: Flags
    unordered: bool


class Least:
    """The `count` least (value, key) so far, among at most twice as many. The end is the same in any order."""

    def __init__(self, count: int, limit: float) -> None:
        self.limit: tuple[float, int] = (limit, 2**63 - 1)
        self._count, self._held, self._lock = count, 0, threading.Lock()
        self._parts: list[tuple[Floats, Ints]] = [(np.empty(0), np.empty(0, np.int64))]

    def add(self, values: Floats, keys: Ints) -> None:
        with self._lock:
            self._parts.append((values, keys))
            self._held += len(keys)
            if self._held >= 2 * self._count:
                self.trimmed()

    @property
    def is_full(self) -> bool:
        return self._held >= self._count

    def trimmed(self) -> tuple[Floats, Ints]:
        """The values and keys of the least, in no order."""
        values, keys = (np.concatenate(column) for column in zip(*self._parts, strict=True))
        if not self.is_full:
            return values, keys
        last = np.partition(values, self._count - 1)[self._count - 1]
        room = self._count - int((values < last).sum())
        last_key = np.partition(keys[values == last], room - 1)[room - 1]
        kept = (values < last) | ((values == last) & (keys <= last_key))
        self._parts, self._held = [(values[kept], keys[kept])], self._count
        self.limit = float(last), int(last_key)
        return self._parts[0]


def closest_pairs(
    vectors: Array,
    radii: Floats | None,
    count: int,
    rows: Ints | None = None,
    known: Adjacency | None = None,
    sides: Flags | None = None,
) -> tuple[Ints, Ints]:
    """The `count` closest pairs u < v. With `rows`, the closest of the pairs (one of those rows, any other point).

    With `radii`, a distance counts in proportion to the sum of its two radii. The edges of `known` are left out, and
    so are pairs within one of the `sides`.
    """
    radii = frozen(np.full(len(vectors), 0.5) if radii is None else radii / radii.max(), np.float64)
    known = known or Adjacency(frozen([], np.int64), frozen([], np.int32))
    rough_radii = (radii * 1.0001 + 1e-15).astype(np.float32)
    rules = _Rules(radii, rough_radii, known, frozen([] if sides is None else sides, np.bool_), rows is None)
    points, sources = prepare(vectors), np.arange(len(vectors)) if rows is None else rows
    compared = len(sources) * len(vectors) / (2 if rules.unordered else 1)

    def scan(start: int, stop: int, best: Least, scratch: tuple[Floats, Ints]) -> None:
        for column, bounds in lower_bounds(points, sources[start:stop], start if rules.unordered else 0):
            if found := _collect(
                points.exact, rules, sources[start:stop], column, bounds, *best.limit, *scratch
            ):
                best.add(scratch[0][:found].copy(), scratch[1][:found].copy())

    with one_blas_thread():
        _announce_time(points, compared)
        share = (count + len(known.neighbours) * compared / len(vectors) ** 2) / compared
        for limit in (_likely_limit(points.exact, radii, share), np.inf):
            run_chunks(
                scan,
                even_chunks(len(sources), ROWS),
                best := Least(count, limit),
                scratch=lambda: (np.empty(ROWS * COLUMNS), np.empty(ROWS * COLUMNS, np.int64)),
                label="Comparing pairs",
            )
            if best.is_full:
                break
    pairs = (best.trimmed()[1].view(np.uint64) * _UNSCRAMBLE).view(np.int64)
    return pairs >> 32, pairs & 0xFFFFFFFF


def _likely_limit(exact: Floats, radii: Floats, share: float) -> float:
    """A square that, by some random pairs, more than this share of all stay under. It saves time and nothing else."""
    pairs = np.random.default_rng(0).integers(len(exact), size=(2, _TRIAL_PAIRS))
    squares = np.sort(pair_distances(exact, radii, pairs[:, pairs[0] != pairs[1]]) ** 2)
    place = int(1.5 * share * _TRIAL_PAIRS) + 8
    return float(squares[place]) * (1 + 1e-9) if place < len(squares) else np.inf


def _announce_time(points: Points, pairs: float) -> None:
    if pairs < 1e9:
        return
    tiles, start = lower_bounds(points, slice(ROWS)), time.perf_counter()
    timed = sum(int(np.isfinite(bounds).sum()) for (_, bounds), _ in zip(tiles, range(8), strict=False))
    seconds = 1.3 * (time.perf_counter() - start) * pairs / timed / thread_count()
    if seconds > _PATIENCE_SECONDS:
        duration = f"{seconds:.0f} seconds" if seconds < 120 else f"{seconds / 60:,.0f} minutes"
        reporter().note(
            f"Comparing the pairs will take about {duration}. {setting('sample')} scores fewer nodes."
        )


@kernel
def _collect(
    exact: Floats,
    rules: _Rules,
    sources: Ints,
    first_column: int,
    bounds: Array,
    limit: float,
    limit_key: int,
    squares: Floats,
    keys: Ints,
) -> int:
    found, width, rough_limit = 0, bounds.shape[1], np.float32(limit + 1e-7 * limit)
    for row in range(len(sources)):
        u = sources[row]
        for start in range(max(0, u + 1 - first_column) if rules.unordered else 0, width, _STRETCH):
            # Most stretches hold no rival, which a loop with no branch tells for many pairs at once.
            if start + _STRETCH <= width:
                rivals, radius = np.int32(0), rules.rough_radii[u]
                for step in range(_STRETCH):
                    span = radius + rules.rough_radii[unsigned(first_column + start + step)]
                    rivals |= bounds[row, unsigned(start + step)] <= rough_limit * span * span
                if not rivals:
                    continue
            for column in range(start, min(start + _STRETCH, width)):
                v = first_column + column
                reach = (rules.radii[u] + rules.radii[unsigned(v)]) ** 2
                if bounds[row, unsigned(column)] <= limit * reach and _counts(rules, u, v):
                    square, key = squared_distance(exact, u, v) / reach, ((u << 32) | v) * _SCRAMBLE
                    if square < limit or (square == limit and key < limit_key):
                        squares[found], keys[found] = square, key
                        found += 1
    return found


@inlined
def _counts(rules: _Rules, u: int, v: int) -> bool:
    if u == v or (len(rules.sides) and rules.sides[u] == rules.sides[v]):
        return False
    return not (len(rules.known.offsets) and has_edge(rules.known, u, v))
