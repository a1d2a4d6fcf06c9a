"""What the ``linear`` recipe learns, and how it labels with NumPy alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from srlbook.corpus.records import Proposition
from srlbook.errors import InputError
from srlbook.recipes.calibration import Floats, calibrated
from srlbook.recipes.candidates import Candidates
from srlbook.recipes.decoding import decode
from srlbook.recipes.linear.attributes import ATTRIBUTES, Classes, find_candidates
from srlbook.recipes.linear.templates import KeyIndex, feature_keys

#: Weights are kept as whole multiples of this, which makes sums exact and the model small.
STEP = 1 / 256
#: Candidates whose weights are gathered at a time.
_BLOCK = 512


class Contribution(NamedTuple):
    """One feature of a candidate, and what it adds to the SVM's margin for each role."""

    template: str
    values: list[str]
    weights: dict[str, float]


@dataclass(frozen=True, eq=False)
class Model:
    """Templates and word lists, a weight for each feature and role, and their calibration."""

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

    def margins(self, candidates: Candidates) -> Floats:
        """The SVM's margin of each role for each candidate."""
        features = self.features(candidates)
        margins = np.empty((len(candidates.rows), len(self.roles)))
        for start in range(0, len(margins), _BLOCK):
            block = self.weights.take(features[:, start : start + _BLOCK], axis=0)
            margins[start : start + _BLOCK] = block.sum(axis=0, dtype=np.int16)
        return margins * STEP

    def probabilities(self, candidates: Candidates) -> Floats:
        """The probability of each role for each candidate."""
        return calibrated(self.margins(candidates), candidates.starts, self.calibration)

    def predict(self, propositions: Sequence[Proposition]) -> list[Proposition]:
        """The same propositions with predicted arguments, each with its probability."""
        candidates = find_candidates(propositions, self.classes)
        probabilities = self.probabilities(candidates)
        return decode(propositions, candidates, probabilities, self.roles, self.assignment)

    def explain(self, proposition: Proposition) -> dict[int, list[Contribution]]:
        """For each candidate token its features, whose weights sum to the SVM's margins."""
        candidates = find_candidates([proposition], self.classes)
        weights = (self.weights[self.features(candidates).T] * STEP).tolist()
        return {
            token: [
                Contribution(
                    name,
                    [row[part] for part in name.split("+")],
                    dict(zip(self.roles, each, strict=True)),
                )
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
