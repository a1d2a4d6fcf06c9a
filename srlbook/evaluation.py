"""A labeller's predictions for sentences that it was not trained on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from srlbook.cache import cached
from srlbook.corpus.records import Argument, Proposition, sentence_groups
from srlbook.corpus.splits import grouped_folds
from srlbook.errors import InputError
from srlbook.labeler import RoleLabeler, recipe_inputs
from srlbook.selection.folds import run_folds

#: Variants of one trained model: for each name, the fields of the model that it changes.
Variants = Mapping[str, Mapping[str, Any]]


@cached
def _label_fold(
    propositions: Sequence[Proposition],
    usable: NDArray[np.bool_],
    parameters: dict[str, Any],
    variants: Variants,
    inputs: Any,
    training: NDArray[np.intp],
    held_out: NDArray[np.intp],
) -> list[tuple[tuple[Argument, ...], ...]]:
    """For each held-out row each variant's arguments. ``inputs`` is there for the cache to see."""
    labeler = RoleLabeler(**parameters).fit(propositions[row] for row in training if usable[row])
    model: Any = labeler.model_
    found = []
    for changes in variants.values():
        labeler.model_ = replace(model, **changes)
        found.append([p.arguments for p in labeler.predict(propositions[row] for row in held_out)])
    return list(zip(*found, strict=True))


def cross_validate_variants(
    labeler: RoleLabeler,
    propositions: Iterable[Proposition],
    folds: int | ArrayLike,
    variants: Variants,
    share: float = 1.0,
) -> dict[str, list[Proposition]]:
    """`cross_validate` for several variants of a model, which is trained once for each fold."""
    propositions = list(propositions)
    groups = np.array(sentence_groups(propositions), int)
    if isinstance(folds, Integral):
        if folds < 2:
            raise InputError(f"cross-validation needs at least 2 folds, not {folds}")
        folds = grouped_folds(groups, int(folds))
    folds = np.asarray(folds)
    if folds.shape != groups.shape or not (folds >= 0).any():
        raise InputError(f"folds must number each of the {len(groups):,} propositions, from 0")
    if not 0 < share <= 1:
        raise InputError(f"share must be above 0 and at most 1, not {share}")
    ranks = np.random.default_rng(labeler.random_state).permutation(groups.max() + 1)[groups]
    usable = ranks < share * (groups.max() + 1)
    parameters = dict(sorted(labeler.get_params(deep=False).items()))
    work = partial(_label_fold, propositions, usable, parameters, variants, recipe_inputs(labeler))
    found: dict[int, Any] = {}
    for rows, arguments in run_folds(work, folds):
        found.update(zip(rows.tolist(), arguments, strict=True))
    return {
        name: [propositions[row].with_arguments(found[row][place]) for row in sorted(found)]
        for place, name in enumerate(variants)
    }


def cross_validate(
    labeler: RoleLabeler,
    propositions: Iterable[Proposition],
    folds: int | ArrayLike = 10,
    share: float = 1.0,
) -> list[Proposition]:
    """The propositions, in order, each labelled by a copy of the labeller trained on other folds.

    ``folds`` is their number, and then all propositions of a sentence share one. Or it numbers each
    proposition's fold; one numbered -1 is always trained on, and is left out of the result.
    ``share`` is the fraction of the training sentences to use, for a learning curve: a smaller
    share is part of every larger one. Each fold's result is kept in the cache, unless the labeller
    has code of your own in it.
    """
    return cross_validate_variants(labeler, propositions, folds, {"": {}}, share)[""]


def hold_out(
    labeler: RoleLabeler, training: Iterable[Proposition], unseen: Iterable[Proposition]
) -> list[Proposition]:
    """The unseen propositions, labelled by a copy of the labeller trained on the others."""
    return RoleLabeler(**labeler.get_params(deep=False)).fit(training).predict(unseen)
