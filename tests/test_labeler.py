import json
import zipfile
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from srlbook import InputError, RoleLabeler, score
from srlbook.experiments.published import published
from srlbook.features.binary import encode
from srlbook.features.choice import TABLE15
from srlbook.storage import load_model, save_model


@pytest.fixture(scope="module")
def labeler(sample):
    return RoleLabeler("thesis").fit(sample.training)


@pytest.fixture(scope="module")
def saved(labeler, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "thesis.srl"
    labeler.save(path)
    return path


def test_the_thesis_recipe_learns_the_sample(labeler, sample):
    assert score(sample.test, labeler.predict(sample.test)).f1 > 60
    assert labeler.predict([]) == []


def test_prediction_does_not_see_the_gold_roles(labeler, sample):
    bare = [each.with_arguments([]) for each in sample.test]
    assert labeler.predict(bare) == labeler.predict(sample.test)


def test_the_composed_system_keeps_some_columns_of_table_15(sample):
    def vocabulary(**settings):
        return RoleLabeler("thesis", **settings).fit(sample.test).model_.vocabulary

    assert len(vocabulary(columns=300)) == 300
    assert len(vocabulary(reduction=0.96)) == round(0.04 * encode(sample.test).X.shape[1])
    assert vocabulary(reduction=0).values.keys() == set(TABLE15)
    left = vocabulary(columns=None, without=["constituents", "Lemma"]).values.keys()
    assert "DepPathFunc" in left and not {"Path", "Head", "Lemma"} & left


def test_table_15_is_the_published_one():
    assert list(TABLE15) == published("castilho-neto-2016/table15").index.tolist()


def test_a_saved_model_predicts_the_same_and_saves_the_same(labeler, saved, sample, tmp_path):
    loaded = RoleLabeler.load(saved)
    assert loaded.predict(sample.test) == labeler.predict(sample.test)
    loaded.save(tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == saved.read_bytes()


@pytest.mark.parametrize(
    ("recipe", "settings"),
    [
        ("linear", {"max_features": np.int64(1000), "C": np.float32(0.5), "without": {"verb"}}),
        ("thesis", {"random_state": np.int64(1), "features": np.array(["Form", "DepPathFunc"])}),
    ],
)
def test_settings_of_numpys_types_can_be_saved(recipe, settings, sample, tmp_path):
    trained = RoleLabeler(recipe, **settings).fit(sample.test)
    trained.save(tmp_path / "model")
    assert RoleLabeler.load(tmp_path / "model").predict(sample.test) == trained.predict(sample.test)


def test_another_scheme_is_refused(labeler, sample):
    first = sample.test[0]
    other = replace(first, sentence=replace(first.sentence, scheme="ud", brackets=()))
    with pytest.raises(InputError, match=r"trained on PropBank\.Br trees and cannot label Univ"):
        labeler.predict([other])
    with pytest.raises(InputError, match="mixes"):
        RoleLabeler("thesis").fit([first, other])


def test_misuse_is_named(sample):
    with pytest.raises(InputError, match="unknown recipe 'best'"):
        RoleLabeler("best").fit(sample.test)
    with pytest.raises(InputError, match="nothing to learn"):
        RoleLabeler("thesis").fit(each.with_arguments([]) for each in sample.test)
    with pytest.raises(InputError, match="no feature named 'Colour'"):
        RoleLabeler("thesis", features=["Form", "Colour"]).fit(sample.test)
    with pytest.raises(InputError, match="'linear' has no setting 'second_pass'; choose from"):
        RoleLabeler("linear", second_pass=False).fit(sample.test)
    with pytest.raises(InputError, match="not trained"):
        RoleLabeler("thesis").predict(sample.test)


def test_a_later_format_asks_for_an_upgrade(tmp_path):
    with zipfile.ZipFile(tmp_path / "model", "w") as archive:
        archive.writestr("model.json", json.dumps({"format": 2}))
    with pytest.raises(InputError, match=r"format 2.*upgrade"):
        RoleLabeler.load(tmp_path / "model")


def test_other_files_are_refused(tmp_path):
    save_model(tmp_path / "judge", "judge", {}, {})
    with pytest.raises(InputError, match="is a judge, not a role labeller"):
        RoleLabeler.load(tmp_path / "judge")
    with pytest.raises(InputError, match="No such file"):
        RoleLabeler.load(tmp_path / "absent")


def test_a_pickle_inside_a_model_is_never_opened(tmp_path):
    save_model(tmp_path / "model", "kind", {}, {})
    with zipfile.ZipFile(tmp_path / "model", "a") as archive, archive.open("a.npy", "w") as member:
        np.save(member, np.array([{}]))
    with pytest.raises(InputError, match="damaged"):
        load_model(tmp_path / "model", "kind")


@given(st.data())
def test_a_damaged_model_is_refused_or_whole(saved, tmp_path, data):
    content = saved.read_bytes()
    place = data.draw(st.integers(0, len(content)) | st.integers(len(content) - 150, len(content)))
    patch = data.draw(st.binary(max_size=3))
    rest = content[place + len(patch) :] if patch else b""
    (tmp_path / "model").write_bytes(content[:place] + patch + rest)
    with suppress(InputError):
        RoleLabeler.load(tmp_path / "model").save(tmp_path / "again")
        assert (tmp_path / "again").read_bytes() == content


def test_the_thesis_recipe_on_the_corpus(propbank):
    labeler = RoleLabeler("thesis").fit(propbank.development)
    assert score(propbank.validation, labeler.predict(propbank.validation)).f1 > 78.5
