"""Bipartite and dense graphs, read through the similarity of nodes."""
