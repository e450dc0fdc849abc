"""Number the distinct ids of some columns in rising order."""

import itertools
import re
from collections.abc import Hashable, Sequence

import numpy as np
import polars as pl

from netdim.base.arrays import Array, Ints, Nodes, frozen, inverse
from netdim.base.errors import refusing
from netdim.base.forks import check_polars
from netdim.core.ids import id_array
from netdim.kernels.jit import kernel
from netdim.kernels.parallel import even_chunks, run_chunks

_CANONICAL = r"^(?:0|-?[1-9][0-9]{0,999})$"
_CELLS_PER_CHUNK = 1 << 17
_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)


def index_ids(columns: Sequence[pl.Series], keep_text: bool = False) -> tuple[Array, list[Nodes]]:
    """The distinct ids of all columns in rising order, and each column as positions among them."""
    if all(column.dtype.is_signed_integer() for column in columns):
        return index_integers([column.to_numpy() for column in columns])
    check_polars()
    cells = pl.concat([column.cast(pl.String) for column in columns])
    for seed in itertools.count():
        codes, firsts = _codes(cells.hash(seed).to_numpy().view(np.int64))
        names = cells.gather(firsts)
        if all(run_chunks(_spell_the_same, even_chunks(len(cells), _CELLS_PER_CHUNK), names, codes, cells)):
            break
    if not keep_text and names[:1].str.contains(_CANONICAL).all() and names.str.contains(_CANONICAL).all():
        ids = np.array([int(name) for name in names], dtype=object)
        return _in_order(ids, np.argsort(ids), codes, columns)
    return _in_order(np.array(names.to_list(), dtype=object), names.arg_sort().to_numpy(), codes, columns)


def _spell_the_same(start: int, stop: int, names: pl.Series, codes: Nodes, cells: pl.Series) -> bool:
    """False only if two ids share a hash."""
    return names.gather(codes[start:stop]).equals(cells[start:stop])


def index_integers(columns: Sequence[Array]) -> tuple[Array, list[Nodes]]:
    filled = [column for column in columns if len(column)]
    low = min((int(column.min()) for column in filled), default=0)
    high = max((int(column.max()) for column in filled), default=0)
    if low < 0 or high > 2 * sum(map(len, columns)):
        cells = np.concatenate(columns, dtype=np.int64)
        codes, firsts = _codes(cells)
        return _in_order(cells[firsts], np.argsort(cells[firsts]), codes, columns)
    present = np.zeros(high + 1, np.bool_)
    for column in columns:
        present[column] = True
    used = np.flatnonzero(present)
    if len(used) == high - low + 1:
        return used, [(column - low if low else column).astype(np.int32, copy=False) for column in columns]
    positions = np.cumsum(present, dtype=np.int32) - 1
    return used, [positions[column] for column in columns]


def _in_order(
    ids: Array, order: Array, codes: Nodes, columns: Sequence[Array | pl.Series]
) -> tuple[Array, list[Nodes]]:
    positions = inverse(order.astype(np.int32))
    return ids[order], np.split(
        positions[codes], np.cumsum([len(column) for column in columns[:-1]], dtype=int)
    )


def _codes(keys: Ints) -> tuple[Nodes, Ints]:
    """A number for each key, in order of first appearance, and where each number first appears."""
    bits = max(1, int(1.3 * len(keys)).bit_length())
    codes, firsts = np.empty(len(keys), np.int32), np.empty(len(keys), np.int64)
    distinct = _intern(frozen(keys), bits, np.zeros(1 << bits, np.int32), np.empty_like(keys), codes, firsts)
    return codes, firsts[:distinct]


@kernel
def _intern(keys: Ints, bits: int, slots: Nodes, seen: Ints, codes: Nodes, firsts: Ints) -> int:
    """Open addressing. A slot holds a code plus one, so that 0 is empty."""
    distinct = 0
    for index in range(len(keys)):
        slot = np.int64((np.uint64(keys[index]) * _GOLDEN_RATIO) >> np.uint64(64 - bits))
        while slots[slot] and seen[slots[slot] - 1] != keys[index]:
            slot = (slot + 1) & (len(slots) - 1)
        if not slots[slot]:
            seen[distinct], firsts[distinct] = keys[index], index
            distinct += 1
            slots[slot] = distinct
        codes[index] = slots[slot] - 1
    return distinct


def index_objects(columns: Sequence[Sequence[Hashable]]) -> tuple[Array, list[Nodes]]:
    """As `index_ids`, for any Python objects. Each kind is ordered apart."""
    with refusing("ids must be hashable"):
        distinct = dict.fromkeys(node for column in columns for node in column)
    ids = sorted(
        distinct, key=lambda node: (type(node).__name__, node if isinstance(node, int | str) else repr(node))
    )
    places = {node: place for place, node in enumerate(ids)}
    return id_array(ids), [np.array([places[node] for node in column], np.int32) for column in columns]


def declared_ids(names: Sequence[str]) -> list[int] | list[str]:
    """Ids in a file are text. They are integers if all are spelled as integers."""
    are_integers = all(re.fullmatch(_CANONICAL, name) for name in names)
    return list(map(int, names)) if are_integers else list(names)


def lookalike_note(ids: Array) -> list[str]:
    """Ids stay as typed, so `Ann` and `ANN` are two nodes. The user should hear of it."""
    if ids.dtype != object or not len(ids) or not isinstance(ids[0], str):
        return []
    names = pl.Series(ids.tolist(), dtype=pl.String)
    plain = names if (names.str.len_bytes() == names.str.len_chars()).all() else names.str.normalize("NFKC")
    plain = plain.str.to_lowercase().str.strip_chars_end(".")
    if plain.hash().n_unique() == len(plain):
        return []
    alike = names.filter(plain == plain.filter(plain.is_duplicated())[0])
    return [f"ids that look alike are different nodes, such as {alike[0]!a} and {alike[1]!a}"]
