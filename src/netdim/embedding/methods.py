"""The embedding methods. Each function takes a `GraphWithLid`, the number of dimensions, its settings and a NumPy
generator, and returns what it has `Learnt`.

With no method named, the first that has all the given settings is used.
"""

from netdim.base.methods import Method, Methods
from netdim.embedding.geometric.settings import GeometricSettings
from netdim.embedding.smooth.settings import SmoothSettings
from netdim.embedding.walks.settings import ElasticBiasSettings, ElasticSettings, WalkSettings

_FROM_WALKS = "netdim.embedding.walks.skipgram:learn_from_walks"

METHODS = Methods(
    {
        "geometric": Method(
            "Vectors and radii, such that nodes are adjacent when their balls overlap.",
            "netdim.embedding.geometric.fit:fit_geometry",
            GeometricSettings,
        ),
        "node2vec": Method("Skip-gram on biased random walks.", _FROM_WALKS, WalkSettings),
        "lid-rw": Method("More and shorter walks from nodes of high NC-LID.", _FROM_WALKS, ElasticSettings),
        "lid-rwpq": Method("As lid-rw, and p and q follow NC-LID too.", _FROM_WALKS, ElasticBiasSettings),
        "smooth": Method(
            "Averages over neighbours, with any features. The quickest, and made for classifying and clustering.",
            "netdim.embedding.smooth.fit:fit_smooth",
            SmoothSettings,
        ),
    }
)
WALK_METHODS = Methods({name: row for name, row in METHODS.items() if issubclass(row.settings, WalkSettings)})
