"""The comparison of solvers (Table 13), a fold at a time."""

import time
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone

from srlbook.cache import cached
from srlbook.selection.folds import Rows


class Trial(NamedTuple):
    """Whether each held-out example is classified right, and the CPU seconds of the fit."""

    right: NDArray[np.bool_]
    seconds: float


@cached
def trial(model: Any, X: Any, y: NDArray[Any], training: Rows, held_out: Rows) -> Trial:
    """A copy of the model, fitted to some rows and tried on others."""
    clone(model).fit(np.eye(2), [0, 1])  # Loading the solver's code is not timed.
    model, data = clone(model), (X[training], y[training])
    began = time.process_time()
    model.fit(*data)
    seconds = time.process_time() - began
    return Trial(model.predict(X[held_out]) == y[held_out], seconds)
