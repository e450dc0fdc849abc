import numpy as np

from netdim.kernels.fast_math import exp2, log2
from netdim.kernels.jit import kernel


@kernel
def both(values, logs, powers):
    for index in range(len(values)):
        logs[index] = log2(values[index])
        powers[index] = exp2(logs[index])


def test_logarithms_and_powers_have_four_digits():
    values = np.append(np.geomspace(1e-25, 1e25, 5001), 2.0 ** np.arange(-9, 9)).astype(np.float32)
    logs, powers = np.empty((2, len(values)), np.float32)
    both(values, logs, powers)
    np.testing.assert_allclose(logs, np.log2(values), atol=2e-4)
    np.testing.assert_allclose(powers, 2.0**logs, rtol=2e-4)
