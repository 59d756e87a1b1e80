"""Gymnasium's description of observations."""

from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._native import View

Observation: TypeAlias = dict[str, NDArray[Any]]


def observation_space(view: View) -> spaces.Dict:
    """The space of all observations in games with the options and seats of this view's."""
    example = view.observe(0)
    parts: dict[str, spaces.Space[Any]] = {
        "board": spaces.Box(0, np.inf, example["board"].shape, np.float32),
        "status": spaces.Box(-np.inf, np.inf, example["status"].shape, np.float32),
    }
    if "neighbours" in example:
        shape = example["neighbours"].shape
        parts["neighbours"] = spaces.Box(-1, shape[0] - 1, shape, np.int16)
    return spaces.Dict(parts)
