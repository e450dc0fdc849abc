"""The dimension of parts of a graph: of given groups, and around each node."""
