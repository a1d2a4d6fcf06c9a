"""Folds, and the one loop that runs something on each."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray

from srlbook.corpus.splits import grouped_folds
from srlbook.features.binary import Examples

Rows = NDArray[np.intp]
T = TypeVar("T")


def token_folds(
    examples: Examples, n_folds: int = 10, grouped: bool = False, seed: int = 0
) -> Rows:
    """A fold for each example: drawn token by token, as in the thesis, or sentence by sentence."""
    return grouped_folds(examples.groups if grouped else np.arange(len(examples.y)), n_folds, seed)


def run_folds(work: Callable[[Rows, Rows], T], folds: Rows) -> list[tuple[Rows, T]]:
    """For each fold, its rows and the result of ``work(other rows, its rows)``.

    A row whose fold is -1 is never held out. The folds are shared among joblib's current workers.
    """
    held_out = [folds == fold for fold in np.unique(folds[folds >= 0])]
    pairs = [(np.flatnonzero(~mask), np.flatnonzero(mask)) for mask in held_out]
    results = Parallel()(delayed(work)(*pair) for pair in pairs)
    return [(rows, result) for (_, rows), result in zip(pairs, results, strict=True)]
