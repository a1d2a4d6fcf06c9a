"""C4.5 (Quinlan 1993) for nominal features, with the settings of Weka's J48."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from srlbook.experiments.openie.entropy import entropy, information_gain


@dataclass
class Node:
    """Training rows by class and, unless it is a leaf, a child for each value of a feature."""

    counts: np.ndarray
    feature: int = -1
    children: dict[Any, "Node"] = field(default_factory=dict)

    def leaves(self) -> list["Node"]:
        """The leaves at or under this node."""
        return [leaf for child in self.children.values() for leaf in child.leaves()] or [self]

    @property
    def errors(self) -> int:
        """The rows that this node would get wrong as a leaf."""
        return int(self.counts.sum() - self.counts.max())


def pessimistic_errors(rows: int, errors: int, confidence: float) -> float:
    """The upper confidence limit on the errors of a leaf that gets ``errors`` of ``rows`` wrong."""
    if errors == 0:
        return rows * (1 - confidence ** (1 / rows))
    z = NormalDist().inv_cdf(1 - confidence)
    rate = (errors + 0.5) / rows  # Wilson's limit, with a correction for continuity.
    spread = z * (rate * (1 - rate) / rows + z**2 / (4 * rows**2)) ** 0.5
    return rows * (rate + z**2 / (2 * rows) + spread) / (1 + z**2 / rows)


class C45(ClassifierMixin, BaseEstimator):
    """A decision tree grown by gain ratio and pruned by pessimistic error, with subtree raising.

    Each distinct value of a feature is a category. A split needs two branches of ``min_rows``
    rows. A lower ``confidence`` prunes more, and ``None`` not at all. The root is ``tree_``.
    """

    def __init__(self, confidence: float | None = 0.25, min_rows: int = 2) -> None:
        self.confidence = confidence
        self.min_rows = min_rows

    def fit(self, X: Any, y: Any) -> Self:
        """Grow the tree on the rows of ``X`` and prune it."""
        X, y = validate_data(self, X, y)
        check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        Y = np.eye(len(self.classes_), dtype=int)[codes]
        self.tree_ = self._grow(X, Y)
        if self.confidence is not None:
            self.tree_ = self._prune(self.tree_, X, Y, self.confidence)
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        """The class shares where each row ends: at a leaf, or at a value that was never seen."""
        check_is_fitted(self)
        counts = []
        for row in validate_data(self, X, reset=False):
            node = self.tree_
            while row[node.feature] in node.children:
                node = node.children[row[node.feature]]
            counts.append(node.counts)
        return np.array(counts) / np.sum(counts, axis=1, keepdims=True)

    def predict(self, X: Any) -> np.ndarray:
        """The most frequent class where each row ends."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def as_text(self, names: Sequence[str]) -> str:
        """The tree as J48 prints it: each leaf has its class, its rows and its errors."""

        def verdict(leaf: Node) -> str:
            errors = f"/{leaf.errors:.1f}" if leaf.errors else ""
            return f": {self.classes_[leaf.counts.argmax()]} ({leaf.counts.sum():.1f}{errors})"

        def lines(node: Node, depth: int) -> Iterator[str]:
            for value, child in node.children.items():
                test = f"{'|   ' * depth}{names[node.feature]} = {value}"
                yield test if child.children else test + verdict(child)
                yield from lines(child, depth + 1)

        return "\n".join(lines(self.tree_, 0)) or verdict(self.tree_)

    def _grow(self, X: np.ndarray, Y: np.ndarray) -> Node:
        leaf = Node(Y.sum(axis=0))
        if not leaf.errors or (feature := self._best_feature(X, Y)) is None:
            return leaf
        children = {value: self._grow(X[rows], Y[rows]) for value, rows in _branches(X, feature)}
        node = Node(leaf.counts, feature, children)
        return node if sum(each.errors for each in node.leaves()) < leaf.errors else leaf

    def _best_feature(self, X: np.ndarray, Y: np.ndarray) -> int | None:
        """The feature of highest gain ratio among those with at least the average gain."""
        gains, ratios = {}, {}
        for feature in range(X.shape[1]):
            table = np.array([rows @ Y for _, rows in _branches(X, feature)])
            if (table.sum(axis=1) >= self.min_rows).sum() >= 2:
                gains[feature] = information_gain(table)
                ratios[feature] = round(gains[feature] / entropy(table.sum(axis=1)), 9)
        floor = sum(gains.values()) / max(1, len(gains)) - 1e-3
        eligible = [each for each, gain in gains.items() if gain >= floor and ratios[each] > 0]
        return max(eligible, key=ratios.__getitem__, default=None)

    def _prune(self, node: Node, X: np.ndarray, Y: np.ndarray, confidence: float) -> Node:
        """The best of the subtree, its largest branch in its place, and a leaf, from below."""
        if not node.children:
            return node

        def estimate(tree: Node) -> float:
            sizes = ((int(leaf.counts.sum()), leaf.errors) for leaf in tree.leaves())
            return sum(pessimistic_errors(rows, errors, confidence) for rows, errors in sizes)

        for value, rows in _branches(X, node.feature):
            node.children[value] = self._prune(node.children[value], X[rows], Y[rows], confidence)
        largest = max(node.children.values(), key=lambda child: child.counts.sum())
        leaf, raised = Node(node.counts), _refill(largest, X, Y)
        # C4.5 gives the simpler tree a tenth of an error's grace.
        if estimate(leaf) <= min(estimate(node), estimate(raised)) + 0.1:
            return leaf
        if estimate(raised) <= estimate(node) + 0.1:
            return self._prune(raised, X, Y, confidence)
        return node


def _branches(X: np.ndarray, feature: int) -> list[tuple[Any, np.ndarray]]:
    return [(value, X[:, feature] == value) for value in np.unique(X[:, feature]).tolist()]


def _refill(node: Node, X: np.ndarray, Y: np.ndarray) -> Node:
    """A copy of the subtree with other rows sent down it."""
    branches = _branches(X, node.feature) if node.children else []
    children = {
        value: _refill(node.children.get(value, Node(node.counts)), X[rows], Y[rows])
        for value, rows in branches
    }
    return Node(Y.sum(axis=0), node.feature, children)
