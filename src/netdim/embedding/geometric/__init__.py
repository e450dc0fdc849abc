"""Vectors and radii such that two nodes are adjacent when their balls overlap."""
