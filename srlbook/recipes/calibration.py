"""Probabilities from an SVM's margins: a softmax, as sharp as held-out margins say it should be."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]

#: The scale of margins that the fit keeps when there is little data, and how firmly.
_SHARPNESS, _PENALTY = 3.0, 30.0
#: How many candidates on either side count as rivals.
_REACH = 6


def softmax(scores: Floats) -> Floats:
    """Each row's scores as probabilities."""
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def fit_calibration(margins: Floats, labels: NDArray[np.intp]) -> Floats:
    """The weights for `calibrated`. The margins must come from SVMs that never saw their rows."""
    from scipy.optimize import minimize_scalar

    def loss(sharpness: float) -> float:
        right = softmax(sharpness * margins)[np.arange(len(labels)), labels]
        return -np.log(right + 1e-30).sum() + _PENALTY / 2 * (sharpness - _SHARPNESS) ** 2

    n_roles = margins.shape[1]
    return minimize_scalar(loss, bounds=(0.1, 30)).x * np.eye(4 * n_roles, n_roles)


def calibrated(margins: Floats, starts: Sequence[int], weights: Floats) -> Floats:
    """The probability of each role for each candidate. ``starts`` divides them by proposition.

    The first quarter of ``weights`` scales the margins. The rest is zero, except in models saved by
    release 0.1.0, where it reads a first guess at this candidate and at its rivals on either side.
    """
    if not weights[margins.shape[1] :].any():
        return softmax(margins @ weights[: margins.shape[1]])
    own = softmax(_SHARPNESS * margins)
    before, after = np.zeros_like(own), np.zeros_like(own)
    owners = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    for gap in range(1, _REACH + 1):
        left = np.flatnonzero(owners[gap:] == owners[:-gap])
        before[left + gap] = np.maximum(before[left + gap], own[left])
        after[left] = np.maximum(after[left], own[left + gap])
    return softmax(np.hstack([margins, own, before, after]) @ weights)
