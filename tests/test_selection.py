import numpy as np
import pytest
from scipy.sparse import csr_matrix

from srlbook import InputError, LinearSVM
from srlbook.cluster import workers
from srlbook.experiments.solvers import compare_solvers
from srlbook.features.binary import Examples, Vocabulary, encode
from srlbook.features.tokens import Column
from srlbook.selection import greedy
from srlbook.selection.binary import column_budget, strongest_columns
from srlbook.selection.folds import token_folds
from srlbook.selection.validation import cross_validate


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
    folds, fit_folds, calls = token_folds(puzzle, 3), greedy._fit_folds, []

    def counted(*arguments):
        calls.append(None)
        if len(calls) == 11:
            raise KeyboardInterrupt
        return fit_folds(*arguments)

    monkeypatch.setattr(greedy, "_fit_folds", counted)
    with pytest.raises(KeyboardInterrupt):
        greedy.greedy_search(puzzle, folds)
    resumed, with_interruption = greedy.greedy_search(puzzle, folds), len(calls)
    monkeypatch.setenv("SRLBOOK_CACHE", str(tmp_path / "other"))
    assert greedy.greedy_search(puzzle, folds) == resumed
    assert with_interruption - 11 < len(calls) - with_interruption


def test_cross_validation_agrees_with_liblinear_fold_by_fold(sample):
    examples = encode(sample.development)
    X, y, folds = examples.X, examples.y, token_folds(examples, 3, grouped=True)
    right = cross_validate(X, y, folds, [0.001, 0.0625])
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
    assert cross_validate(before, y, folds, [0.1]).mean() > 0.8
    assert cross_validate(X, y, folds, [0.1], select=(0.1, 200)).mean() < 0.62


def test_solvers_are_compared_on_held_out_tokens(puzzle):
    solvers = {"ours": {}, "penalised": {"solver": "liblinear", "liblinear_type": 5, "C": 1e-6}}
    trials = compare_solvers(puzzle.X, puzzle.y, token_folds(puzzle, 3), solvers, n_folds=2)
    assert trials["error"]["ours"].tolist() == [0, 0]
    assert (trials["error"]["penalised"] > 50).all()
