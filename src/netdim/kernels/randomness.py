"""Random numbers inside kernels: the SplitMix64 generator, whose whole state is one integer."""

from numbers import Integral

import numpy as np

from netdim.base.arrays import Seed
from netdim.base.errors import SettingError
from netdim.kernels.bits import as_int64
from netdim.kernels.jit import inlined

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST, _SECOND = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)

HASH_FACTOR = 6364136223846793005
"""Knuth's multiplier for 64 bits."""

State = np.uint64


def generator(rng: Seed) -> np.random.Generator:
    try:
        return np.random.default_rng(rng)
    except (TypeError, ValueError):
        raise SettingError(
            f"rng must be a whole number from 0 up or a numpy Generator, not {rng!r}"
        ) from None


def whole_seed(rng: Seed) -> int:
    """A seed that can be written down: the caller's own if it is a number, and else one that is drawn."""
    drawn = generator(rng).integers(2**31)
    return int(rng if isinstance(rng, Integral) else drawn)


def kernel_seed(rng: np.random.Generator) -> int:
    return int(rng.integers(2**63))


@inlined
def _scramble(state: State) -> State:
    state = (state ^ (state >> np.uint64(30))) * _FIRST
    state = (state ^ (state >> np.uint64(27))) * _SECOND
    return state ^ (state >> np.uint64(31))


@inlined
def stream(seed: int | State, index: int) -> State:
    """The state for one chunk, node or walk. Never seed by thread."""
    return _scramble(np.uint64(seed) ^ _scramble(np.uint64(index) * _STEP + _STEP))


@inlined
def uniform(state: State) -> tuple[State, float]:
    """The next state, and a number strictly between 0 and 1."""
    state += _STEP
    return state, float((np.int64(_scramble(state) >> np.uint64(12)) + 0.5) * 2.0**-52)


@inlined
def random_bits(state: State) -> tuple[State, int]:
    """The next state, and 63 random bits."""
    state += _STEP
    return state, as_int64(_scramble(state) >> np.uint64(1))


@inlined
def below(state: State, count: int) -> tuple[State, int]:
    """The next state, and a whole number from 0 to `count` − 1. `count` is below 2^31."""
    state, bits = random_bits(state)
    return state, as_int64(((bits >> 31) * count) >> 32)
