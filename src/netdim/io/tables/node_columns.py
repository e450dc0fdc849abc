"""Which columns of a table about nodes are its ids, which are labels, and which measure something."""

import itertools
import re
from collections.abc import Container

import polars as pl

from netdim.base.arrays import Array
from netdim.base.errors import InputError
from netdim.core.ids import id_array
from netdim.core.matching import Keyed, are_row_numbers, match_nodes
from netdim.io.sources.text import excerpt
from netdim.io.tables.columns import is_number
from netdim.io.tables.names import LABELS, is_id, is_index, names_nodes, simplified, words
from netdim.io.tables.node_table import NodeTable

NO_IDS = "no column holds the nodes' ids. Put each node's id first, or name their column `node`"
_LEAST_DISTINCT = 0.9  # Of the cells in a column of ids. Its repeats are faults, and a measure has many more.
_CELLS_TO_TELL = 40
_LABEL = re.compile(
    f"(?:{'|'.join(LABELS)}|cluster|type|digit|leiden|louvain|categorie|communitie)(?:e?s)?(?:id)?"
)
_QUALIFIER = re.compile("[0-9]+|id|idx|index|code|number|no|true|pred|predicted|encoded|train|test|res")


def names_labels(name: str) -> bool:
    """By its last noun: a `node_label` or a `class_id` is a label, and a `group_size` is not.

    >>> [names_labels(name) for name in ("trueClass", "y_true", "leiden_0.5", "label_cat", "group_size", "y")]
    [True, True, True, True, False, False]
    """
    split = words(name)
    nouns = [word for word in split if not _QUALIFIER.fullmatch(word)]
    is_y = nouns == ["y"] and split[-1].isalpha() and len(split) > 1
    return is_y or "label" in split or any(map(_LABEL.fullmatch, [simplified(name), *nouns[-1:]]))


def describes(name: str) -> bool:
    """Whether a column so named measures nothing, even if it holds numbers."""
    return is_id(name) or words(name)[-1:] in (["id"], ["name"]) or names_labels(name)


def id_columns(table: NodeTable, measures: Container[int] = ()) -> list[int]:
    """The places of the columns that may hold the ids, the likeliest first. Known `measures` need no look."""
    names, others = table.names, value_columns(table, None)
    indices = [place for place, name in enumerate(names) if is_index(name)]
    may_be_ids = [p for p in others if table.has_header or p == others[0] or not table.holds_numbers(p)]
    plain = [place for place in may_be_ids if place not in measures and not _holds_fractions(table, place)]
    first = [place for place in others[:1] if place in plain]
    distinct = [place for place in plain if len(others) > 1 and _is_distinct(table.columns[place])]
    texts = [place for place in distinct + first * (len(others) > 1) if not table.holds_numbers(place)]
    ranks = (
        [place for place in others if simplified(names[place]) == "node"],
        [place for place in first if place in table.nominal or _names_ids(names[place])],
        [place for place in others if is_id(names[place])],
        [place for place in indices if not _counts_rows(table, place)],
        distinct if len({*distinct} - {*texts}) == 1 else [],  # Among other such numbers, none stands out.
        texts,
        indices,
        distinct,
    )
    return list(dict.fromkeys(itertools.chain(*ranks)))


def place_of_ids(table: NodeTable, nodes: Array) -> int | None:
    """The likeliest column of ids that names about as many of the `nodes` as any other does."""
    names, first = table.names, value_columns(table, None)[:1]
    places = id_columns(table) or [0] * (nodes.dtype == object)  # Ids may look like fractions.
    if places == [0] or (places and simplified(names[places[0]]) == "node"):
        return places[0]
    found = {place: int((match_nodes(nodes, table.ids(place, gaps=True)) >= 0).sum()) for place in places}
    numeric = [place for place in places if not is_index(names[place]) and table.holds_numbers(place)]
    named = [place for place in numeric if is_id(names[place]) or _names_ids(names[place])]
    # Unless they stand out, distinct numbers may as well be ranks or counts.
    claims = named or [place for place in numeric if numeric == first or 2 * found[place] > len(table)]
    # Row numbers fit any graph of numbered nodes, and would hide ids that do not.
    places = [p for p in places if p in claims or not (p in numeric or (claims and _counts_rows(table, p)))]
    if not (places := [p for p in places if 2 * found[p] >= max(found[other] for other in places)]):
        return None
    best, is_doubtful = places[0], places[0] in claims and places[0] not in named + first
    rivals = [p for p in places[1:] if found[p] >= found[best] > 0 and table.values(p) != table.values(best)]
    if is_doubtful or (is_index(names[best]) and rivals):
        rival = excerpt(names[best if is_doubtful else rivals[0]])
        raise InputError(f"the ids may be in {rival}, or in the rows' index. Name the column of ids `node`")
    return best


def _names_ids(name: str) -> bool:
    return names_nodes(name) and not names_labels(name)


def _counts_rows(table: NodeTable, place: int) -> bool:
    return is_index(table.columns[place].name) and are_row_numbers(id_array(table.values(place)))


def _is_distinct(column: pl.Series) -> bool:
    return column.n_unique() >= _LEAST_DISTINCT * len(column)


def _holds_fractions(table: NodeTable, place: int) -> bool:
    cells = [str(cell).replace(",", ".") for cell in table.columns[place].head(_CELLS_TO_TELL).to_list()]
    fractions = sum(
        is_number(cell) and not float(cell.lstrip("−")).is_integer() for cell in cells if "." in cell
    )
    return table.holds_vectors(place) or 4 * fractions > len(cells)


def value_columns(table: NodeTable, ids: int | None) -> list[int]:
    return [place for place, name in enumerate(table.names) if place != ids and not is_index(name)]


def keyed_by(table: NodeTable, place: int | None, nodes: Array, values: object) -> Keyed:
    """Without a column of ids, a table serves only where a node's id and its place in the order are the same."""
    if place is not None:
        return Keyed(table.ids(place), values, is_index(table.columns[place].name))
    if not are_row_numbers(nodes) or nodes[0] or len(nodes) != len(table):
        raise InputError(NO_IDS)
    return Keyed(None, values)
