import sys

import numpy as np
import pytest
from scipy.sparse import csr_matrix

from srlbook import InputError, LinearSVM
from srlbook.cluster import workers
from srlbook.experiments.solvers import trial
from srlbook.features.binary import Examples, Vocabulary, encode
from srlbook.features.tokens import Column
from srlbook.selection import greedy
from srlbook.selection.binary import column_budget, strongest_columns
from srlbook.selection.folds import run_folds, token_folds
from srlbook.selection.validation import predict_folds


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SRLBOOK_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def puzzle():
    """The class is the pair (a, b). `hint` gives it away most of the time, so it is added first,
    and is not needed once both are in."""
    random = np.random.default_rng(0)
    a, b, noise = random.integers(2, size=(3, 600))
    y = 2 * a + b
    hint = np.where(random.random(600) < 0.6, y, random.integers(4, size=600))
    named = {"noise": noise, "a": a, "b": b, "hint": hint}
    columns = {name: Column.of_numbers(values) for name, values in named.items()}
    vocabulary = Vocabulary.of(columns)
    return Examples(vocabulary.binarise(columns), y, np.arange(600) // 5, vocabulary)


def test_algorithm_2_ranks_by_the_largest_absolute_weight():
    weights = np.array([[0.5, -0.9, 0.0, 0.6], [0.5, 0.0, 0.7, 0.0]])
    assert strongest_columns(weights, 2).tolist() == [1, 2]
    assert column_budget(299_000, 0.96) == 11_960
    with pytest.raises(InputError, match="fraction"):
        column_budget(10, 96)


def test_the_search_adds_what_helps_and_removes_what_is_no_longer_needed(puzzle):
    search = greedy.greedy_search(puzzle, token_folds(puzzle, 3), C=1)
    assert set(search.features) == {"a", "b"}
    assert search.accuracy == 100
    accepted = [(step.action, step.feature) for step in search.steps if step.accepted]
    assert (accepted[0], accepted[-1]) == (("add", "hint"), ("remove", "hint"))
    assert search.steps[-1].round == 2


def test_the_search_does_not_depend_on_the_workers(sample, tmp_path, monkeypatch):
    examples = encode(sample.development, ["Func", "POS", "DepPathFunc", "RightLemma2"])
    folds = token_folds(examples, 3)
    alone = greedy.greedy_search(examples, folds)
    monkeypatch.setenv("SRLBOOK_CACHE", str(tmp_path / "other"))
    with workers(2):
        assert greedy.greedy_search(examples, folds) == alone


def test_an_interrupted_search_goes_on_where_it_stopped(puzzle, tmp_path, monkeypatch):
    folds, passes = token_folds(puzzle, 3), []

    def interrupt_the_third_pass(frame, event, _):
        if event == "call" and frame.f_code.co_name in ("_try_alone", "_climb"):
            passes.append(frame.f_code.co_name)
            if len(passes) == 3:
                raise KeyboardInterrupt

    def search():
        sys.setprofile(interrupt_the_third_pass)  # A patched function would not be cached.
        try:
            return greedy.greedy_search(puzzle, folds)
        finally:
            sys.setprofile(None)

    with pytest.raises(KeyboardInterrupt):
        search()
    resumed = search()
    assert passes == ["_try_alone"] + ["_climb"] * (2 * resumed.steps[-1].round + 1)
    monkeypatch.setenv("SRLBOOK_CACHE", str(tmp_path / "other"))
    assert greedy.greedy_search(puzzle, folds) == resumed


def test_cross_validation_agrees_with_liblinear_fold_by_fold(sample):
    examples = encode(sample.development)
    X, y, folds = examples.X, examples.y, token_folds(examples, 3, grouped=True)
    right = predict_folds(X, y, folds, [0.001, 0.0625]) == y
    for fold in range(3):
        model = LinearSVM(0.0625, "liblinear").fit(X[folds != fold], y[folds != fold])
        expected = model.predict(X[folds == fold]) == y[folds == fold]
        assert (right[1, folds == fold] != expected).sum() <= 2
    assert right[0].mean() < right[1].mean() - 0.02


def test_selecting_inside_the_folds_finds_nothing_in_noise():
    random = np.random.default_rng(0)
    X, y = csr_matrix(random.random((200, 5000)) < 0.02), random.integers(2, size=200)
    folds = np.arange(200) % 5
    before = X[:, strongest_columns(LinearSVM(0.1).fit(X, y).coef_, 200)]
    assert (predict_folds(before, y, folds, [0.1]) == y).mean() > 0.8
    assert (predict_folds(X, y, folds, [0.1], select=(0.1, 200)) == y).mean() < 0.62


def test_a_solver_is_tried_on_held_out_tokens(puzzle):
    rows = np.arange(600)
    unseen = puzzle.y == 3
    assert trial(LinearSVM(), puzzle.X, puzzle.y, rows[:400], rows[400:]).right.all()
    assert not trial(LinearSVM(), puzzle.X, puzzle.y, rows[~unseen], rows[unseen]).right.any()


def test_every_row_is_held_out_once_but_those_of_no_fold():
    results = run_folds(lambda training, _: training.tolist(), np.array([1, -1, 0, 1]))
    assert [(rows.tolist(), used) for rows, used in results] == [([2], [0, 1, 3]), ([0, 3], [1, 2])]
