"""The package as a base for one's own experiments: scikit-learn, own features and classifiers."""

import joblib
import numpy as np
import pytest
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.model_selection import GridSearchCV, GroupKFold
from sklearn.tree import DecisionTreeClassifier

from srlbook import InputError, RoleLabeler, cross_validate, encode, hold_out, score, with_roles
from srlbook.cluster import workers
from srlbook.corpus.records import sentence_groups
from srlbook.features.thesis import FEATURES, Feature


def answer(proposition, token):
    """A feature that gives the role away, so that a model which uses it makes no error."""
    return next((each.role for each in proposition.arguments if each.token == token), "none")


def test_a_grid_search_finds_the_better_setting_by_f1(sample):
    data = sample.validation + sample.test
    search = GridSearchCV(
        RoleLabeler("thesis"), {"features": ["Form", "table15"]}, cv=GroupKFold(2)
    )
    search.fit(data, groups=sentence_groups(data))
    assert search.best_params_ == {"features": "table15"}
    unseen = sample.development[:20]
    assert search.score(unseen) == score(unseen, search.predict(unseen)).f1 > 50


def test_a_clone_has_the_settings_and_nothing_learned(sample):
    first = RoleLabeler("thesis", 3, classifier=LogisticRegression()).fit(sample.test[:5])
    second = clone(first).set_params(classifier__C=5, C=2)
    assert not hasattr(second, "model_") and not hasattr(first.settings["classifier"], "coef_")
    assert [each.get_params()["classifier__C"] for each in (first, second)] == [1, 5]
    assert (second.random_state, second.get_params()["C"]) == (3, 2)


def test_a_classifier_labels_as_it_does_on_the_matrix(sample):
    seen = encode(sample.validation, "table15")
    tree = DecisionTreeClassifier(random_state=0).fit(seen.X, seen.y)
    roles = tree.predict(encode(sample.test, vocabulary=seen.vocabulary).X)
    labeler = RoleLabeler("thesis", columns=None, classifier=DecisionTreeClassifier())
    assert hold_out(labeler, sample.validation, sample.test) == with_roles(sample.test, roles)


def test_roles_of_tokens_make_the_propositions_again(sample):
    y = encode(sample.test, "Form").y
    assert with_roles(sample.test, y) == sample.test
    with pytest.raises(InputError, match="do not fit"):
        with_roles(sample.test, y[1:])
    with pytest.raises(InputError, match="a role is text"):
        with_roles(sample.test, np.unique(y, return_inverse=True)[1])


def test_products_of_the_matrix_do_not_overflow(sample):
    X = encode(sample.training, "PassiveVoice").X
    assert (X.T @ X).sum() == X.shape[0] > 2_000


def test_features_are_values_also_for_workers(sample):
    labeler = RoleLabeler("thesis", features=["Form", lambda p, token: token - p.predicate])
    alone = cross_validate(labeler, sample.test, 2)
    assert alone != cross_validate(RoleLabeler("thesis", features="Form"), sample.test, 2)
    with workers(2):
        assert cross_validate(labeler, sample.test, 2) == alone


def test_a_feature_is_used_unless_it_is_taken_away(sample):
    labeler = RoleLabeler("thesis", features=["PosRelVerb", answer], C=10, columns=None)
    assert labeler.fit(sample.test).score(sample.test) == 100
    assert labeler.set_params(without="answer").fit(sample.test).score(sample.test) < 50


def test_a_changed_feature_is_not_answered_from_the_cache(sample, monkeypatch):
    found = []
    for like in ("Form", "DepPathFunc"):
        monkeypatch.setitem(FEATURES, "Mine", FEATURES[like]._replace(name="Mine"))
        found.append(cross_validate(RoleLabeler("thesis", features="Mine"), sample.test, 2))
        assert found[-1] == cross_validate(RoleLabeler("thesis", features=like), sample.test, 2)
    assert found[0] != found[1]


@pytest.mark.parametrize(
    ("settings", "name"),
    [
        ({"features": ["Form", answer]}, "answer"),
        ({"classifier": SGDClassifier()}, "SGDClassifier"),
    ],
)
def test_code_is_saved_by_joblib_alone(settings, name, sample, tmp_path):
    labeler = RoleLabeler("thesis", **settings).fit(sample.test)
    with pytest.raises(InputError, match=f"{name} cannot be saved without pickle"):
        labeler.save(tmp_path / "model")
    assert not any(tmp_path.iterdir())
    joblib.dump(labeler, tmp_path / "model")
    assert joblib.load(tmp_path / "model").predict(sample.test) == labeler.predict(sample.test)


@pytest.mark.parametrize(
    ("features", "cause"),
    [
        ([lambda tokens: 1], r"function of \(proposition, token\)"),
        ([3], "a feature is a name or"),
        ([Feature("Form", 0, "", len)], "two features are named 'Form'"),
        ([], "no features left"),
    ],
)
def test_a_bad_feature_is_named(features, cause, sample):
    with pytest.raises(InputError, match=cause):
        encode(sample.test, features)
