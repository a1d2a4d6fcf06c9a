"""A classifier's verdicts on held-out triples, scored as Weka scores them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.stats import rankdata

from srlbook.scoring import Comparison, bootstrap_interval, paired_test, sum_by_group
from srlbook.scoring.counts import f1, precision, recall
from srlbook.scoring.resampling import Statistic
from srlbook.selection.folds import Rows, run_folds

Measure = Literal["precision", "recall", "f", "auc"]
_RESAMPLES = 2_000
#: Resampling takes AUC from histograms of this many ranks, which moves it by less than 0.001.
_BINS = 128


def _weighted(measure: Statistic) -> Statistic:
    """A measure of each class, averaged by class size, from (TN, FP, FN, TP)."""

    def statistic(cells: np.ndarray) -> np.ndarray:
        invalid, valid = cells[..., :2].sum(axis=-1), cells[..., 2:].sum(axis=-1)
        total = invalid * measure(cells[..., [0, 2, 1]]) + valid * measure(cells[..., [3, 1, 2]])
        return total / (invalid + valid) / 100

    return statistic


def _auc(histograms: np.ndarray) -> np.ndarray:
    """The chance that a valid triple outranks an invalid one; a tie counts half."""
    invalid, valid = np.split(histograms, 2, axis=-1)
    wins = (valid * (invalid.cumsum(axis=-1) - invalid / 2)).sum(axis=-1)
    return wins / np.maximum(1, valid.sum(axis=-1) * invalid.sum(axis=-1))


_STATISTICS = {
    "precision": _weighted(precision),
    "recall": _weighted(recall),
    "f": _weighted(f1),
    "auc": _auc,
}


@dataclass(frozen=True)
class Verdicts:
    """For each triple its true class, the predicted one, a score to rank by, and its sentence.

    Precision, recall and F are fractions, each the mean of the two classes weighted by their size.
    """

    y: np.ndarray
    predicted: np.ndarray
    scores: np.ndarray
    groups: np.ndarray

    def __getitem__(self, rows: np.ndarray) -> "Verdicts":
        return Verdicts(self.y[rows], self.predicted[rows], self.scores[rows], self.groups[rows])

    def value(self, measure: Measure) -> float:
        """The measure over all triples."""
        cells, width = self._cells(measure, len(self.y))
        return float(_STATISTICS[measure](np.bincount(cells, minlength=width)))

    def interval(self, measure: Measure) -> tuple[float, float]:
        """The measure's 95% interval when sentences are resampled."""
        return bootstrap_interval(self._rows(measure), _STATISTICS[measure], resamples=_RESAMPLES)

    def minus(self, other: "Verdicts", measure: Measure) -> Comparison:
        """How far this classifier is above another on the same triples."""
        return self.mean_gap([self], [other], measure)

    @staticmethod
    def mean_gap(
        first: Sequence["Verdicts"], second: Sequence["Verdicts"], measure: Measure
    ) -> Comparison:
        """How far the mean of some classifiers is above that of as many others."""

        def mean(totals: np.ndarray) -> np.ndarray:
            return np.mean([*map(_STATISTICS[measure], np.split(totals, len(first), -1))], axis=0)

        rows = [np.hstack([each._rows(measure) for each in side]) for side in (first, second)]
        return paired_test(rows[0], rows[1], mean, resamples=_RESAMPLES)

    def summary(self) -> dict[str, float | tuple[float, float]]:
        """F and AUC with their intervals, as a row of a table."""
        return {
            "F": self.value("f"),
            "F interval": self.interval("f"),
            "AUC": self.value("auc"),
            "AUC interval": self.interval("auc"),
        }

    def _cells(self, measure: Measure, bins: int) -> tuple[np.ndarray, int]:
        """The cell of the confusion matrix or histograms that each triple is in, of how many."""
        if measure != "auc":
            return 2 * self.y + self.predicted, 4
        ranks = rankdata(self.scores, "min").astype(int) - 1
        return bins * self.y + ranks * bins // len(self.y), 2 * bins

    def _rows(self, measure: Measure) -> np.ndarray:
        cells, width = self._cells(measure, _BINS)
        return sum_by_group(np.eye(width, dtype=np.uint8)[cells], self.groups)


def held_out_verdicts(
    rate: Callable[[Rows, Rows], np.ndarray], y: np.ndarray, groups: np.ndarray, folds: Rows
) -> Verdicts:
    """The verdicts of ``rate(training rows, held-out rows)``; a score above 0.5 means valid."""
    scores = np.zeros(len(y))
    for rows, rated in run_folds(rate, folds):
        scores[rows] = rated
    return Verdicts(y, (scores > 0.5).astype(int), scores, groups)
