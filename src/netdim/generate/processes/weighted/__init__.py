"""Weights on edges: the processes that give each pair a value, and weights for the edges of the others."""
