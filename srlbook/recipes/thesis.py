"""The thesis's system: one SVM over all tokens, with categorical and then binary selection."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from srlbook.corpus.records import Proposition
from srlbook.errors import InputError
from srlbook.features.binary import Vocabulary, encode, with_roles
from srlbook.features.choice import Choice, choose, own_features
from srlbook.features.thesis import Feature
from srlbook.selection.binary import column_budget, strongest_columns
from srlbook.storage import needs_pickle


@dataclass(frozen=True)
class Model:
    """The columns kept, and a classifier or else the SVM's weights, columns by classes."""

    vocabulary: Vocabulary
    classes: list[str]
    weights: NDArray[np.float32] | None
    classifier: Any = None
    #: The features that are not the thesis's, by name.
    own: Mapping[str, Feature] = field(default_factory=dict)

    def predict(self, propositions: Sequence[Proposition]) -> list[Proposition]:
        """The propositions with each token's best class as its role."""
        features = [self.own.get(name, name) for name in self.vocabulary.values]
        X = encode(propositions, features, self.vocabulary).X
        if self.classifier is not None:
            return with_roles(propositions, self.classifier.predict(X))
        return with_roles(propositions, np.take(self.classes, (X @ self.weights).argmax(axis=1)))

    def state(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The SVM's model, as JSON and arrays."""
        if self.own or self.classifier is not None:
            raise needs_pickle(min(self.own, default=type(self.classifier).__name__))
        header = {"values": self.vocabulary.values, "classes": self.classes}
        return header, {"weights": self.weights}

    @classmethod
    def from_state(cls, header: dict[str, Any], arrays: dict[str, NDArray[Any]]) -> Self:
        """The model whose `state` this is."""
        vocabulary, classes = Vocabulary(header["values"]), header["classes"]
        if arrays["weights"].shape != (len(vocabulary), len(classes)):
            raise InputError("damaged model: its weights do not match its columns and roles")
        return cls(vocabulary, classes, arrays["weights"])


def fit(
    propositions: Sequence[Proposition],
    *,
    random_state: int = 0,
    features: Choice = "table15",
    without: str | Sequence[str] = (),
    C: float = 0.0625,
    columns: int | None = 11_960,
    reduction: float | None = None,
    C_selected: float = 0.125,
    solver: str = "dual",
    classifier: Any = None,
) -> Model:
    """Section 5.4, whose settings are the defaults.

    Fit an SVM with cost ``C`` to the ``features`` (see `srlbook.encode`), less the features and
    groups named in ``without``. Keep its strongest ``columns``, and fit again with ``C_selected``.
    With ``columns=None`` the first SVM is the model. ``reduction`` sets the columns as a fraction
    to drop from those of all the thesis's features; 0 is ``columns=None``.

    A scikit-learn ``classifier`` that takes sparse input stands in for the last SVM.
    """
    # Labelling needs neither scikit-learn nor numba.
    from sklearn.base import clone

    from srlbook.svm.estimator import LinearSVM

    if columns is not None and columns < 0:
        raise InputError(f"columns must be a count or None, not {columns}")
    if reduction is not None:
        columns = column_budget(len(encode(propositions).vocabulary), reduction) if reduction else 0
    chosen = choose(features, all(each.sentence.brackets for each in propositions), without)
    examples = encode(propositions, chosen)
    X, y, vocabulary = examples.X, examples.y, examples.vocabulary
    svm = LinearSVM(C, solver, random_state=random_state)
    if columns:
        kept = strongest_columns(svm.fit(X, y).coef_, int(columns))
        X, vocabulary = X[:, kept], vocabulary.keep(kept)
        svm.set_params(C=C_selected)
    own = own_features(chosen)
    if classifier is None:
        weights = np.ascontiguousarray(svm.fit(X, y).coef_.T, np.float32)
        return Model(vocabulary, svm.classes_.tolist(), weights, own=own)
    classifier = clone(classifier)
    unseeded = [key for key, value in classifier.get_params().items() if value is None]
    classifier.set_params(**{key: random_state for key in unseeded if key.endswith("random_state")})
    return Model(vocabulary, np.unique(y).tolist(), None, classifier.fit(X, y), own)
