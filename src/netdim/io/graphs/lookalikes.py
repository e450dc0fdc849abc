"""Cells and rows of an edge list that would pass for nodes and edges, and mean something else."""

import re
from typing import cast

import numpy as np
import polars as pl

from netdim.base.errors import InputError, setting
from netdim.base.wording import counted
from netdim.io.graphs.edges import Edges
from netdim.io.sources.text import excerpt
from netdim.io.tables.columns import DECIMAL, MISSING, WHOLE
from netdim.io.tables.header import Top
from netdim.io.tables.names import is_total
from netdim.io.tables.rows import SPACES, split_line

_LEAST_INTEGERS = 10  # Among fewer, one odd id does not stand out.
_SENTINELS = (-1, -9, -99, -999, -9999)


def check_ids(edges: Edges, cure: str) -> None:
    """What would pass for a node: a missing value among integers, a total, a list of ids, or printed code."""
    ids, cause = np.asarray(edges.ids), None
    if ids.dtype != object and len(ids) > _LEAST_INTEGERS and ids[0] in _SENTINELS and ids[1] >= 0:
        cause = f"its only negative id, {ids[0]}, may mark a missing value. Delete such rows"
    # Ids of different types are ordered apart, so the first and the last speak for all.
    elif len(ids) > 1 and isinstance(ids[0], str) and isinstance(ids[-1], str):
        text = pl.Series(ids.tolist(), dtype=pl.String)
        cause = _code(text, edges) or _stray_text(text, edges) or _listed_nodes(text, edges)
    if cause:
        raise InputError(f"{cause}, or to take each cell as a node, pass {cure}")


def _code(ids: pl.Series, edges: Edges) -> str | None:
    if ids.gather(edges.targets[:100]).str.contains(r"^\{(\}$|')").any():
        return "it has attributes in the place of ids, as networkx's multiline lists do. Save GraphML"
    if (unclosed := ids.gather(edges.sources[:100]).str.contains(r"[(\[][^)\]]*$")).sum() > len(unclosed) / 2:
        return "its ids open a bracket that they do not close. Remove the brackets or quote the ids"
    return None


def _stray_text(ids: pl.Series, edges: Edges) -> str | None:
    if not (is_integer := ids.str.contains(DECIMAL)).any():
        return None
    ends, is_word = np.stack([edges.sources, edges.targets]), ~ids.str.contains(WHOLE).to_numpy()
    rows = np.flatnonzero(is_word[ends].any(axis=0)).tolist()
    is_only_word = is_word.sum() == 1 and len(rows) > 1 and len(ids) > _LEAST_INTEGERS
    is_mark = is_word if is_only_word else ids.str.to_lowercase().is_in(MISSING).to_numpy()
    integers, marks = is_integer.to_numpy()[ends], is_mark[ends]
    numeric, last = integers.any(axis=1) | marks.all(axis=1), ends.shape[1] - 1
    if marks[numeric].any() and (integers | marks)[numeric].all():
        row = int(marks[numeric].any(axis=0).argmax())
        cause = "row {:,} ({}) seems to have a missing value among integer ids. Delete such rows"
    elif last >= _LEAST_INTEGERS and rows in ([0], [last]) and is_word[ends[0, rows[0]]]:
        row = rows[0]
        cause = f"its {'last' if row else 'first'} row ({{1}}) alone has text for an id. Delete it"
    elif is_total(ids[int(ends[0, last])]) and integers[1, last] and not integers[1, 0]:
        row, cause = last, "its last row ({1}) seems to be a total. Delete it"
    else:
        return None
    return cause.format(row + 1, excerpt(" ".join(ids.gather(ends[:, row]))))


def _listed_nodes(ids: pl.Series, edges: Edges) -> str | None:
    """Where each node has one row, whose second cell falls into other nodes, or into any number of parts."""
    if len(edges.sources) < 3 or np.bincount(edges.sources).max() > 1:
        return None
    cells = ids.gather(edges.targets)
    is_marked = cells.str.contains("[,;|]").any()
    parts = cells.str.extract_all(r"[^,;|\s\['][^,;|\]']*" if is_marked else r"\S+")
    sizes = parts.list.len()
    are_nodes = parts.filter(sizes > 1).explode().is_in(ids.gather(edges.sources).implode())
    vary = is_marked and 4 * (sizes > 2).sum() > len(cells) and sizes.n_unique() > 2
    if 4 * (sizes > 1).sum() > len(cells) and (2 * are_nodes.sum() > len(are_nodes) or vary):
        example = excerpt(cells.filter(sizes > 1)[0])
        return f"cells such as {example} list several nodes. Give each edge a row of its own"
    return None


def commented_rows(comments: pl.DataFrame, top: Top, separator: str, refuse: bool) -> list[str]:
    """A note on comments shaped like a row. Among text ids, `#tag other` is as likely an edge."""
    # Between the rows of a CSV, a comment is worth a mention even with a space after its mark.
    mark = r"^\s*[#%][^\s#%,;|]" if separator == SPACES else r"^\s*[#%][^#%,;|]"
    count = 0
    for number, text in comments.filter(pl.col("text").str.contains(mark)).iter_rows():
        if len(split_line(text, separator)) == len(top.sample[0]):
            if refuse and not text.lstrip()[1].isspace():
                cause = f"may be a comment or an edge. Pass {setting('comments', True)} or {setting('comments', False)}"
                raise InputError(f"line {number:,} ({excerpt(text)}) {cause}")
            count += 1
    return [f"{counted(count, 'row')} starting with # or % skipped"] if count else []


def starts_with_size_line(sources: pl.Series, targets: pl.Series, top: Top) -> bool:
    """Whether the first row is `nodes edges` or `nodes nodes edges` and not an edge."""
    row = top.sample[0]
    is_shaped = re.fullmatch(r"[0-9]+ [0-9]+|([0-9]+) \1 [0-9]{1,18}", " ".join(row))
    if len(sources) < 3 or not is_shaped or pl.String in (sources.dtype, targets.dtype):
        return False
    nodes, edges = int(row[0]), int(row[-1])
    highest = max(cast(int, end[1:].max()) for end in (sources, targets))
    if nodes < highest:
        return False
    rows = len(sources) - 1
    if edges == rows and (edges > nodes or len(row) != len(top.sample[1])):
        return True
    # An edge to a node far above all other ids is more likely a count that disagrees with the body.
    if rows > 20 and (
        edges == rows or (nodes <= highest + 1 and nodes + 1 < edges and rows / 2 <= edges <= 100 * rows)
    ):
        raise InputError(
            f"its first row ({excerpt(' '.join(row))}) may give the numbers of nodes and edges, and {rows:,} rows "
            f"follow. Pass {setting('header', True)} to drop it, or {setting('header', False)} to read it as an edge"
        )
    return False
