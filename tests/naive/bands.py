"""One band at a time, in exact fractions."""

import math
from fractions import Fraction

import networkx as nx

from tests.support import to_networkx


def band(graph, weights, lowest, ratio):
    """(size, support, clustering)"""
    highest = Fraction(str(ratio)) * Fraction(lowest)
    members = [
        node
        for node, weight in enumerate(weights)
        if not math.isnan(weight) and lowest <= Fraction(weight) <= highest
    ]
    inner = to_networkx(graph).subgraph(members)
    support = [node for node in inner if inner.degree(node) >= 2]
    return len(members), len(support), nx.average_clustering(inner, support) if support else None
