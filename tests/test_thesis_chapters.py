"""The method as the chapters write it out agrees with the package."""

import json

import numpy as np
import pytest

from srlbook import RoleLabeler, compare, encode
from srlbook.resources import project_path
from srlbook.selection.binary import strongest_columns
from srlbook.selection.validation import predict_folds


def run(chapter, until, **settings):
    """The names after running a chapter's visible cells on the sample, up to one that it sets."""
    names = {}
    notebook = json.loads(project_path("notebooks", f"{chapter}.ipynb").read_text("utf-8"))
    for cell in notebook["cells"]:
        tags = cell["metadata"].get("tags", [])
        if cell["cell_type"] == "code" and "hide-input" not in tags:
            exec("".join(cell["source"]), names)
        if "parameters" in tags:
            assert settings.keys() <= names.keys()
            names |= {"profile": "sample", "jobs": 1} | settings
        if until in names:
            return names
    raise AssertionError(f"no visible cell sets {until}")


@pytest.fixture(scope="module")
def selection():
    shortlist = ["Func", "SentenceHash", "PredicateDistance", "PosRelVerb", "DepthRelVerb"]
    return run("selection", "leaking", bands=[90], shortlist=shortlist, C=0.25, removed=90)


@pytest.fixture(scope="module")
def results():
    return run(
        "results", "p_value", C=0.5, C_selected=0.02, columns=150, features=["token", "Path"]
    )


def test_binarisation():
    names = run("features", "matrix", binarised=["Form", "LeftPOS2", "PredMorf3P", "PredMorf3S"])
    examples = encode([names["proposition"]], names["binarised"])
    pairs = examples.vocabulary.pairs()
    assert set(pairs) == set(names["dictionary"])
    assert (names["matrix"][:, [names["dictionary"][pair] for pair in pairs]] == examples.X).all()


def test_the_feature_that_is_written_out():
    described = run("features", "described")["described"]
    assert described["next_lemma"].equals(described["RightLemma1"])


def test_cross_validation():
    names = run("solvers", "predicted", n_folds=3, features="table15")
    expected = predict_folds(names["X"], names["y"], names["folds"], [names["C"]])[0]
    assert (names["predicted"] != expected).sum() <= 3 < (expected != names["y"]).sum()


def test_algorithm_2(selection):
    kept = selection["kept"]
    assert len(kept) == round(selection["development"].X.shape[1] / 10)
    assert np.array_equal(kept, strongest_columns(selection["svm"].coef_, len(kept)))


def test_a_round_of_the_greedy_search(selection):
    first_round = [step for step in selection["search"].steps if step.round == 1]
    assert [step.feature for step in first_round[:5]] == selection["ranking"]
    last = [step for step in first_round if step.accepted][-1]
    assert set(last.features) == selection["chosen"]
    assert 1 < len(last.features) < 5
    assert last.accuracy == pytest.approx(selection["best"], abs=0.15)


def test_the_leak(selection):
    X, y, folds, held_out = (selection[name] for name in ("X", "y", "folds", "held_out"))
    select = selection["C"], selection["budget"](selection["training"])
    inside = predict_folds(X, y, folds, [selection["C_selected"]], select)[0] == y
    assert (selection["clean"] != inside[held_out]).sum() <= 3
    assert (selection["leaking"] != selection["as_published"]["binary"][held_out]).sum() <= 3
    assert selection["leaking"].sum() > selection["clean"].sum()


def test_the_composed_system_is_the_recipe_under_any_settings(results):
    settings = {name: results[name] for name in ("C", "C_selected", "columns", "features")}
    labeler = RoleLabeler("thesis", **settings).fit(results["splits"].training)
    assert labeler.predict(results["test"]) == results["labels"]["composed"]


def test_the_bootstrap_and_the_paired_test(results):
    assert results["bootstrap"] == pytest.approx(results["scores"]["composed"].interval, abs=0.7)
    paired = compare(results["test"], results["labels"]["composed"], results["labels"]["all"])
    assert results["observed"] == pytest.approx(paired.difference)
    assert results["p_value"] == pytest.approx(paired.p_value, abs=0.02)


def test_the_solver_reaches_the_optimum_with_and_without_damping():
    names = run("speed", "optimum")
    assert names["share"].min() < 0.5
    assert names["descent"].iloc[-1].tolist() == pytest.approx([names["optimum"]] * 2, rel=0.01)
