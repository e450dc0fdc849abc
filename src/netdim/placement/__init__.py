"""The map's solver: a graph and a dimension in, positions and radii out."""
