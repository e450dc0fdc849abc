"""A network drawn in its own dimensions: the result, its picture and its page."""
