"""The thesis's system: one SVM over all tokens, with categorical and then binary selection."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from srlbook.corpus.records import Argument, Proposition
from srlbook.errors import InputError
from srlbook.features.binary import NO_ROLE, Examples, Vocabulary, encode
from srlbook.selection.binary import column_budget, strongest_columns

#: The settings of the four systems in Tables 17 and 18.
SELECTIONS: dict[str, dict[str, Any]] = {
    "all": {"features": "all", "reduction": 0},
    "binary": {"features": "all"},
    "categorical": {"reduction": 0},
    "composed": {},
}


@dataclass(frozen=True)
class Model:
    """A weight for each column of the vocabulary and each class."""

    vocabulary: Vocabulary
    classes: list[str]
    weights: NDArray[np.float32]

    def predict(self, propositions: Sequence[Proposition]) -> list[Proposition]:
        """The propositions with each token's best class as its role."""
        scores = encode(propositions, vocabulary=self.vocabulary).X @ self.weights
        roles = map(self.classes.__getitem__, scores.argmax(axis=1).tolist())
        return [
            each.with_arguments(
                Argument(role, token)
                for token, role in zip(range(len(each.sentence)), roles, strict=False)
                if role != NO_ROLE
            )
            for each in propositions
        ]

    def state(self) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
        return {"values": self.vocabulary.values, "classes": self.classes}, {
            "weights": self.weights
        }

    @classmethod
    def from_state(cls, header: dict[str, Any], arrays: dict[str, NDArray[Any]]) -> Self:
        return cls(Vocabulary(header["values"]), header["classes"], arrays["weights"])


def fit(propositions: Sequence[Proposition], *, random_state: int = 0, **settings: Any) -> Model:
    """The model that `train` learns from every token of the propositions."""
    return train(encode(propositions), random_state=random_state, **settings)


def train(
    examples: Examples,
    *,
    features: str | Sequence[str] = "table15",
    reduction: float = 0.96,
    C: float = 0.0625,
    C_selected: float = 0.125,
    solver: str = "dual",
    random_state: int = 0,
) -> Model:
    """Section 5.4, whose settings are the defaults.

    Fit ``features`` (``"table15"``, ``"all"`` or names) with ``C``. Then, unless ``reduction`` is
    0, keep the strongest columns and fit again with ``C_selected``. As in the thesis, the reduction
    is a fraction of the columns of all features.
    """
    from srlbook.svm.estimator import LinearSVM  # Labelling needs neither scikit-learn nor numba.

    vocabulary = examples.vocabulary
    budget = column_budget(len(vocabulary), reduction)
    columns = vocabulary.columns(feature_names(features, vocabulary))
    svm = LinearSVM(C, solver, random_state=random_state).fit(examples.X[:, columns], examples.y)
    if reduction:
        columns = columns[strongest_columns(svm.coef_, budget)]
        svm.set_params(C=C_selected).fit(examples.X[:, columns], examples.y)
    weights = np.ascontiguousarray(svm.coef_.T, np.float32)
    return Model(vocabulary.keep(columns), svm.classes_.tolist(), weights)


def feature_names(features: str | Sequence[str], vocabulary: Vocabulary) -> list[str]:
    """The names that a ``features`` setting stands for."""
    from srlbook.experiments.published import published

    if features == "all":
        return list(vocabulary.values)
    if features == "table15":
        return [n for n in published("castilho-neto-2016/table15").index if n in vocabulary.values]
    names = [features] if isinstance(features, str) else list(features)
    if unknown := [name for name in names if name not in vocabulary.values]:
        raise InputError(f"the thesis has no feature named {unknown[0]!r}")
    return names
