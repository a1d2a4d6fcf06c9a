"""Information in nominal variables, which both the selection and the tree are built on."""

import numpy as np


def entropy(counts: np.ndarray) -> float:
    """The entropy in bits of the distribution with these counts, of any shape."""
    shares = counts[counts > 0] / counts.sum()
    return float(-(shares * np.log2(shares)).sum())


def information_gain(table: np.ndarray) -> float:
    """The bits that the rows of a contingency table tell about its columns, and the reverse."""
    return entropy(table.sum(axis=1)) + entropy(table.sum(axis=0)) - entropy(table)


def symmetric_uncertainty(table: np.ndarray) -> float:
    """Information gain scaled to run from 0, for independent variables, to 1, for equivalents."""
    total = entropy(table.sum(axis=1)) + entropy(table.sum(axis=0))
    return max(0.0, 2 * information_gain(table) / total) if total > 0 else 0.0
