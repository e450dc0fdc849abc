"""Vectors for nodes, from random walks."""
