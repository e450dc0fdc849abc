"""The default estimator: statistics of the graph, calibrated on GIRGs with its own degrees."""
