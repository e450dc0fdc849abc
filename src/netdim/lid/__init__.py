"""Local intrinsic dimensionality (LID) of nodes."""
