"""The support vector machine as a scikit-learn classifier."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import _check_sample_weight, check_is_fitted, validate_data

from srlbook.errors import InputError
from srlbook.svm.dual import checked_cost, fit_dual
from srlbook.svm.reference import fit_liblinear


class LinearSVM(ClassifierMixin, BaseEstimator):
    """A linear support vector machine, one class against the rest.

    For each class it minimises ``½‖w‖² + C Σ max(0, 1 − y w·x)²``. As in the thesis there is no
    intercept.

    :param C: The cost of an error, against the width of the margin.
    :param solver: ``"dual"``, this package's own, or ``"liblinear"``, the reference.
    :param liblinear_type: liblinear's ``-s``, from 0 to 7. Types 1 and 2 have the objective above.
    :param tol: For ``"dual"``, the duality gap at which to stop, as a fraction of the objective
        (0.001 if None). For ``"liblinear"``, its ``-e``.
    :param random_state: The seed of the order in which examples are visited.

    After `fit`, ``classes_`` holds the sorted classes and ``coef_`` one row of weights for each.
    """

    coef_: NDArray[np.floating]

    def __init__(
        self,
        C: float = 1.0,
        solver: str = "dual",
        liblinear_type: int = 1,
        tol: float | None = None,
        random_state: int | None = 0,
    ) -> None:
        self.C = C
        self.solver = solver
        self.liblinear_type = liblinear_type
        self.tol = tol
        self.random_state = random_state

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Learn the weights. An example of weight 2 counts as two, and needs ``"dual"``."""
        self._check_settings()
        X, y = validate_data(self, X, y, accept_sparse="csr")
        if np.asarray(y).dtype.kind != "U":  # Strings are classes; the check would sort them all.
            check_classification_targets(y)
        self.classes_ = np.unique(y)
        codes = np.searchsorted(self.classes_, y)
        weights = _check_sample_weight(sample_weight, X, dtype=float, ensure_non_negative=True)
        if len(self.classes_) < 2:
            raise InputError("the examples are all of one class, so there is nothing to separate")
        X, C = _canonical(X), checked_cost(self.C)
        seed = check_random_state(self.random_state).randint(2**31 - 1)
        if self.solver == "liblinear":
            if (weights != 1).any():
                raise InputError("sample_weight needs solver='dual'")
            self.coef_ = fit_liblinear(X, codes, self.liblinear_type, C, self.tol, seed)
        else:
            self.coef_ = fit_dual(X, codes, C, self.tol, seed, weights)
        return self

    def decision_function(self, X: Any) -> NDArray[np.floating]:
        """Each class's score; with two classes one number, above zero for the second."""
        scores = self._scores(X)
        return (scores[:, 1] - scores[:, 0]) / 2 if len(self.classes_) == 2 else scores

    def predict(self, X: Any) -> NDArray[Any]:
        """The class with the highest score."""
        best = self._scores(X).argmax(axis=1)
        return self.classes_[best]

    def _scores(self, X: Any) -> NDArray[np.floating]:
        check_is_fitted(self)
        return validate_data(self, X, accept_sparse="csr", reset=False) @ self.coef_.T

    def _check_settings(self) -> None:
        if self.tol is not None and not self.tol > 0:
            raise InputError(f"tol must be above zero, not {self.tol}")
        if self.solver not in ("dual", "liblinear"):
            raise InputError(f"solver must be 'dual' or 'liblinear', not {self.solver!r}")
        if self.liblinear_type not in range(8):
            raise InputError(f"liblinear_type must be from 0 to 7, not {self.liblinear_type}")
        if self.liblinear_type != 1 and self.solver != "liblinear":
            raise InputError("liblinear_type needs solver='liblinear'")


def _canonical(X: Any) -> csr_matrix:
    """The matrix by rows, with each entry stored once."""
    X = csr_matrix(X, dtype=np.float32 if X.dtype == np.float16 else None)
    X.check_format()  # The compiled loops trust the indices.
    if not (X.has_canonical_format and X.data.all()):
        X = X.astype(float)
        X.sum_duplicates()
        X.eliminate_zeros()
    return X


def objective(X: Any, y: ArrayLike, model: LinearSVM) -> float:
    """What `LinearSVM` minimises, summed over classes, for a fitted model."""
    weights = model.coef_.astype(float)
    signs = np.where(np.asarray(y)[:, None] == model.classes_, 1, -1)
    hinge = np.maximum(0, 1 - signs * (X @ weights.T))
    return float(0.5 * (weights**2).sum() + model.C * (hinge**2).sum())
