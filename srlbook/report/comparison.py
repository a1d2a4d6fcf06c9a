"""Our figures beside published ones, as tables and plots."""

from collections.abc import Iterable
from typing import NamedTuple

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import NDArray

from srlbook.report.style import OURS, PUBLISHED
from srlbook.scoring import Comparison, Score, bootstrap_interval, paired_test, sum_by_group

_RESAMPLES = 2_000


class Accuracy(NamedTuple):
    """The percentage of tokens that are classified right, and its 95% interval over sentences."""

    value: float
    interval: tuple[float, float]


def _by_sentence(right: NDArray[np.bool_], groups: NDArray[np.intp]) -> NDArray[np.int64]:
    return sum_by_group(np.column_stack([right, np.ones_like(right)]), groups)


def _percent(totals: NDArray[np.floating]) -> NDArray[np.floating]:
    return 100 * totals[..., 0] / totals[..., 1]


def accuracy(right: NDArray[np.bool_], groups: NDArray[np.intp]) -> Accuracy:
    """From whether each token is right, and the number of its sentence."""
    bounds = bootstrap_interval(_by_sentence(right, groups), _percent, resamples=_RESAMPLES)
    return Accuracy(100 * float(right.mean()), bounds)


def accuracy_gain(
    first: NDArray[np.bool_], second: NDArray[np.bool_], groups: NDArray[np.intp]
) -> Comparison:
    """The first accuracy less the second, by the paired test."""
    counts = (_by_sentence(right, groups) for right in (first, second))
    return paired_test(next(counts), next(counts), _percent, resamples=_RESAMPLES)


def beside(ours: Iterable[Score | Accuracy], published: pd.Series) -> pd.DataFrame:
    """F1 or accuracy with its interval, the row's published figure, and the difference."""
    rows = [(each.f1, each.interval) if isinstance(each, Score) else each for each in ours]
    frame = pd.DataFrame(rows, published.index, ["Ours", "95% interval"])
    return frame.assign(Published=published, Difference=frame["Ours"] - published)


#: The formats of `beside`'s columns.
BESIDE = {"95% interval": ".2f", "Difference": "+.2f"}


def plot_beside(frame: pd.DataFrame, label: str, axes: Axes | None = None) -> None:
    """A row of the plot for each row of `beside`: ours with its interval, and the published."""
    axes = axes or plt.subplots(figsize=(6.4, 1.1 + 0.4 * len(frame)))[1]
    rows = np.arange(len(frame))
    low, high = np.transpose(frame["95% interval"].tolist())
    axes.hlines(rows, low, high, color=OURS)
    axes.plot(frame["Ours"], rows, "o", color=OURS, label="Ours, with 95% interval")
    axes.plot(frame["Published"], rows + 0.18, "D", color=PUBLISHED, label="Published")
    axes.set(xlabel=label, ylabel=frame.index.name or "", ylim=(len(frame) - 0.5, -0.5))
    axes.set_yticks(rows, [str(name) for name in frame.index])
    axes.grid(axis="y", visible=False)
    axes.label_outer()
    if not axes.figure.legends:
        axes.figure.legend(loc="outside upper center", ncols=2)
