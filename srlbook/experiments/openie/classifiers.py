"""The experiments of Souza and Claro: four classifiers, by feature subset and by size of data."""

import warnings
from collections.abc import Sequence

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from scipy.special import expit
from sklearn.base import BaseEstimator
from sklearn.dummy import DummyClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import StratifiedKFold
from sklearn.naive_bayes import CategoricalNB
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC

from srlbook.cache import cached
from srlbook.experiments.openie.c45 import C45
from srlbook.experiments.openie.cfs import CorrelationSelector
from srlbook.experiments.openie.entropy import symmetric_uncertainty
from srlbook.experiments.openie.paper_features import QUESTIONS
from srlbook.experiments.openie.verdicts import Verdicts, held_out_verdicts
from srlbook.scoring import bootstrap_interval, sum_by_group

CLASSIFIERS = ("C4.5", "SVM", "Perceptron", "Naive Bayes")
MAJORITY = "Majority"
#: A merit below this prints as 0.000 in Weka.
_NO_MERIT = 0.0005


def fit_classifier(name: str, X: np.ndarray, y: np.ndarray, seed: int = 0) -> BaseEstimator:
    """One of `CLASSIFIERS`, or `MAJORITY`, fitted with what it can of Weka's default settings."""
    classifier = {
        "C4.5": C45(),
        "SVM": SVC(gamma="auto"),
        # Weka's layer, but not its training: 500 passes of one row at a time are too slow here.
        "Perceptron": MLPClassifier(
            ((X.shape[1] + 2) // 2,), "logistic", solver="lbfgs", max_iter=100, random_state=seed
        ),
        # Weka smooths the class prior too.
        "Naive Bayes": CategoricalNB(
            min_categories=2, class_prior=(np.bincount(y) + 1) / (len(y) + 2)
        ),
        MAJORITY: DummyClassifier(strategy="most_frequent"),
    }[name]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # Like Weka's, it stops on a count.
        return classifier.fit(X, y)


def weka_folds(y: np.ndarray, n_folds: int = 10, seed: int = 0) -> np.ndarray:
    """Weka's folds: alike in their share of each class, and blind to sentences."""
    folds = np.empty(len(y), dtype=int)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")
        splitter = StratifiedKFold(
            min(n_folds, np.bincount(y).max()), shuffle=True, random_state=seed
        )
        for fold, (_, held_out) in enumerate(splitter.split(y, y)):
            folds[held_out] = fold
    return folds


@cached
def validate_classifier(
    name: str, X: np.ndarray, y: np.ndarray, groups: np.ndarray, folds: np.ndarray, seed: int = 0
) -> Verdicts:
    """A classifier's verdict on each triple, given by a model that was trained without its fold."""

    def rate(training: np.ndarray, held_out: np.ndarray) -> np.ndarray:
        if np.ptp(y[training]) == 0:
            return np.full(len(held_out), y[training[0]])
        model = fit_classifier(name, X[training], y[training], seed)
        if name == "SVM":
            return expit(model.decision_function(X[held_out]))
        return model.predict_proba(X[held_out])[:, 1]

    return held_out_verdicts(rate, y, groups, folds)


def feature_merits(X: np.ndarray, y: np.ndarray, groups: np.ndarray) -> pd.DataFrame:
    """The merit of each of the paper's features alone, and its 95% interval over sentences."""

    def merit(cells: np.ndarray) -> np.ndarray:
        return np.array([symmetric_uncertainty(table) for table in cells.reshape(-1, 2, 2)])

    counts = [sum_by_group(np.eye(4)[2 * column + y], groups) for column in X.T]
    return pd.DataFrame(
        [
            (*merit(rows.sum(axis=0)), *bootstrap_interval(rows, merit, resamples=500))
            for rows in counts
        ],
        index=list(QUESTIONS),
        columns=["merit", "low", "high"],
    )


def feature_subsets(X: np.ndarray, y: np.ndarray) -> dict[str, list[int]]:
    """The columns of CF1 to CF4, chosen on all the data as in Table 5.

    CF1 is every feature of some merit. The others are what the search makes of the best, second
    and third feature as its start, which comes first in each list.
    """
    merits = CorrelationSelector().fit(X, y).relevance_
    ranked = np.argsort(-merits, kind="stable").tolist()
    subsets = {"CF1": np.flatnonzero(merits >= min(_NO_MERIT, merits.max())).tolist()}
    for number, start in enumerate(ranked[:3], 2):
        found = CorrelationSelector(start=(start,)).fit(X, y).get_support(indices=True).tolist()
        subsets[f"CF{number}"] = [start, *(column for column in found if column != start)]
    return subsets


def learning_curves(
    X: np.ndarray,
    y: np.ndarray,
    groups: np.ndarray,
    sizes: Sequence[int],
    *,
    draws: int = 3,
    n_folds: int = 10,
    seed: int = 0,
) -> pd.DataFrame:
    """Precision, recall and F by draw, size and classifier, each by the paper's cross-validation.

    A draw shuffles the sentences and takes their first triples, so its sizes are nested.
    """
    keys, runs = [], []
    generator = np.random.default_rng(seed)
    for draw in range(draws):
        order = np.argsort(generator.permutation(groups.max() + 1)[groups], kind="stable")
        for size in sizes:
            data = X[order[:size]], y[order[:size]], groups[order[:size]]
            folds = weka_folds(data[1], n_folds, seed)
            for name in (*CLASSIFIERS, MAJORITY):
                keys.append((draw, size, name))
                runs.append(delayed(validate_classifier)(name, *data, folds, seed))
    return pd.DataFrame(
        [[run.value(each) for each in ("precision", "recall", "f")] for run in Parallel()(runs)],
        index=pd.MultiIndex.from_tuples(keys, names=["draw", "size", "classifier"]),
        columns=["precision", "recall", "f"],
    )
