"""Predictions of a recipe for sentences that it was not trained on, kept in the cache."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray

from srlbook.cache import cached, code_digest
from srlbook.corpus.records import Argument, Proposition, sentence_groups
from srlbook.labeler import RoleLabeler

#: Variants of one trained model: for each name, the fields of the model that it changes.
Variants = Mapping[str, Mapping[str, Any]]


def _digest(propositions: Sequence[Proposition]) -> str:
    content = [
        [getattr(each.sentence, column.name) for column in fields(each.sentence)]
        + [each.predicate, each.lemma, each.arguments]
        for each in propositions
    ]
    return hashlib.sha256(repr(content).encode()).hexdigest()


@cached(ignore=["propositions"])
def _label(
    propositions: Sequence[Proposition],
    identity: tuple[str, str],
    training: NDArray[np.intp],
    held_out: NDArray[np.intp],
    parameters: dict[str, Any],
    variants: Variants,
) -> dict[str, list[tuple[Argument, ...]]]:
    """Each variant's arguments for the held-out rows. ``identity`` stands for data and recipe."""
    model: Any = RoleLabeler(**parameters).fit(propositions[row] for row in training).model_
    unseen = [propositions[row] for row in held_out]
    return {
        name: [each.arguments for each in replace(model, **changes).predict(unseen)]
        for name, changes in variants.items()
    }


def cross_validate_variants(
    labeler: RoleLabeler,
    propositions: Sequence[Proposition],
    folds: NDArray[np.intp],
    variants: Variants,
    share: float = 1.0,
) -> dict[str, list[Proposition]]:
    """`cross_validate` for several variants of a model, which is trained once for each fold."""
    identity = (_digest(propositions), code_digest(f"srlbook.recipes.{labeler.recipe}"))
    parameters = {"recipe": labeler.recipe, "random_state": labeler.random_state}
    groups = np.array(sentence_groups(propositions))
    ranks = np.random.default_rng(labeler.random_state).permutation(groups.max() + 1)[groups]
    usable = ranks < share * (groups.max() + 1)
    numbers = np.unique(folds[folds >= 0])
    held_out = [np.flatnonzero(folds == fold) for fold in numbers]
    results = Parallel()(
        delayed(_label)(
            propositions,
            identity,
            np.flatnonzero(usable & (folds != fold)),
            rows,
            parameters | labeler.settings,
            variants,
        )
        for fold, rows in zip(numbers, held_out, strict=True)
    )
    rows = np.concatenate(held_out).tolist()
    predictions = {}
    for name in variants:
        found = dict(zip(rows, (each for result in results for each in result[name]), strict=True))
        predictions[name] = [propositions[row].with_arguments(found[row]) for row in sorted(rows)]
    return predictions


def cross_validate(
    labeler: RoleLabeler,
    propositions: Sequence[Proposition],
    folds: NDArray[np.intp],
    share: float = 1.0,
) -> list[Proposition]:
    """The propositions, in order, each labelled by a copy of the labeller trained on other folds.

    ``folds`` numbers each proposition's fold; one numbered -1 is always trained on, and is left out
    of the result. ``share`` is the fraction of the training sentences to use, for a learning curve:
    a smaller share is part of every larger one.
    """
    return cross_validate_variants(labeler, propositions, folds, {"": {}}, share)[""]


def hold_out(
    labeler: RoleLabeler, training: Sequence[Proposition], unseen: Sequence[Proposition]
) -> list[Proposition]:
    """The unseen propositions as labelled after training on the others."""
    folds = np.repeat([-1, 0], [len(training), len(unseen)])
    return cross_validate(labeler, [*training, *unseen], folds)
