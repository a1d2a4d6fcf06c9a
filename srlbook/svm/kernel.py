"""The solver's inner loops. A matrix is CSR's three arrays, with ``data`` None for all ones."""

from typing import Any

import numpy as np

from srlbook.svm.compiler import compiled
from srlbook.svm.lanes import LANES, add_to_rows, prefetch, shortfalls


@compiled
def sweep(
    indptr: Any, indices: Any, data: Any, lanes: Any, used: int, order: Any,
    ridges: Any, share: Any, curvature: Any, w: Any, alpha: Any, slack: Any,
) -> tuple[float, float]:  # fmt: skip
    """One step on each example of ``order``; returns their part of the duality gap and the loss.

    ``slack`` is 0 for an example with a multiplier, and otherwise how far it clears every margin.
    """
    zero, one = np.float32(0), np.float32(1)
    short, step = np.empty(LANES, np.float32), np.empty(LANES, np.float32)
    gap = loss = 0.0
    for position, i in enumerate(order):
        if position + 8 < len(order):
            later, soon = order[position + 8], order[position + 4]
            prefetch(indptr, later)
            prefetch(slack, later)
            if slack[soon] <= 0:
                prefetch(alpha, soon * LANES)
            for entry in range(indptr[soon], indptr[soon + 1] + 15, 16):
                prefetch(indices, entry)
        own = lanes[i]
        worst = shortfalls(w, indices, data, indptr[i], indptr[i + 1], own, used, short)
        if worst < 0 < slack[i]:
            slack[i] = -worst
            continue
        ridge = ridges[i]
        rate, own_gap, own_loss, held = one / (curvature[i] + ridge), zero, zero, zero
        for k in range(LANES):
            old, hinge = alpha[i, k], max(zero, short[k])
            new = max(zero, old + (short[k] - ridge * old) * rate)
            own_gap += (hinge - ridge * old) ** 2 + (ridge + ridge) * old * (hinge - short[k])
            own_loss += hinge * hinge
            alpha[i, k], step[k] = new, new - old if k == own else old - new
            held += new
        gap, loss = gap + 0.5 * own_gap / ridge, loss + 0.5 * own_loss / ridge
        slack[i] = zero if held else -worst
        add_to_rows(w, indices, data, indptr[i], indptr[i + 1], step, share)
    return gap, loss


@compiled
def catch_up(w: Any, anchor: Any, damped: Any, share: Any) -> float:
    """Move the anchor of each damped column to its weights, and the weights on by as much.

    Returns half the squared distance by which they lagged behind ``Σ αᵢyᵢxᵢ``.
    """
    lag = np.zeros(LANES, np.float32)
    for place, column in enumerate(damped):
        rest, inverse = np.float32(1) - share[column], np.float32(1) / share[column]
        for k in range(LANES):
            push = rest * (w[column, k] - anchor[place, k])
            anchor[place, k] = w[column, k]
            w[column, k] += push
            lag[k] += (push * inverse) ** 2
    return 0.5 * float(lag.sum())


@compiled
def add_examples(
    indptr: Any, indices: Any, data: Any, lanes: Any, rows: Any, w: Any, alpha: Any
) -> None:
    """Add ``Σ αᵢyᵢxᵢ`` over ``rows`` to ``w``."""
    step, whole = np.empty(LANES, np.float32), np.ones(len(w), np.float32)
    for i in rows:
        for k in range(LANES):
            step[k] = alpha[i, k] if k == lanes[i] else -alpha[i, k]
        add_to_rows(w, indices, data, indptr[i], indptr[i + 1], step, whole)


@compiled
def multiply(indptr: Any, indices: Any, data: Any, w: Any, out: Any) -> None:
    """``out[:] = X @ w``"""
    for i in range(len(out)):
        shortfalls(w, indices, data, indptr[i], indptr[i + 1], -1, LANES, out[i])
    out -= 1


@compiled
def column_sums(indptr: Any, indices: Any, data: Any, weights: Any, out: Any) -> None:
    """``out += weights @ X**2``"""
    for i, weight in enumerate(weights):
        for entry in range(np.uint64(indptr[i]), np.uint64(indptr[i + 1])):
            out[np.uint32(indices[entry])] += weight if data is None else weight * data[entry] ** 2


@compiled
def row_sums(indptr: Any, indices: Any, data: Any, weights: Any, out: Any) -> None:
    """``out[:] = X**2 @ weights``"""
    for i in range(len(out)):
        total = np.float32(0)
        for entry in range(np.uint64(indptr[i]), np.uint64(indptr[i + 1])):
            weight = weights[np.uint32(indices[entry])]
            total += weight if data is None else weight * data[entry] ** 2
        out[i] = total


@compiled
def hash_rows(indptr: Any, indices: Any, data: Any, out: Any) -> None:
    """Add to ``out`` 64 bits for each row, which depend on all its columns and values."""
    for i in range(len(out)):
        total = np.uint64(0)
        for entry in range(np.uint64(indptr[i]), np.uint64(indptr[i + 1])):
            bits = np.uint64(indices[entry] + 1)
            if data is not None:
                bits |= np.uint64(np.float32(data[entry]).view(np.uint32)) << np.uint64(32)
            for factor in (0x7FB5D329728EA185, 0x61C8864680B583EB):
                bits = (bits ^ bits >> np.uint64(31)) * np.uint64(factor)
            total += bits ^ bits >> np.uint64(33)
        out[i] += total
