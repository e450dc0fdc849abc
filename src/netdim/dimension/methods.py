"""The estimators of dimension. Each function takes a `Graph`, its settings and a NumPy generator, and returns a
`DimensionResult`.
"""

from netdim.base.errors import require
from netdim.base.methods import Method, Methods
from netdim.dimension.bands.settings import BandSettings

DEFAULT_METHOD = "auto"
VERDICT_METHODS = ("auto", "learned", "fit")
"""Those that check their answer, and so can lead a survey or a report."""
METHODS = Methods(
    auto=Method(
        "Reads the dimension as it learned to from simulations, checks it on hidden pairs, and gives a verdict.",
        "netdim.dimension.learned.estimate:witnessed_dimension",
    ),
    learned=Method(
        "The default's quick reading alone, without hidden pairs or the fit. It suits surveys of thousands.",
        "netdim.dimension.learned.estimate:learned_dimension",
    ),
    fit=Method(
        "Calibrates on GIRGs with the same degrees. It is exact where they fit, and misleads where they do not.",
        "netdim.dimension.fit.verdict:fit_dimension",
    ),
    prediction=Method(
        "Finds the fewest dimensions whose map predicts hidden pairs as well as any. It needs no simulations.",
        "netdim.dimension.prediction.estimate:prediction_dimension",
    ),
    bands=Method(
        "The test of Friedrich et al., on clustering among nodes of nearly equal weight.",
        "netdim.dimension.bands.estimate:band_test",
        BandSettings,
    ),
    growth=Method(
        "Measures how balls grow, which suits maps and meshes.",
        "netdim.dimension.growth.estimate:growth_dimension",
    ),
    cycles=Method(
        "The vote of Almagro et al. on the densities of chordless cycles.",
        "netdim.dimension.cycles.vote:cycle_dimension",
    ),
)


def check_verdict_method(method: str) -> None:
    require(
        method in VERDICT_METHODS, f"the method must be one of {', '.join(VERDICT_METHODS)}, not {method!r}"
    )
