"""Cross-validation over tokens, as the thesis does it, and the search for C."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from srlbook.cache import cached
from srlbook.selection.binary import strongest_columns
from srlbook.selection.folds import Rows, run_folds
from srlbook.svm.dual import solve

#: Binary selection: the C of the fit that ranks the columns, and how many to keep.
Select = tuple[float, int] | None


def _predict_fold(
    X: Any, y: Rows, costs: Sequence[float], select: Select, training: Rows, held_out: Rows
) -> Rows:
    if select:
        X = X[:, strongest_columns(solve(X, y, select[0], rows=training).weights(), select[1])]
    unseen, start, predictions = X[held_out], None, []
    for C in costs:
        solution = solve(X, y, C, rows=training, start=start)
        predictions.append(solution.scores(unseen).argmax(axis=1))
        start = solution.multipliers
    return np.array(predictions)


@cached
def predict_folds(
    X: Any, y: NDArray[Any], folds: Rows, costs: Sequence[float], select: Select = None
) -> NDArray[Any]:
    """The class that each example gets when its fold is held out, a row for each C.

    Each fit starts from the one before, so ``costs`` should ascend. ``select = (C, count)`` first
    runs binary selection inside each fold.
    """
    classes, codes = np.unique(y, return_inverse=True)
    predicted = np.zeros((len(costs), len(y)), np.intp)
    for rows, found in run_folds(partial(_predict_fold, X, codes, costs, select), folds):
        predicted[:, rows] = found
    return classes[predicted]
