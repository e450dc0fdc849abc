"""The fewest dimensions that predict hidden pairs about as well as any number does."""
