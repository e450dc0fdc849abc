"""Pairs of nodes that are hidden from a network, and what predicts them."""
