"""Closed forms and bounds for geometric inhomogeneous random graphs (GIRGs).

Theorem numbers are those of Friedrich, Göbel, Katzmann and Schiller, "Real-World Networks Are
Low-Dimensional: Theoretical and Practical Assessment" (arXiv:2302.06357).
"""

from netdim.theory.balls import ball_volume, cap_volume, sample_ball, triangle_probability
from netdim.theory.bands import (
    MAX_BAND_RATIO,
    accepted_dimensions,
    band_clustering,
    band_dimension,
    band_interval,
)
from netdim.theory.bounds import chi, chi_power, chi_tail_bound, clustering_bound, dimension_bound
from netdim.theory.edges import edge_probability, mean_edge_probability

__all__ = [
    "MAX_BAND_RATIO",
    "accepted_dimensions",
    "ball_volume",
    "band_clustering",
    "band_dimension",
    "band_interval",
    "cap_volume",
    "chi",
    "chi_power",
    "chi_tail_bound",
    "clustering_bound",
    "dimension_bound",
    "edge_probability",
    "mean_edge_probability",
    "sample_ball",
    "triangle_probability",
]
