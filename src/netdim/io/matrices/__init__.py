"""Files of numbers in rows and columns, which may hold a graph, points or features."""
