"""Our solver against liblinear: in one fit, and in the steps of the greedy search."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from srlbook.experiments.benchmark.meter import cpu_seconds
from srlbook.features.binary import Examples
from srlbook.selection.greedy import Step, Validator
from srlbook.svm.estimator import LinearSVM, objective


def time_fits(X: Any, y: NDArray[Any], C: float) -> dict[str, float]:
    """The CPU seconds and the objective of one fit, for ``dual`` and for ``liblinear``."""
    figures = {}
    for solver in ("dual", "liblinear"):
        model = LinearSVM(C, solver)
        model.fit(np.eye(2), [0, 1])  # Compiling happens once on a machine, and is not timed.
        figures[f"{solver} seconds"] = cpu_seconds(lambda: model.fit(X, y))  # noqa: B023
        figures[f"{solver} objective"] = objective(X, y, model)
    return figures


def time_steps(
    examples: Examples, folds: NDArray[np.intp], C: float, steps: Iterable[Step]
) -> pd.DataFrame:
    """For each step, its number of ``features`` and the CPU seconds of its cross-validation.

    ``dual`` is the step as the search takes it, from the fits to the set before. ``liblinear`` is
    its fit to one fold, times the number of folds.
    """
    validator, training = Validator(examples, folds, C), folds != folds[0]

    def row(step: Step) -> tuple[int, float, float]:
        starts = validator.accuracy(sorted(set(step.features) ^ {step.feature}))[1]
        ours = cpu_seconds(lambda: validator.accuracy(step.features, starts))
        X = examples.X[training][:, examples.vocabulary.columns(step.features)]
        one_fold = cpu_seconds(lambda: LinearSVM(C, "liblinear").fit(X, examples.y[training]))
        return len(step.features), ours, one_fold * len(np.unique(folds))

    return pd.DataFrame(map(row, steps), columns=["features", "dual", "liblinear"])
