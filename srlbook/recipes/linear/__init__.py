"""The ``linear`` recipe: one SVM over few candidates and many conjunctions, then a second pass.

Labelling needs NumPy alone. What only training needs is imported when training starts.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from srlbook.corpus.records import Proposition, sentence_groups
from srlbook.errors import InputError
from srlbook.recipes.calibration import Floats, calibrated, fit_calibration
from srlbook.recipes.decoding import decode
from srlbook.recipes.linear.attributes import ATTRIBUTES, Candidates, Classes, describe
from srlbook.recipes.linear.classes import word_classes
from srlbook.recipes.linear.templates import (
    KeyIndex,
    feature_keys,
    feature_values,
    templates_without,
)

#: Weights are kept as whole multiples of this, which makes sums exact and the model small.
_STEP = 1 / 256
#: A role that fewer than this share of the candidates have is not learned.
_RAREST = 1 / 3_000
_INNER_FOLDS = 3
#: Candidates whose weights are gathered at a time.
_BLOCK = 512


class Evidence(NamedTuple):
    """One feature of a candidate, and what it adds to the SVM's margin for each role."""

    template: str
    values: list[str]
    weights: dict[str, float]


@dataclass(frozen=True, eq=False)
class Model:
    """Templates and word lists, a weight for each feature and role, and the second pass."""

    #: The first role is the empty one, of a candidate that is no argument.
    roles: list[str]
    templates: list[str]
    classes: Classes
    assignment: bool
    keys: NDArray[np.uint64]
    #: A row for each key, and a last one of zeros for unknown features.
    weights: NDArray[np.int16]
    calibration: Floats

    @cached_property
    def _index(self) -> KeyIndex:
        return KeyIndex(self.keys)

    def features(self, candidates: Candidates) -> NDArray[np.intp]:
        """The row of ``weights`` for each template and candidate."""
        return self._index.find(feature_keys(candidates.rows, self.templates))

    def probabilities(self, candidates: Candidates) -> Floats:
        """The probability of each role for each candidate."""
        features = self.features(candidates)
        margins = np.empty((len(candidates.rows), len(self.roles)))
        for start in range(0, len(margins), _BLOCK):
            block = self.weights.take(features[:, start : start + _BLOCK], axis=0)
            margins[start : start + _BLOCK] = block.sum(axis=0, dtype=np.int16)
        return calibrated(margins * _STEP, candidates.starts, self.calibration)

    def predict(self, propositions: Sequence[Proposition]) -> list[Proposition]:
        """The same propositions with predicted arguments, each with its probability."""
        candidates = describe(propositions, self.classes)
        probabilities = self.probabilities(candidates)
        return decode(propositions, candidates, probabilities, self.roles, self.assignment)

    def explain(self, proposition: Proposition) -> dict[int, list[Evidence]]:
        """For each candidate token its features, whose weights sum to the SVM's margins."""
        candidates = describe([proposition], self.classes)
        weights = (self.weights[self.features(candidates).T] * _STEP).tolist()
        return {
            token: [
                Evidence(name, feature_values(row, name), dict(zip(self.roles, each, strict=True)))
                for name, each in zip(self.templates, of_token, strict=True)
            ]
            for token, row, of_token in zip(
                candidates.tokens, candidates.rows, weights, strict=True
            )
        }

    def state(self) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
        """All of the model, as JSON and arrays."""
        return (
            {name: getattr(self, name) for name in ("roles", "templates", "classes", "assignment")},
            {name: getattr(self, name) for name in ("keys", "weights", "calibration")},
        )

    @classmethod
    def from_state(cls, header: dict[str, Any], arrays: dict[str, NDArray[Any]]) -> Self:
        """The model whose `state` this is."""
        roles, templates = header["roles"], header["templates"]
        keys, weights, calibration = arrays["keys"], arrays["weights"], arrays["calibration"]
        if unknown := {name for each in templates for name in each.split("+")} - set(ATTRIBUTES):
            raise InputError(f"the model needs the attribute {min(unknown)!r}; upgrade srlbook")
        n_roles = len(roles)
        if (weights.shape, calibration.shape) != ((len(keys) + 1, n_roles), (4 * n_roles, n_roles)):
            raise InputError("damaged model: its weights do not match its features and roles")
        classes, assignment = header["classes"], header["assignment"]
        return cls(roles, templates, classes, assignment, keys, weights, calibration)


def gold_roles(propositions: Sequence[Proposition], candidates: Candidates) -> list[str]:
    """Each candidate's role; empty for one that has none."""
    roles = []
    for each, start, end in zip(
        propositions, candidates.starts, candidates.starts[1:], strict=False
    ):
        given = {argument.token: argument.role for argument in each.arguments}
        roles += [given.get(token, "") for token in candidates.tokens[start:end]]
    return roles


def role_numbers(found: Sequence[str], roles: Sequence[str]) -> NDArray[np.intp]:
    """The place of each role among ``roles``; 0, as for no role, where it has none."""
    numbers = {role: number for number, role in enumerate(roles)}
    return np.array([numbers.get(role, 0) for role in found], np.intp)


def fit(
    propositions: Sequence[Proposition],
    *,
    random_state: int = 0,
    C: float = 0.05,
    max_features: int = 200_000,
    without: Sequence[str] = (),
    second_pass: bool = True,
    assignment: bool = True,
) -> Model:
    """A trained model that keeps the ``max_features`` features with the largest weights.

    ``C`` is the SVM's cost. The other settings take ideas away, for ablation: ``without`` names
    groups of `srlbook.recipes.linear.templates.TEMPLATES`; without ``second_pass`` a candidate's
    probabilities do not depend on the others; without ``assignment`` a core role may repeat.
    """
    if max_features < 1:
        raise InputError("max_features must be at least 1")
    templates, classes = templates_without(without), word_classes()
    candidates = describe(propositions, classes)
    found = gold_roles(propositions, candidates)
    counts = Counter(filter(None, found))
    roles = ["", *sorted(role for role in counts if counts[role] >= _RAREST * len(found))]
    if len(roles) == 1:
        raise InputError("no argument depends on its predicate in the tree; check the heads")
    y = role_numbers(found, roles)
    sentences = np.repeat(sentence_groups(propositions), np.diff(candidates.starts))
    keys, X = _matrix(feature_keys(candidates.rows, templates).T)

    weights = _svm(X, y, len(roles), C, random_state)
    held_out = X @ weights  # With too few sentences to hold any out, this has to do.
    if len(set(sentences)) >= 5 * _INNER_FOLDS:
        for held in (sentences % _INNER_FOLDS == fold for fold in range(_INNER_FOLDS)):
            held_out[held] = X[held] @ _svm(X[~held], y[~held], len(roles), C, random_state)
    calibration = fit_calibration(held_out, candidates.starts, y, second_pass)

    steps = np.round(weights / _STEP).astype(np.int16)
    strength = np.abs(steps).sum(axis=1)
    strongest = np.argsort(-strength, kind="stable")[:max_features]
    used = np.sort(strongest[strength[strongest] > 0])
    steps = np.vstack([steps[used], np.zeros(len(roles), np.int16)])
    return Model(roles, templates, classes, assignment, keys[used], steps, calibration)


def _matrix(keys: NDArray[np.uint64]) -> tuple[NDArray[np.uint64], Any]:
    """The distinct keys in order, and the 0/1 matrix of which candidate has which."""
    from scipy.sparse import csr_matrix

    known, columns = np.unique(keys, return_inverse=True)
    starts = np.arange(0, keys.size + 1, keys.shape[1])
    return known, csr_matrix((np.ones(keys.size), np.sort(columns).ravel(), starts))


def _svm(X: Any, y: NDArray[np.intp], n_roles: int, C: float, random_state: int) -> Floats:
    """Weights, features by roles. A role that ``y`` lacks gets a margin of about -1."""
    from srlbook.svm.estimator import LinearSVM

    unit = X.shape[0] / max(X.nnz, 1)
    weights = np.full((X.shape[1], n_roles), -unit)
    if len(present := np.unique(y)) == 1:
        weights[:, present] = unit
    else:
        weights[:, present] = LinearSVM(C=C, random_state=random_state).fit(X, y).coef_.T
    return weights
