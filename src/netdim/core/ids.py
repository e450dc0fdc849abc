"""Users' ids: as an array, and matched with one another."""

import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from netdim.base.arrays import Array, Ints
from netdim.base.errors import InputError, refusing

_FLOAT = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]+|(?:\.[0-9]+)?[eE]\+[0-9]{1,2})")


def id_array(ids: Iterable[Hashable]) -> Array:
    """A copy of `ids`, as int64 if all are integers that fit, and else each as the object that it is."""
    if isinstance(ids, range):
        return np.arange(ids.start, ids.stop, ids.step, dtype=np.int64)
    if isinstance(ids, np.ndarray) and ids.dtype.kind == "i":
        return ids.astype(np.int64)
    if isinstance(ids, np.ndarray) and ids.dtype == object and set(map(type, ids)) == {str}:
        return ids.copy()
    values = list(ids)
    if set(map(type, values)) - {int, str}:
        values = [node.item() if isinstance(node, np.generic) else node for node in values]
    fits = all(type(node) is int and -(2**63) <= node < 2**63 for node in values)
    return np.fromiter(values, np.int64 if fits else object, len(values))


def check_distinct(ids: Array) -> None:
    with suppress(
        TypeError, ValueError
    ):  # Readers sort their ids, and seeing that is quicker than hashing them.
        if (ids[1:] > ids[:-1]).all():
            return
    with refusing("ids must be hashable"):
        if len(set(ids.tolist())) < len(ids):
            raise InputError(f"two nodes have the id {Counter(ids.tolist()).most_common(1)[0][0]!r}")


def match_ids(positions: Mapping[Any, int], wanted: Iterable[Any]) -> Ints:
    """The position of each wanted id, or −1. Ids that went through a file match as text.

    >>> match_ids({7: 0, 100000: 1}, [7, "7", "7.0", "1e+05", "007"]).tolist()
    [0, 0, 0, 1, -1]
    """
    listed = list(wanted)
    places = np.array([positions.get(node, -1) for node in listed], np.int64)
    if len(unknown := np.flatnonzero(places < 0)):
        by_text = {_plain(str(node)): place for node, place in positions.items()}
        are_integers = set(map(type, positions)) == {int}
        for index in unknown.tolist():
            text = _plain(str(listed[index]))
            # A column of floats spells the id 7 as 7.0 or 7.000e+00.
            if are_integers and text not in by_text and _FLOAT.fullmatch(text) and float(text).is_integer():
                text = f"{float(text):.0f}"
            places[index] = by_text.get(text, -1)
    return places


def _plain(text: str) -> str:
    """Programs differ in how they encode an accent and a space."""
    return text if text.isascii() else unicodedata.normalize("NFC", text).replace("\xa0", " ")


def id_positions(ids: Array) -> dict[Hashable, int]:
    return {node: position for position, node in enumerate(ids.tolist())}
