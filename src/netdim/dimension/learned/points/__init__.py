"""Point clouds, read from the neighbourhoods of some of their points."""
