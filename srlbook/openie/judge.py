"""The judge: a forest and a logistic regression kept as arrays, which rate triples with NumPy."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Self

import numpy as np

from srlbook.errors import InputError
from srlbook.files import PathName
from srlbook.openie.evidence import Evidence
from srlbook.storage import load_model, save_model

SHIPPED_JUDGE = Path(__file__).parents[1] / "models" / "judge.srl"
_KIND = "judge of triples"
_ARRAYS = ("roots", "features", "thresholds", "children", "values", "weights")


def as_matrix(facts: Sequence[Evidence], columns: dict[str, int]) -> np.ndarray:
    """A row for each triple's evidence. Facts that have no column are left out."""
    X = np.zeros((len(facts), len(columns) + 1), np.float32)
    for row, found in zip(X, facts, strict=True):
        row[[columns.get(name, -1) for name in found]] = list(found.values())
    return X[:, :-1]


@dataclass(frozen=True, eq=False)
class Judge:
    """The mean of two estimates from the facts in ``names``: a regression's and a forest's.

    ``weights`` has one for each fact and then the intercept. The trees have at most ``depth``
    levels, and their nodes are numbered as one. A triple goes from node ``n`` to ``children[2 * n +
    1]`` if its fact ``features[n]`` is above ``thresholds[n]``, and else to ``children[2 * n]``. A
    leaf is its own child, and ``values`` holds its share of valid triples. ``cutoff`` is the score
    from which a triple counts as valid.
    """

    names: list[str]
    depth: int
    cutoff: float
    roots: np.ndarray
    features: np.ndarray
    thresholds: np.ndarray
    children: np.ndarray
    values: np.ndarray
    weights: np.ndarray

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {name: column for column, name in enumerate(self.names)}

    @cached_property
    def groups(self) -> set[str]:
        """The groups of evidence that it weighs."""
        return {name.partition(":")[0] for name in self.names}

    def scores(self, facts: Sequence[Evidence]) -> np.ndarray:
        """For each triple's evidence, the estimated chance that it would be judged valid."""
        X = as_matrix(facts, self._columns)
        cells = X.ravel()
        rows = np.repeat(np.arange(len(facts)) * len(self.names), len(self.roots))
        nodes = np.tile(self.roots, len(facts))
        for _ in range(self.depth):
            above = cells.take(rows + self.features.take(nodes)) > self.thresholds.take(nodes)
            nodes = self.children.take(nodes + nodes + above)
        forest = self.values[nodes].reshape(-1, len(self.roots)).mean(axis=1, dtype=float)
        return (forest + 1 / (1 + np.exp(-(X @ self.weights[:-1] + self.weights[-1])))) / 2

    def save(self, path: PathName) -> None:
        """Write the judge as arrays and JSON, whole or not at all."""
        header = {"names": self.names, "depth": self.depth, "cutoff": self.cutoff}
        save_model(path, _KIND, header, {name: getattr(self, name) for name in _ARRAYS})

    @classmethod
    def load(cls, path: PathName) -> Self:
        """The judge that `save` wrote."""
        header, arrays = load_model(path, _KIND)
        try:
            judge = cls(**{**header, **arrays})
            judge.scores([{}])
        except (TypeError, IndexError, ValueError) as error:
            raise InputError(f"damaged judge ({error})", path) from None
        return judge


@cache
def shipped_judge() -> Judge:
    """The judge that comes with the package."""
    return Judge.load(SHIPPED_JUDGE)
