"""Point clouds in, and the graph of their nearest neighbours out."""
