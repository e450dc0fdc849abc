"""Pajek networks and projects: sections that each start with a line such as `*Vertices 5`."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice, zip_longest
from typing import Any, NamedTuple

import numpy as np

from netdim.base.arrays import Array, Floats, Nodes
from netdim.base.errors import InputError
from netdim.io.graphs.edges import Edges
from netdim.io.graphs.records import Records
from netdim.io.graphs.weights import LEAVE_OUT, weight_field
from netdim.io.sources.limits import check_complete, check_declared_nodes
from netdim.io.sources.source import Source
from netdim.io.sources.text import as_utf8, content_lines, excerpt
from netdim.io.tables.columns import numbers, typed_value, whole_numbers
from netdim.io.tables.ids import declared_ids
from netdim.io.tables.options import NO_WEIGHTS, ReadOptions
from netdim.io.tables.rows import Dialect, Rows, map_rows

_HEADING = re.compile(rb"(?m)^[ \t]*\*[ \t]*([A-Za-z]*)(.*)\n?")
_WORD = re.compile(r'"(.{0,2000}?)"(?=\s|$)|(\S+)')
_COUNTS = re.compile(r"([0-9]{1,30})(?:\s+([0-9]{1,30}))?(?!\S)")
_EDGES = ("arcs", "edges", "links", "arcslist", "edgeslist", "matrix")
_ABOUT_NODES = ("partition", "vector")
_UNUSED = ("permutation", "cluster", "hierarchy", "description")
_FREE_NODES = 5_000_000

_Block = tuple[Nodes, Nodes, Floats]
"""Sources, targets, and values with NaN for none."""


class _Section(NamedTuple):
    kind: str
    title: str
    line: int
    body: bytes

    def invalid(self, cause: str, line: int = 0) -> InputError:
        return InputError(f"it is not valid Pajek: line {self.line + line:,} {cause}")

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        for line in content_lines(self.body):
            yield line.number, [quoted or bare for quoted, bare in _WORD.findall(line.text)]


def read_pajek(source: Source, options: ReadOptions) -> Edges:
    data = as_utf8(source.take(), options.encoding)
    records, blocks, count, left = Records(), list[_Block](), None, None
    every_pair = False
    owner: _Section | None = None  # A partition or the like, whose own *Vertices follows.
    for section in _sections(data, records):
        if section.kind in _ABOUT_NODES + _UNUSED:
            owner = section if section.kind != "description" else None
            records.notes += [f"its *{section.kind.title()} ignored"] * (section.kind in _UNUSED)
        elif section.kind == "network":
            owner = None
        elif section.kind == "vertices" and owner:
            _describe_nodes(owner, section, count, records)
        elif section.kind == "vertices":
            if count is not None:
                raise InputError("it holds several networks. Save each in a file of its own")
            count, left = _read_vertices(section, records, len(data))
        elif section.kind in _EDGES and count is not None:
            blocks += _read_edges(section, count, left, options)
            every_pair |= section.kind == "matrix"
            has_arcs = section.kind.startswith(("arcs", "matrix")) and len(blocks[-1][0]) > 0
            records.directed |= has_arcs and not left
        else:
            raise section.invalid(
                f"starts a section {excerpt('*' + section.kind)} that is unknown, or comes before *Vertices"
            )
    if count is None:
        raise InputError("it is not valid Pajek: it has no line *Vertices")
    for node in range(count if records.places else 0):
        records.places.setdefault(node, node)
    names = records.take_names("label")
    empty = np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0)
    sources, targets, values = map(np.concatenate, zip(empty, *blocks, strict=True))
    attributes, ids = records.attributes(), declared_ids(names) if names else range(1, count + 1)
    weights = None if np.isnan(values).all() else np.where(np.isnan(values), 1, values)
    has_sides = left and ((sources < left) != (targets < left)).all()
    return Edges(
        ids,
        sources,
        targets,
        weights,
        records.notes,
        declared=True,
        weight_name=None if weights is None else options.chosen_weight,
        directed=records.directed,
        every_pair=every_pair,
        sides=np.arange(count) >= left if left and has_sides else None,
        attributes=attributes,
    )


def _sections(data: bytes, records: Records) -> Iterator[_Section]:
    headings, line, start = list(_HEADING.finditer(data)), 1, 0
    above = data[: headings[0].start()] if headings else b""
    for title in islice(content_lines(above), 20):
        records.notes.append(f"line {title.number} ({excerpt(title.text)}) taken as a title")
    for heading, following in zip_longest(headings, headings[1:]):
        line, start = line + data.count(b"\n", start, heading.start()), heading.start()
        body = data[heading.end() : following.start() if following else None]
        yield _Section(heading[1].decode().lower(), heading[2].decode().strip(), line, body)


def _read_vertices(section: _Section, records: Records, file_bytes: int) -> tuple[int, int | None]:
    """The number of nodes, and that of the first set if there are two. Rows are `number label x y z …`."""
    if not (counts := _COUNTS.match(section.title)):
        raise section.invalid("does not give the number of vertices")
    count = int(counts[1])
    check_declared_nodes(count, file_bytes, _FREE_NODES)
    described: set[int] = set()
    for line, (first, *words) in section.rows():
        number = typed_value(first.lstrip("0"))
        if not isinstance(number, int) or not 1 <= number <= count or number in described:
            raise section.invalid(f"should start with a new vertex's number, from 1 to {count:,}", line)
        described.add(number)
        records.places[number - 1] = number - 1
        records.describe_node(number - 1, _vertex_values(words))
    return count, int(counts[2]) if counts[2] else None


def _vertex_values(words: list[str]) -> dict[str, Any]:
    values: dict[str, Any] = {"label": words[0]} if words else {}
    rest = [word for word in words[1:] if not word.startswith("[")]
    for axis in "xyz":
        if rest and not isinstance(typed_value(rest[0]), str):
            values[axis] = typed_value(rest.pop(0))
    if len(rest) % 2:
        values["shape"] = rest.pop(0)
    return {name: typed_value(value) for name, value in zip(rest[::2], rest[1::2], strict=True)} | values


def _describe_nodes(owner: _Section, section: _Section, count: int | None, records: Records) -> None:
    values = [typed_value(word) for _, words in section.rows() for word in words]
    if owner.kind in _ABOUT_NODES and len(values) == count:
        name = re.sub(r"\.(clu|vec)$", "", owner.title.strip('"')) or owner.kind
        for node, value in enumerate(values):
            records.places[node] = node
            records.describe_node(node, {name: value})
    elif owner.kind in _ABOUT_NODES:
        records.notes.append(f"the {owner.kind} {excerpt(owner.title)} ignored, being of other nodes")


def _read_edges(section: _Section, count: int, left: int | None, options: ReadOptions) -> list[_Block]:
    field = weight_field(options, 2)

    def read_pairs(rows: Rows) -> _Block:
        values = np.full(len(rows), np.nan)
        # Colours, labels and [times] may stand where the value would.
        given = rows.column(field).str.contains("^[-+.0-9]|^(?i:nan?|inf)$").fill_null(False)
        if options.weight_column != NO_WEIGHTS:
            values[given.to_numpy()] = numbers(rows.filter(given), field, "value").to_numpy()
        return whole_numbers(rows, 0, 1, count), whole_numbers(rows, 1, 1, count), values

    def read_lists(rows: Rows) -> _Block:
        origins, others = rows.spread(1)
        sources, targets = whole_numbers(rows, 0, 1, count)[origins], whole_numbers(others, 0, 1, count)
        return sources, targets, np.full(len(origins), np.nan)

    def read_values(rows: Rows) -> Array:
        return numbers(rows.spread(0)[1], 0, "value").to_numpy()

    # Quoted text is a label, and `2:` before a row is the number of its relation.
    body = re.sub(rb'"[^"\n]*"?', b"label", section.body) if b'"' in section.body else section.body
    body = re.sub(rb"(?m)^[ \t]*[0-9]+:", b"", body) if b":" in body else body
    blocks_of = partial(map_rows, data=body, start=0, dialect=Dialect(), line=section.line + 1)
    try:
        if section.kind == "matrix":
            return [_matrix_block(np.concatenate(blocks_of(read_values)), count, left)]
        blocks = blocks_of(read_lists if section.kind.endswith("list") else read_pairs)
    except InputError as error:
        raise InputError(
            f"it is not valid Pajek: {error}{f'. {LEAVE_OUT}' * ('value' in str(error))}"
        ) from None
    if re.fullmatch("[0-9]{1,18}", section.title):
        found = sum(len(block[0]) for block in blocks)
        check_complete(f"line {section.line:,}", int(section.title), found, "edges")
    return blocks


def _matrix_block(values: Floats, count: int, left: int | None) -> _Block:
    height, width = (left, count - left) if left else (count, count)
    if len(values) != height * width:
        raise InputError(f"its matrix has {len(values):,} of {height * width:,} entries")
    places = np.flatnonzero(values)
    sources, targets = np.divmod(places, max(1, width))
    weights = np.full(len(places), np.nan) if (values[places] == 1).all() else values[places]
    return sources.astype(np.int32), (targets + (left or 0)).astype(np.int32), weights
