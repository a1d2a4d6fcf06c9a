"""Categorical selection by greedy hill climbing (Algorithms 3 to 5)."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np
from tqdm import tqdm

from srlbook.cache import cached
from srlbook.features.binary import Examples
from srlbook.selection.folds import Rows, run_folds
from srlbook.svm.dual import Multipliers, merge_rows, solve

#: By the first row of each fold: a fit without that fold, from which another can start.
Starts = Mapping[int, Multipliers]


class Task(NamedTuple):
    """What a search works on: ``y`` numbers the classes, and ``columns`` are each feature's."""

    X: Any
    y: Rows
    columns: dict[str, Rows]
    folds: Rows
    C: float

    @classmethod
    def of(cls, examples: Examples, folds: Rows, C: float) -> "Task":
        vocabulary = examples.vocabulary
        columns = {name: vocabulary.columns([name]) for name in vocabulary.values}
        return cls(examples.X, np.unique(examples.y, return_inverse=True)[1], columns, folds, C)


class Step(NamedTuple):
    """One cross-validation of the search: of a feature alone, added or removed.

    ``features`` is the set that was tried, and ``accuracy`` its token accuracy in percent.
    """

    round: int
    action: Literal["alone", "add", "remove"]
    feature: str
    features: tuple[str, ...]
    accuracy: float
    accepted: bool


class Search(NamedTuple):
    """The features that a search kept, their accuracy, and every step that it tried."""

    features: tuple[str, ...]
    accuracy: float
    steps: tuple[Step, ...]


def _fit_fold(
    X: Any, y: Rows, places: Rows, C: float, starts: Starts, training: Rows, held_out: Rows
) -> tuple[int, Multipliers]:
    """The held-out examples classified right. ``places`` gives each example's row of ``X``."""
    counts = np.bincount(places[training], minlength=len(y))
    solution = solve(X, y, C, counts=counts, start=starts.get(held_out[0]))
    unseen, copies = np.unique(places[held_out], return_counts=True)
    right = solution.scores(X[unseen]).argmax(axis=1) == y[unseen]
    return int(copies @ right), solution.multipliers


def try_features(task: Task, features: Sequence[str], starts: Starts) -> tuple[float, Starts]:
    """Cross-validated token accuracy in percent, and the fits as starts for a neighbouring set."""
    if not features:
        return 0.0, {}
    X, y = task.X[:, np.sort(np.concatenate([task.columns[name] for name in features]))], task.y
    rows, places = merge_rows(X, y)
    if merged := len(rows) < len(y):  # The multipliers of merged rows suit no other set.
        X, y, starts = X[rows], y[rows], {}
    else:
        places = np.arange(len(y))
    results = run_folds(partial(_fit_fold, X, y, places, task.C, starts), task.folds)
    accuracy = 100 * sum(right for _, (right, _) in results) / len(task.y)
    return accuracy, {} if merged else {int(fold[0]): fit for fold, (_, fit) in results}


@cached(ignore=["progress"])
def _try_alone(task: Task, progress: bool) -> tuple[Step, ...]:
    return tuple(
        Step(0, "alone", name, (name,), try_features(task, [name], {})[0], False)
        for name in tqdm(task.columns, "Ranking", disable=not progress, leave=False)
    )


@cached(ignore=["progress"])
def _climb(
    task: Task,
    ranking: list[str],
    search: Search,
    number: int,
    action: Literal["add", "remove"],
    progress: bool,
) -> Search:
    """Algorithm 4 or 5: add each feature that helps, or remove each that is not missed."""
    kept, best, steps = search.features, search.accuracy, list(search.steps)
    starts = try_features(task, kept, {})[1]
    known = {step.features: step.accuracy for step in steps}
    candidates = [name for name in ranking if (name in kept) == (action == "remove")]
    for feature in tqdm(candidates, f"Round {number}, {action}", disable=not progress, leave=False):
        trial = tuple(name for name in ranking if (name in kept) != (name == feature))
        if trial in known:
            accuracy, fits = known[trial], starts
        elif kept and not len(task.columns[feature]):  # It has no column, and changes nothing.
            accuracy, fits = best, starts
        else:
            accuracy, fits = try_features(task, trial, starts)
        accepted = accuracy > best if action == "add" else accuracy >= best
        steps.append(Step(number, action, feature, trial, accuracy, accepted))
        if accepted:
            kept, best, starts = trial, accuracy, fits
    return Search(kept, best, tuple(steps))


def greedy_search(
    examples: Examples, folds: Rows, C: float = 0.0625, progress: bool = False
) -> Search:
    """Algorithm 3: rank the features alone, then add and remove until a round changes nothing.

    Every finished pass is cached, so that an interrupted search goes on from there.
    """
    task = Task.of(examples, folds, C)
    alone = _try_alone(task, progress)
    ranking = [step.feature for step in sorted(alone, key=lambda step: -step.accuracy)]
    search, number = Search((), 0.0, alone), 0
    while True:
        before, number = search.features, number + 1
        search = _climb(task, ranking, search, number, "add", progress)
        search = _climb(task, ranking, search, number, "remove", progress)
        if search.features == before:
            return search
