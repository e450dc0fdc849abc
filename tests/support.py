"""Graphs and helpers that several test files use."""

import csv

import networkx as nx
from hypothesis import strategies as st

from netdim import Graph


def from_networkx(network):
    place = {node: index for index, node in enumerate(network)}
    return Graph.from_edges(
        network, [place[u] for u, _ in network.edges], [place[v] for _, v in network.edges]
    )


def to_networkx(graph):
    network = nx.empty_graph(graph.node_count)
    network.add_edges_from(zip(*(ends.tolist() for ends in graph.edges()), strict=True))
    return network


def edge_set(graph):
    ids = graph.ids.tolist()
    return {frozenset((ids[u], ids[v])) for u, v in zip(*graph.edges(), strict=True)}


def pairs(*edges):
    return {frozenset(edge) for edge in edges}


def read_table(path):
    with path.open() as lines:
        return list(csv.DictReader(lines, delimiter="\t"))


@st.composite
def graphs(draw, max_nodes=30):
    nodes = draw(st.integers(1, max_nodes))
    density = draw(st.sampled_from([0.03, 0.1, 0.3, 0.6, 1.0]))
    return from_networkx(nx.gnp_random_graph(nodes, density, seed=draw(st.integers(0, 10**6))))
