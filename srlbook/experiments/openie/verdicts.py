"""A classifier's verdicts on held-out triples, scored as Weka scores them."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from typing import Literal

import numpy as np
from scipy.stats import rankdata

from srlbook.openie.triples import Triple
from srlbook.scoring import Comparison, bootstrap_interval, paired_test, sum_by_group
from srlbook.scoring.counts import f1, precision, recall
from srlbook.scoring.resampling import Statistic

Measure = Literal["precision", "recall", "f", "auc"]
_RESAMPLES = 2_000
#: Resampling takes AUC from histograms of this many ranks, which moves it by less than 0.001.
_BINS = 128


def sentence_numbers(triples: Sequence[Triple]) -> np.ndarray:
    """For each triple, a number that it shares with the others of its sentence."""
    return np.unique([triple.sentence for triple in triples], return_inverse=True)[1]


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

    @classmethod
    def pooled(cls, several: Iterable["Verdicts"]) -> "Verdicts":
        """Several classifiers' verdicts as one, for an F that stands for them all."""
        return cls(*map(np.concatenate, zip(*map(astuple, several), strict=True)))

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
        rows = self._rows(measure), other._rows(measure)
        return paired_test(*rows, _STATISTICS[measure], resamples=_RESAMPLES)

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
