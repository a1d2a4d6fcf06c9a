"""Dual coordinate descent for the thesis's objective, many classes at a time.

For each class against the rest, with ``y`` = ±1, it minimises

    ½‖w‖² + C Σᵢ max(0, 1 − yᵢ w·xᵢ)²

by the method of Hsieh et al. (2008), as liblinear's ``-s 1`` does, with three changes.

- `LANES` classes share each pass over a row. Classes are grouped by frequency, and each group sets
  aside the examples that are easy for all of it.
- Frequent columns make steps small. So ``w`` is not kept equal to ``Σ αᵢyᵢxᵢ`` there: it goes only
  a share of the way to that from an anchor, which follows after each sweep. That is a
  proximal-point method with a diagonal metric, and has the same optimum.
- It stops on the duality gap, summed during a sweep over all examples.
"""

import warnings
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from srlbook.errors import InputError
from srlbook.svm import kernel
from srlbook.svm.lanes import LANES, aligned_zeros
from srlbook.svm.primal import newton

#: An example is set aside until the next full sweep when it clears every margin by this much.
_EASY = 0.05
#: A column is damped when the costs of its examples add up to more than this.
_STIFF = 8
#: A matrix with more entries than this is read faster in the order of its rows.
_LARGE = 100_000

Floats = NDArray[np.float32]
Rows = NDArray[np.intp]
#: For each group of classes: the examples with a multiplier above zero, and their multipliers.
Multipliers = list[tuple[Rows, Floats]]


class Solution(NamedTuple):
    """A fit: the weights of each group of classes, and the place of each class among the lanes.

    ``visits`` counts the steps on examples. Where the sweeps ran out, `newton` did the rest.
    """

    groups: list[Floats]
    places: Rows
    multipliers: Multipliers
    visits: int
    converged: bool

    def weights(self) -> Floats:
        """Classes by columns."""
        picks = np.eye(len(self.groups) * LANES, dtype=np.float32)[self.places]
        return picks @ np.hstack(self.groups).T  # Several times as fast as indexing.

    def scores(self, X: Any) -> Floats:
        """Examples by classes, for a CSR matrix with the columns that were fitted."""
        scores = np.empty((len(self.groups), X.shape[0], LANES), np.float32)
        for weights, out in zip(self.groups, scores, strict=True):
            kernel.multiply(*_arrays(X), weights, out)
        return np.hstack(list(scores))[:, self.places]


def _arrays(X: Any) -> tuple[Any, Any, Any]:
    return X.indptr, X.indices, None if (X.data == 1).all() else X.data.astype(np.float32)


def merge_rows(X: Any, y: NDArray[np.integer]) -> tuple[Rows, Rows]:
    """Rows that stand for all, and for each row the place of the one that stands for it.

    Equal examples become one, in an order that does not depend on the order given. A large matrix
    with few of them is left as it is, since heavy rows among light ones take more sweeps.
    """
    hashes = y.astype(np.uint64)
    kernel.hash_rows(*_arrays(X), hashes)
    distinct, places = np.unique(hashes, return_inverse=True)
    if X.nnz > _LARGE and len(distinct) > len(y) / 3:
        return np.arange(len(y)), np.arange(len(y))
    rows = np.empty(len(distinct), np.intp)
    rows[places] = np.arange(len(y))
    return rows, places


def checked_cost(C: float) -> float:
    """``C``, if it is a cost."""
    if isinstance(C, str) or not 0 < C < np.inf:
        raise InputError(f"C must be a number above zero, not {C!r}")
    return float(C)


def fit_dual(
    X: Any, y: NDArray[np.integer], C: float, tol: float | None, seed: int, weights: Any = None
) -> Floats:
    """Weights, classes by features, for a CSR matrix with each entry stored once."""
    rows, places = merge_rows(X, y)
    counts = np.bincount(places, weights)
    solution = solve(X, y, checked_cost(C), rows=rows, counts=counts, tol=tol or 1e-3, seed=seed)
    if not solution.converged:
        from sklearn.exceptions import ConvergenceWarning  # It takes a second to import.

        advice = "the solver stopped short of the optimum; scale X, lower C or raise tol"
        warnings.warn(advice, ConvergenceWarning, stacklevel=3)
    return solution.weights()


def solve(
    X: Any,
    y: NDArray[np.integer],
    C: float,
    *,
    rows: Rows | None = None,
    counts: NDArray[Any] | float = 1.0,
    start: Multipliers | None = None,
    tol: float = 1e-3,
    least_share: float = 0.15,
    max_sweeps: int = 1000,
    seed: int = 0,
) -> Solution:
    """The fit to ``rows`` of a CSR matrix, each taken ``counts`` times, to within about ``tol``.

    ``y`` numbers the classes from 0. ``start`` takes the multipliers of a fit to the same rows and
    classes, whose columns and ``C`` may differ. ``least_share=1`` turns the damping off.
    """
    matrix, rows = _arrays(X), np.arange(len(y)) if rows is None else rows
    costs = np.zeros(len(y), np.float32)
    costs[rows] = C * counts
    rows = rows[costs[rows] > 0]
    everything = np.flatnonzero(costs) if X.nnz > _LARGE else rows
    ridges = 0.5 / np.where(costs > 0, costs, 1)

    stiffness, curvature = np.zeros(X.shape[1]), np.empty(len(y), np.float32)
    kernel.column_sums(*matrix, costs, stiffness)
    least = min(1, least_share * C / costs[rows].mean())
    share = np.sqrt(_STIFF / stiffness.clip(_STIFF)).clip(least).astype(np.float32)
    kernel.row_sums(*matrix, share, curvature)
    damped = np.flatnonzero(share < 1)

    places = np.argsort(np.argsort(-np.bincount(y, costs), kind="stable"))
    firsts, random = range(0, len(places), LANES), np.random.default_rng(seed)
    groups, multipliers, visits, converged, objective = [], [], 0, True, 0.0
    for number, first in enumerate(firsts):
        lanes, used = (places - first).astype(np.int32)[y], min(len(places) - first, LANES)
        w, alpha = aligned_zeros(X.shape[1]), aligned_zeros(len(y))
        slack, order, checked = np.full(len(y), np.inf, np.float32), rows, np.inf
        if start is not None:
            order, alpha[start[number][0]] = start[number]
            slack[order] = 0
            kernel.add_examples(*matrix, lanes, order, w, alpha)
        anchor = w.take(damped, axis=0)
        for sweep in range(max_sweeps):
            full = order is rows
            order = everything if full and sweep else random.permutation(order)
            state = (ridges, share, curvature, w, alpha, slack)
            gap, loss = kernel.sweep(*matrix, lanes, used, order, *state)
            gap += kernel.catch_up(w, anchor, damped, share)
            visits += len(order)
            if full or not sweep:
                own, checked = loss + 0.5 * float(np.vdot(w, w)), gap
            target = tol * (objective + own) / max(len(firsts), 2)
            if full and gap <= target < np.inf:
                w[damped] = anchor
                break
            order = (
                rows
                if gap <= max(target / 2, checked / 100)
                else everything[slack[everything] < _EASY]
            )
        else:
            problem, own = X[rows].astype(float), 0.0
            for lane in range(used):
                signs, guess = np.where(lanes[rows] == lane, 1.0, -1.0), w[:, lane].astype(float)
                w[:, lane], done = newton(problem, signs, costs[rows].astype(float), guess, tol)
                converged &= done
        objective += own
        support = np.flatnonzero(slack <= 0)
        groups.append(w)
        multipliers.append((support, alpha.take(support, axis=0)))
    return Solution(groups, places, multipliers, visits, converged)
