"""DIMACS files: `p kind nodes edges`, then `e u v` or `a u v length`."""

import re
from dataclasses import replace

import numpy as np

from netdim.base.arrays import Array, Nodes
from netdim.base.errors import InputError, setting
from netdim.base.wording import counted
from netdim.io.graphs.edges import AS_EDGE_LIST, Edges
from netdim.io.graphs.weights import weight_field
from netdim.io.sources.limits import check_complete, check_declared_nodes
from netdim.io.sources.source import Source
from netdim.io.sources.text import as_utf8, content_lines
from netdim.io.tables.columns import numbers, whole_numbers
from netdim.io.tables.options import ReadOptions
from netdim.io.tables.rows import SPACES, Dialect, Rows, map_rows

PROBLEM_LINE = re.compile(r"\s*p\s+[a-z]+\s+([0-9]{1,18})\s+([0-9]{1,18})\s*", re.IGNORECASE)
COMMENT = r"^(?:[cC]|[#%])"
_OPENING_BYTES = 1 << 14


def read_dimacs(source: Source, options: ReadOptions) -> Edges:
    data = as_utf8(source.take(), options.encoding)
    problem = next(content_lines(data, COMMENT), None)
    size = problem and PROBLEM_LINE.fullmatch(problem.text)
    if not problem or not size:
        raise InputError(
            f"its first line after the comments should be `p edge NODES EDGES`. Is this {AS_EDGE_LIST}?"
        )
    nodes, edges = int(size[1]), int(size[2])
    weighted = bool(options.chosen_weight or options.edge_weights)
    check_declared_nodes(nodes, len(data))

    def read_block(rows: Rows) -> tuple[Nodes, Nodes, Array, int, bool]:
        about_nodes = rows.column(0).is_in(["n", "v"])
        rows = rows.filter(~about_nodes)
        tagged = rows.column(0).str.to_lowercase().is_in(["e", "a"])
        first = int(tagged.any())  # The PACE challenges leave the letter out.
        if first:
            rows.refuse(~tagged, "starts with none of e, a, n and c")
        ends = whole_numbers(rows, first, 1, nodes), whole_numbers(rows, first + 1, 1, nodes)
        weights = np.empty(0)
        if weighted and len(rows):
            weights = numbers(rows, weight_field(options, first + 2), "weight").to_numpy()
        return *ends, weights, int(about_nodes.sum()), bool((rows.widths() > first + 2).any())

    *columns, node_lines, has_values = zip(
        *map_rows(read_block, data, problem.stop, Dialect(SPACES, COMMENT)), strict=True
    )
    sources, targets, weights = map(np.concatenate, columns)
    # Some published files list each edge in both directions and count it once.
    both_ways = len(sources) == 2 * edges and (sources < targets).sum() == (sources > targets).sum()
    check_complete(f"line {problem.number}", edges, edges if both_ways else len(sources), "edges")
    notes = [f"{counted(sum(node_lines), 'line')} about nodes ignored"] if sum(node_lines) else []
    if any(has_values) and not weighted:
        notes.append(
            f"the edges' values ignored, being lengths as a rule ({setting('edge_weights')} reads them)"
        )
    directed = bool(re.search(rb"(?m)^[ \t]*a\s", data[problem.stop : problem.stop + _OPENING_BYTES]))
    listed = Edges(range(1, nodes + 1), sources, targets, notes=notes, declared=True, directed=directed)
    return replace(listed, weights=weights, weight_name=options.chosen_weight) if weighted else listed
