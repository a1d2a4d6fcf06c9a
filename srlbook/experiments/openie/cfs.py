"""Correlation-based feature selection (Hall 1999), for nominal features."""

from collections.abc import Collection
from itertools import combinations
from typing import Any, Self

import numpy as np
from scipy.stats.contingency import crosstab
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from srlbook.experiments.openie.entropy import symmetric_uncertainty

#: The least rise in merit that counts as progress, as in Weka.
_PROGRESS = 1e-5


def _correlation(first: np.ndarray, second: np.ndarray) -> float:
    return symmetric_uncertainty(crosstab(first, second).count)


class CorrelationSelector(SelectorMixin, BaseEstimator):
    """Keeps features that predict the class and do not predict one another.

    Best-first search adds to the features in ``start`` until ``patience`` expansions in a row
    bring no better subset. With ``locally_predictive``, Weka's default, it then adds each feature
    that correlates more with the class than with any feature already chosen.

    After fitting, ``relevance_`` holds each feature's symmetric uncertainty with the class,
    ``redundancy_`` that of each pair, and ``merit_`` the merit of the subset the search found.
    """

    def __init__(
        self, patience: int = 5, locally_predictive: bool = True, start: tuple[int, ...] = ()
    ) -> None:
        self.patience = patience
        self.locally_predictive = locally_predictive
        self.start = start

    def fit(self, X: Any, y: Any) -> Self:
        """Choose among the columns of ``X``, each distinct value of which is a category."""
        X, y = validate_data(self, X, y)
        self.relevance_ = np.array([_correlation(column, y) for column in X.T])
        self.redundancy_ = np.eye(X.shape[1])
        for i, j in combinations(range(X.shape[1]), 2):
            # Weka takes a constant feature to be wholly redundant, so that it is never chosen.
            constant = np.ptp(X[:, i]) == 0 or np.ptp(X[:, j]) == 0
            value = 1.0 if constant else _correlation(X[:, i], X[:, j])
            self.redundancy_[i, j] = self.redundancy_[j, i] = value
        chosen = self._search()
        self.merit_ = self.merit(chosen)
        if self.locally_predictive:
            for feature in np.argsort(-self.relevance_, kind="stable"):
                if (self.redundancy_[feature, chosen] <= self.relevance_[feature]).all():
                    chosen.append(feature)
        self.support_ = np.isin(np.arange(X.shape[1]), chosen)
        return self

    def merit(self, subset: Collection[int]) -> float:
        """Equation 4 of the paper, with its means multiplied out into sums."""
        if not (columns := list(subset)):
            return 0.0
        spread = np.sqrt(self.redundancy_[np.ix_(columns, columns)].sum())
        return float(self.relevance_[columns].sum() / spread)

    def _search(self) -> list[int]:
        best = frozenset(self.start)
        merits = {best: self.merit(best)}
        queue, stale = [best], 0
        while queue and stale < self.patience:
            parent, stale = queue.pop(0), stale + 1
            for feature in sorted(set(range(len(self.relevance_))) - parent):
                child = parent | {feature}
                if child not in merits:
                    merits[child] = self.merit(child)
                queue.append(child)
                if merits[child] > merits[best] + _PROGRESS:
                    best, stale = child, 0
            queue = sorted(queue, key=lambda subset: -merits[subset])[: self.patience]
        return sorted(best)

    def _get_support_mask(self) -> np.ndarray:
        check_is_fitted(self)
        return self.support_
