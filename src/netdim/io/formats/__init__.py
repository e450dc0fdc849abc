"""A reader for each family of graph formats."""
