"""Newton's method on the weights, for problems that the dual solves too slowly."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq
from scipy.sparse import diags
from scipy.sparse.linalg import aslinearoperator, cg

Vector = NDArray[np.float64]


def newton(X: Any, y: Vector, costs: Vector, w: Vector, tol: float) -> tuple[Vector, bool]:
    """The ``w`` that minimises ``½‖w‖² + Σ cᵢ max(0, 1 − yᵢ w·xᵢ)²``, and whether it was reached.

    It starts from ``w``, or from zero if that is better.
    """

    def objective(w: Vector) -> float:
        return float(w @ w / 2 + costs @ np.maximum(0, 1 - y * (X @ w)) ** 2)

    def slope(length: float) -> float:
        return float(
            (w + length * step) @ step - 2 * (costs * gain) @ (short - length * gain).clip(0)
        )

    w = w if objective(w) < costs.sum() else np.zeros_like(w)
    identity = aslinearoperator(diags(np.ones_like(w)))
    for _ in range(500):
        short = 1 - y * (X @ w)
        gradient = w - 2 * (costs * y * short.clip(0)) @ X
        if gradient @ gradient / 2 <= tol * objective(w):  # Which bounds the distance left.
            return w, True
        rows = aslinearoperator(diags(np.sqrt(2 * costs[short > 0])) @ X[short > 0])
        step = cg(identity + rows.T @ rows, -gradient, rtol=0.01, maxiter=200)[0]
        gain = y * (X @ step)
        if not slope(0) < 0:
            break
        w = w + step * (1 if slope(1) <= 0 else brentq(slope, 0, 1))
    return w, False
