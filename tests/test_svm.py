import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array, csr_matrix
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning, NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.svm import LinearSVC
from sklearn.utils.estimator_checks import check_estimator

from srlbook import InputError, LinearSVM
from srlbook.features.binary import encode
from srlbook.svm import dual
from srlbook.svm.dual import merge_rows, solve
from srlbook.svm.estimator import objective


def problem(seed, rows=300, columns=40, classes=5, noise=1.0):
    """Columns range from rare to constant, and classes follow them but for the noise."""
    random = np.random.default_rng(seed)
    X = random.random((rows, columns)) < np.linspace(0.1, 1, columns) ** 3
    scores = (X - X.mean(axis=0)) @ random.normal(size=(columns, classes))
    y = (scores + noise * random.normal(size=scores.shape)).argmax(axis=1)
    y[:classes] = np.arange(classes)
    return csr_matrix(X, dtype=float), y


def exact(X, y, C):
    return LinearSVM(C, "liblinear", liblinear_type=2, tol=1e-8).fit(X, y)


problems = st.builds(
    problem,
    seed=st.integers(0, 999),
    rows=st.integers(40, 600),
    columns=st.integers(1, 60),
    classes=st.sampled_from([2, 3, 16, 17, 35]),
)
costs = st.sampled_from([2.0**power for power in range(-8, 2)])


@settings(max_examples=25)
@given(problems, costs)
def test_objective_is_within_a_thousandth_of_the_optimum(data, C):
    X, y = data
    ours = objective(X, y, LinearSVM(C).fit(X, y))
    assert ours == pytest.approx(objective(X, y, exact(X, y, C)), rel=1e-3)


@settings(max_examples=25)
@given(problems, costs)
def test_weights_equal_liblinears(data, C):
    X, y = data
    ours = LinearSVM(C, tol=1e-7).fit(X, y)
    assert ours.coef_ == pytest.approx(exact(X, y, C).coef_, abs=0.02)


def test_a_warm_start_reaches_the_same_weights():
    X, y = problem(1, classes=20)
    start = solve(X[:, :30], y, 0.5).multipliers
    warm = solve(X, y, 0.25, start=start, tol=1e-7)
    assert warm.weights() == pytest.approx(exact(X, y, 0.25).coef_, abs=0.01)


def test_a_warm_start_needs_fewer_sweeps():
    X, y = problem(1)
    start = solve(X, y, 1.0, tol=1e-6).multipliers
    assert solve(X, y, 1.0, start=start).visits < solve(X, y, 1.0).visits / 4


def test_rows_left_out_have_no_effect():
    X, y = problem(2)
    rows = np.arange(200)
    found = solve(X, y, 0.25, rows=rows, tol=1e-7)
    reference = exact(X[rows], y[rows], 0.25)
    assert found.scores(X) == pytest.approx(reference.decision_function(X), abs=0.01)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("kind", [None, *range(8)])
def test_every_solver_learns_and_repeats_under_a_seed(kind, classes):
    X, codes = problem(3, classes=classes, noise=0)
    X, y = X[::-1], np.array(list("dbca"))[codes][::-1]
    model = LinearSVM() if kind is None else LinearSVM(solver="liblinear", liblinear_type=kind)
    assert model.fit(X, y).score(X, y) > 0.85
    assert np.array_equal(model.coef_, clone(model).fit(X, y).coef_)


@pytest.mark.parametrize("solver", ["dual", "liblinear"])
def test_the_seed_matters(solver):
    X, y = problem(3)
    first, second = (LinearSVM(solver=solver, random_state=seed).fit(X, y) for seed in (0, 1))
    assert not np.array_equal(first.coef_, second.coef_)


@pytest.mark.parametrize("solver", ["dual", "liblinear"])
def test_any_layout_of_the_matrix_gives_one_model(solver):
    X, y = problem(4)
    X = csr_matrix(np.hstack([X.toarray(), np.zeros((len(y), 2))]))
    expected = LinearSVM(solver=solver).fit(X, y).coef_
    assert expected.shape == (5, 42)
    for other in (X.toarray(), X.astype(bool), csr_array(X), X.tocsc()):
        assert np.array_equal(LinearSVM(solver=solver).fit(other, y).coef_, expected)


def test_it_works_in_a_grid_search_with_a_ranking_score():
    X, y = problem(5, classes=2, noise=0)
    search = GridSearchCV(LinearSVM(), {"C": [1e-6, 1]}, scoring="roc_auc", cv=3).fit(X, y)
    assert search.best_params_ == {"C": 1}
    assert search.best_score_ > 0.9


@pytest.mark.parametrize(
    ("given_settings", "cause"),
    [
        ({"C": 0}, "C must"),
        ({"C": "high"}, "C must be a number"),
        ({"tol": 0}, "tol must"),
        ({"solver": "sag"}, "solver must"),
        ({"solver": "liblinear", "liblinear_type": 11}, "0 to 7"),
        ({"liblinear_type": 0}, "needs solver"),
    ],
)
def test_bad_settings_are_named(given_settings, cause):
    with pytest.raises(InputError, match=cause):
        LinearSVM(**given_settings).fit(*problem(0))


def test_bad_data_is_named():
    X, y = problem(0)
    with pytest.raises(InputError, match="needs solver='dual'"):
        LinearSVM(solver="liblinear").fit(X, y, sample_weight=y + 1)
    with pytest.raises(ValueError, match="continuous"):
        LinearSVM().fit(X, np.sqrt(y))
    with pytest.raises(ValueError, match="Negative"):
        LinearSVM().fit(X, y, sample_weight=y - 1)
    with pytest.raises(InputError, match="one class"):
        LinearSVM().fit(X, y * 0)
    with pytest.raises(NotFittedError):
        LinearSVM().predict(X)
    with pytest.raises(ValueError, match="features"):
        LinearSVM().fit(X, y).predict(X[:, :5])


def test_stopping_short_is_not_silent(monkeypatch):
    monkeypatch.setattr(dual, "newton", lambda X, y, costs, w, tol: (w, False))
    with pytest.warns(ConvergenceWarning):
        LinearSVM(C=1e6).fit(*problem(0))


@pytest.mark.filterwarnings("error::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("C", [1e-6, 10, 100, 1e4, 1e6])
@pytest.mark.parametrize("noise", [0, 1])
def test_at_any_cost_it_ends_as_near_the_optimum_as_liblinear(C, noise):
    X, y = problem(6, noise=noise)
    ours, theirs = (LinearSVM(C, solver).fit(X, y) for solver in ("dual", "liblinear"))
    assert objective(X, y, ours) <= 1.001 * objective(X, y, theirs)


@pytest.mark.parametrize("scale", [0.01, 1, 1000])
def test_real_values_and_weights_give_scikit_learns_objective(scale):
    random = np.random.default_rng(0)
    X, y = problem(7, classes=3)
    X = X.toarray() * random.normal(1, 1, X.shape) * scale
    weights = random.integers(4, size=len(y))
    repeated = X.repeat(weights, axis=0), y.repeat(weights)
    theirs = LinearSVC(dual=False, fit_intercept=False, tol=1e-10).fit(*repeated)
    ours = LinearSVM().fit(X, y, sample_weight=weights)
    assert objective(*repeated, ours) == pytest.approx(objective(*repeated, theirs), rel=1e-3)


def test_it_passes_scikit_learns_checks():
    results = check_estimator(LinearSVM(), on_fail=None, on_skip=None)
    assert len(results) > 50
    assert [each["check_name"] for each in results if each["status"] == "failed"] == []


def test_only_equal_examples_are_merged():
    X = csr_matrix([[1, 0], [1, 0], [1, 0], [-1, 0], [0, 1], [0, 0], [1, 1], [1, 0]])
    rows, places = merge_rows(X, np.array([0, 0, 1, 0, 0, 0, 0, 0]))
    assert len(rows) == 6
    assert places[0] == places[1] == places[7]


def test_a_damaged_or_unwritable_compiler_cache_costs_only_time(tmp_path):
    (tmp_path / "job.py").write_text("""
import pathlib, sys, numba
from srlbook.svm.compiler import compiled
def double(x):
    return 2 * x
def run():
    function = compiled(double)
    print(function(21), sum(function.stats.cache_hits.values()))
run(); run()
for pattern in ("*.nbi", "*.nbc"):
    for path in pathlib.Path("cache").rglob(pattern):
        path.write_bytes(path.read_bytes()[:40])
    run(); run()
pathlib.Path("__pycache__").touch()
numba.config.CACHE_DIR = "job.py/cache"
run()
""")
    environment = os.environ | {"NUMBA_CACHE_DIR": "cache", "XDG_CACHE_HOME": "job.py/home"}
    command = [sys.executable, "job.py"]
    output = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
    assert output.splitlines() == ["42 0", "42 1"] * 3 + ["42 0"]


def test_objective_on_the_corpus_matches_liblinears(propbank):
    examples = encode(propbank.validation)
    ours, reference = (
        objective(examples.X, examples.y, LinearSVM(0.0625, solver).fit(examples.X, examples.y))
        for solver in ("dual", "liblinear")
    )
    assert ours <= reference * 1.001
