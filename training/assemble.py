"""From measured simulations to a model."""

from dataclasses import replace

import numpy as np

from netdim.dimension.learned.model import MOST_DIMENSIONS, PROCESSES, Model, typical
from netdim.kernels.blas import one_blas_thread
from netdim.kernels.parallel import run_each
from training import simulate
from training.network import Schedule, fit_network

_AXES, _EXAMPLES, _CALIBRATING = 31, 7000, 6000


def assemble(
    corpus: dict[str, np.ndarray],
    seed: int,
    network_count: int,
    schedule: Schedule,
    fingerprint=simulate.fingerprint,
) -> Model:
    rng, statistics = np.random.default_rng(seed), corpus["statistics"]
    labels = {
        "dimension": np.minimum(corpus["dimension"], MOST_DIMENSIONS),
        "kind": np.array([PROCESSES.index(kind) for kind in corpus["kind"]]),
        "plain": corpus["plain"].astype(np.intp),
    }
    # One row for each graph, so that no graph is compared with another patch of itself.
    rows = rng.permutation(np.unique(corpus["graph"], return_index=True)[1])
    count = min(_EXAMPLES, len(rows) // 4)
    examples, others = rows[:count], rows[count:][:_CALIBRATING]
    centre, spread = (
        statistics.mean(axis=0, dtype=np.float64),
        statistics.std(axis=0, dtype=np.float64) + 1e-3,
    )
    with one_blas_thread():
        sample = (statistics[rows[: 4 * count]] - centre) / spread
        axes = np.linalg.eigh(sample.T @ sample)[1][:, ::-1][:, :_AXES]
        model = Model(
            *(values.astype(np.float32) for values in (centre, spread)),
            networks=[],
            axes=axes.astype(np.float32),
            examples=np.empty(0),
            example_dimensions=labels["dimension"][examples].astype(np.uint8),
            example_readings=np.empty(0),
            usual_distances=np.empty(0),
            fingerprint=fingerprint(),
        )
        model = replace(model, examples=model.placed(statistics[examples]))
        inputs = model.inputs(statistics)
        networks = run_each(
            lambda source: fit_network(inputs, labels, schedule, source), rng.spawn(network_count)
        )
        model = replace(model, networks=networks)
        return replace(
            model,
            example_readings=typical(model.predict(statistics[examples])["dimension"]).astype(np.float16),
            usual_distances=np.quantile(
                model.distances(model.placed(statistics[others])), np.linspace(0, 1, 1001)
            ),
        )
