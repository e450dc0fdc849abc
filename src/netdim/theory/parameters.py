"""The ranges in which the model's parameters mean something."""

import math
from numbers import Integral
from typing import Any

from netdim.base.errors import require


def check_dimension(dimension: int) -> None:
    require(
        isinstance(dimension, Integral) and dimension >= 1,
        f"the dimension must be 1, 2, 3, …, not {dimension}",
    )


def check_norm(norm: float, finite: bool = False) -> None:
    require(norm >= 1, f"the norm must be at least 1, or inf, not {norm}: below 1 it gives no distance")
    require(not finite or norm < math.inf, "this needs a finite norm")


def check_beta(beta: float) -> None:
    require(beta > 2, f"beta must be above 2, not {beta}: at 2 or below, the mean weight is infinite")


def check_temperature(temperature: float) -> None:
    require(
        0 <= temperature < 1,
        f"the temperature must be from 0 to below 1, not {temperature}: from 1 on, long edges outnumber short ones",
    )


def stored_fields(part: Any) -> dict[str, Any]:
    """The fields of a model, fit for JSON: infinity is the text "inf"."""
    return {name: "inf" if value == math.inf else value for name, value in vars(part).items()}
