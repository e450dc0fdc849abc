"""The points that a graph of nearest neighbours was made from."""

from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Floats, Ints


class Cloud(NamedTuple):
    """The points from which a graph of nearest neighbours was made."""

    coordinates: Floats
    """A row for each distinct point."""
    rows: Ints
    """For each node, its row. Copies share one."""

    def of(self, nodes: Ints) -> "Cloud":
        used, rows = np.unique(self.rows[nodes], return_inverse=True)
        return Cloud(self.coordinates[used], rows)
