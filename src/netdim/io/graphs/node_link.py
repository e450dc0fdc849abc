"""JSON with a list of nodes and a list of edges, as networkx, D3, Cytoscape and their like write it."""

import json
from collections.abc import Hashable, Sequence
from typing import Any

from netdim.base.errors import InputError, refusing
from netdim.io.graphs.edges import Edges
from netdim.io.graphs.objects import from_object
from netdim.io.graphs.records import Records
from netdim.io.sources.source import Source
from netdim.io.sources.text import as_utf8, listing
from netdim.io.tables.ids import declared_ids
from netdim.io.tables.names import WEIGHTS, end_columns
from netdim.io.tables.options import ReadOptions

_NESTED = ("data", "attributes", "metadata", "position")
_FIELDS = ("source", "target", "weight")
_Item = dict[str, Any]


def read_json(source: Source, options: ReadOptions) -> Edges:
    text = as_utf8(source.take(), options.encoding, in_lines=False)
    with refusing("the JSON is broken or cut off"):
        document = json.loads(text)
        if b"\\ud" in text or b"\\uD" in text:  # Half a surrogate pair could not be written again.
            json.dumps(document, ensure_ascii=False).encode()
    del text
    with refusing("its nodes and edges are not laid out as in node-link or Cytoscape JSON"):
        return _read_document(document, options)


def _read_document(document: Any, options: ReadOptions) -> Edges:
    if isinstance(document, list):
        has_data = any(isinstance(item, dict) and "data" in item for item in document[:1])
        document = {"elements" if has_data else "edges": document}
    if isinstance(document.get("graph"), dict) and "nodes" in document["graph"] and "nodes" not in document:
        document = document["graph"]
    nodes, links = _lists(document)
    if not nodes and not any(isinstance(link, dict) for link in links):
        return from_object(list(map(tuple, links)), options)
    nodes = [_flat(node) if isinstance(node, dict) else {"id": node} for node in nodes]
    links = [
        _flat(link) if isinstance(link, dict) else dict(zip(_FIELDS, link, strict=False)) for link in links
    ]
    source, target = _end_names(links)
    ends: list[tuple[Any, Any]] = [(_key(link.pop(source)), _key(link.pop(target))) for link in links]
    id_name = next(
        (name for name in ("id", "key", "name") if nodes and all(name in node for node in nodes)), None
    )
    ids = [_key(node.pop(id_name)) if id_name else place for place, node in enumerate(nodes)]
    ids = ids or list(dict.fromkeys(end for pair in ends for end in pair))
    records = Records(directed=document.get("directed") is True)
    for key, node in zip(ids, nodes or [{}] * len(ids), strict=True):
        records.add_node(key, node)
    if _are_places(ends, ids, "multigraph" in document):
        ends = [(ids[source], ids[target]) for source, target in ends]
        records.notes.append("the ends of edges taken as places in the list of nodes")
    for pair, link in zip(ends, links, strict=True):
        records.add_edge(*pair, {name: value for name, value in link.items() if name not in ("id", "key")})
    # Cytoscape's ids are always text, and those of its desktop program mean nothing.
    if "elements" in document:
        names = records.take_names("name") if any("SUID" in node for node in nodes[:1]) else None
        return records.edges(declared_ids(list(map(str, names or ids))), options)
    return records.edges(ids, options, (*WEIGHTS, "value"))


def _lists(document: _Item) -> tuple[list[Any], list[Any]]:
    lists = document.get("elements", document)
    if isinstance(lists, list):
        groups: dict[str, list[Any]] = {"nodes": [], "edges": []}
        for item in lists:
            has_ends = {"source", "target"} <= item["data"].keys()
            groups[item.pop("group", None) or ("edges" if has_ends else "nodes")].append(item)
        lists = groups
    nodes = lists.get("nodes", [])
    if isinstance(nodes, dict):
        nodes = [{**values, "id": key} for key, values in nodes.items()]
    if "adjacency" in lists:
        rows = zip(nodes, lists["adjacency"], strict=True)
        return nodes, [
            {**link, "source": node["id"], "target": link["id"]} for node, row in rows for link in row
        ]
    links = [lists[name] for name in ("links", "edges") if isinstance(lists.get(name), list)]
    if not links and "elements" not in document:
        raise InputError(
            f"it is JSON with no list of `links` or `edges`, only {listing(list(lists)) or 'nothing'}"
        )
    return nodes, [link for listed in links for link in listed]


def _flat(item: _Item) -> _Item:
    nests = [item.pop(nest) for nest in _NESTED if isinstance(item.get(nest), dict)]
    return {name: value for part in (*nests, item) for name, value in part.items()}


def _end_names(links: list[_Item]) -> tuple[str, str]:
    if all("source" in link and "target" in link for link in links):
        return "source", "target"
    names = sorted(links[0], key=len)  # `from` outranks `from_port`.
    ends = end_columns(names)
    if not ends or not all(names[end] in link for link in links for end in ends):
        raise InputError("each of its edges needs a `source` and a `target`")
    return names[ends[0]], names[ends[1]]


def _key(value: Any) -> Hashable:
    """networkx writes a tuple as a list, and D3 puts a whole node in the place of its id."""
    if value is None:
        raise InputError("a node, or an end of an edge, has the id null")
    if isinstance(value, dict):
        return _key(next((value[name] for name in ("id", "key", "name") if name in value), None))
    return tuple(map(_key, value)) if isinstance(value, list) else value


def _are_places(ends: list[tuple[Any, Any]], ids: Sequence[Hashable], by_networkx: bool) -> bool:
    """Older files count their nodes from 0, whatever their ids. networkx never spells one id in two ways."""
    used = {end for pair in ends for end in pair}
    if used <= set(ids) or not all(type(end) is int and 0 <= end < len(ids) for end in used):
        return False
    may_be_ids = set(map(str, used)) <= set(ids) and any(ids[end] != str(end) for end in used)
    if may_be_ids and not by_networkx:
        raise InputError(
            "its ids are text and the ends of its edges are numbers, which may be ids or places in the list of "
            "nodes. Write the ends as the ids are written"
        )
    return True
