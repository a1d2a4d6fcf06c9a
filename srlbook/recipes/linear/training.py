"""Training the ``linear`` recipe. The libraries that only this needs load when it starts."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from srlbook.corpus.records import Proposition, sentence_groups
from srlbook.errors import InputError
from srlbook.recipes.calibration import Floats, fit_calibration
from srlbook.recipes.candidates import gold_roles, role_numbers
from srlbook.recipes.linear.attributes import find_candidates, word_classes
from srlbook.recipes.linear.model import STEP, Model
from srlbook.recipes.linear.templates import choose_templates, feature_keys

#: A role that fewer than this share of the candidates have is not learned.
_RAREST = 1 / 3_000
_INNER_FOLDS = 3
#: The word list that goes with a group of templates.
_LISTS = {"verb classes": "verbs", "word classes": "words"}


def fit(
    propositions: Sequence[Proposition],
    *,
    random_state: int = 0,
    C: float = 0.05,
    max_features: int = 200_000,
    extra: str | Sequence[str] = (),
    without: str | Sequence[str] = (),
    assignment: bool = True,
) -> Model:
    """A trained model that keeps the ``max_features`` features with the largest weights.

    ``C`` is the SVM's cost. ``extra`` adds templates, such as ``"verb+determiner"``. ``without``
    takes groups of them away: ``"basic"``, ``"content word"``, ``"voice"``, ``"verb"``, ``"shared
    arguments"``, and ``"verb classes"`` or ``"word classes"``, each with its word list. Without
    ``assignment`` each candidate is decided alone, so that a core role may repeat.
    """
    from srlbook.selection.folds import run_folds

    if max_features < 1:
        raise InputError("max_features must be at least 1")
    extra, without = ([each] if isinstance(each, str) else each for each in (extra, without))
    templates = choose_templates(extra, without)
    classes = word_classes()
    for group in _LISTS.keys() & without:
        classes[_LISTS[group]].clear()
    candidates = find_candidates(propositions, classes)
    found = gold_roles(propositions, candidates)
    counts = Counter(filter(None, found))
    roles = ["", *sorted(role for role in counts if counts[role] >= _RAREST * len(found))]
    if len(roles) == 1:
        raise InputError("no argument depends on its predicate in the tree; check the heads")
    y = role_numbers(found, roles)
    sentences = np.repeat(sentence_groups(propositions), np.diff(candidates.starts))
    keys, X = _matrix(feature_keys(candidates.rows, templates).T)

    def margins_of(training: NDArray[np.intp], unseen: NDArray[np.intp]) -> Floats:
        return X[unseen] @ _svm(X[training], y[training], len(roles), C, random_state)

    weights = _svm(X, y, len(roles), C, random_state)
    held_out = X @ weights  # With too few sentences to hold any out, this has to do.
    if len(set(sentences)) >= 5 * _INNER_FOLDS:
        for rows, margins in run_folds(margins_of, sentences % _INNER_FOLDS):
            held_out[rows] = margins
    calibration = fit_calibration(held_out, y)

    steps = np.round(weights / STEP).astype(np.int16)
    strength = np.abs(steps).sum(axis=1)
    strongest = np.argsort(-strength, kind="stable")[: int(max_features)]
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
    from srlbook.svm.dual import fit_dual

    unit = X.shape[0] / max(X.nnz, 1)
    weights = np.full((X.shape[1], n_roles), -unit)
    present, codes = np.unique(y, return_inverse=True)
    if len(present) == 1:
        weights[:, present] = unit
    else:
        # As `LinearSVM` would, without the second that scikit-learn takes to import.
        seed = np.random.RandomState(random_state).randint(2**31 - 1)
        weights[:, present] = fit_dual(X, codes, C, None, seed).T
    return weights
