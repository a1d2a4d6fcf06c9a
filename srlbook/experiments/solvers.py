"""The comparison of solvers (Table 13), a fold at a time."""

import time
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from numpy.typing import NDArray
from tqdm import tqdm

from srlbook.cache import cached
from srlbook.svm.estimator import LinearSVM


@cached
def _trial(
    X: Any, y: NDArray[Any], held_out: NDArray[np.bool_], settings: dict[str, Any]
) -> tuple[float, float]:
    """The percentage of held-out examples misclassified, and the CPU seconds of the fit."""
    training = X[~held_out]
    began = time.process_time()
    model = LinearSVM(**settings).fit(training, y[~held_out])
    seconds = time.process_time() - began
    return 100 * (1 - model.score(X[held_out], y[held_out])), seconds


def compare_solvers(
    X: Any,
    y: NDArray[Any],
    folds: NDArray[np.intp],
    solvers: Mapping[str, dict[str, Any]],
    n_folds: int | None = None,
    progress: bool = False,
) -> pd.DataFrame:
    """The ``error`` and ``seconds`` of each `LinearSVM` setting, on the first ``n_folds`` folds."""
    runs = [(name, fold) for fold in np.unique(folds)[:n_folds].tolist() for name in solvers]
    trials = Parallel(return_as="generator")(
        delayed(_trial)(X, y, folds == fold, solvers[name]) for name, fold in runs
    )
    index = pd.MultiIndex.from_tuples(runs, names=["solver", "fold"])
    results = list(tqdm(trials, "Solvers", len(runs), disable=not progress))
    return pd.DataFrame(results, index, ["error", "seconds"])
