"""The encoder recipe, on a tiny transformer with random weights."""

import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from srlbook import InputError, RoleLabeler, score
from srlbook.cache import fingerprint
from srlbook.corpus.records import Proposition, Sentence
from srlbook.labeler import recipe_inputs


@pytest.fixture(scope="module")
def tiny(sample_folder):
    """A folder with a BERT of three layers, whose pieces are letters and whose window is short."""
    pytest.importorskip("transformers")
    return str(sample_folder / "tiny-encoder")


@pytest.fixture(scope="module")
def labeler(tiny, sample):
    settings = {"encoder": tiny, "layers": [2, 3], "networks": 2, "tuned_layers": 1}
    return RoleLabeler("encoder", **settings).fit(sample.training)


def test_each_network_learns_without_the_linear_model(labeler, sample):
    assert labeler.model_.mixes == [[2, 3], [2], [2, 3]]
    for member in range(3):
        alone = replace(labeler.model_, members=[member], linear_share=0)
        assert score(sample.test, alone.predict(sample.test)).f1 > 65


def test_a_saved_model_labels_alike(labeler, sample, tmp_path):
    labeler.save(tmp_path / "model")
    assert RoleLabeler.load(tmp_path / "model").predict(sample.test) == labeler.predict(sample.test)


def test_tuning_changes_only_the_top_layer(labeler, tiny):
    import transformers

    before = transformers.AutoModel.from_pretrained(tiny).state_dict()
    tuned = labeler.model_.tuned
    assert {name.split(".")[2] for name in tuned} == {"2"}
    name = "encoder.layer.2.output.dense.weight"
    assert 1e-4 < (tuned[name] - before[name]).abs().max() < 0.01


def test_a_word_gets_the_mean_of_its_own_pieces(tiny):
    import torch
    import transformers

    from srlbook.recipes.encoder.vectors import Encoder

    # "of the sea", which the encoder reads as [CLS] d ##o m ##a ##r [SEP]
    found, _ = Encoder(tiny, [2], torch.float32).read([("de", "o", "mar"), ("a",) * 9])
    inputs = transformers.AutoTokenizer.from_pretrained(tiny)("do mar", return_tensors="pt")
    model = transformers.AutoModel.from_pretrained(tiny)
    pieces = model(**inputs, output_hidden_states=True).hidden_states[2][0]
    expected = torch.stack([pieces[1:3].mean(0), pieces[1:3].mean(0), pieces[3:6].mean(0)])
    assert torch.allclose(found[:, 0], expected, atol=1e-5)


def test_long_sentences_are_read_whole_and_once(tiny, monkeypatch):
    from srlbook.recipes.encoder.vectors import Encoder, locate, word_vectors

    tiny = locate(tiny)
    kept, passing = ("barco",) * 100, ("mar",)
    first = word_vectors([kept], tiny, [1], keep=True)[kept]
    assert first.shape == (100, 1, 16) and first.any(axis=2).all()
    word_vectors([passing], tiny, [1], keep=False)
    asked = []
    monkeypatch.setattr(Encoder, "encode", lambda _, sentences: asked.extend(sentences) or {})
    assert np.array_equal(word_vectors([kept, passing], tiny, [1], keep=False)[kept], first)
    assert asked == [passing]


def test_it_trains_on_ud_trees_and_labels_a_bare_verb(tiny):
    from srlbook.corpus.records import Argument

    # Ana left. / It rains.
    columns = (("Ana", "saiu"), ("Ana", "sair"), ("PROPN", "VERB"), ("-", "-"), (1, -1))
    left = Proposition(Sentence(*columns, ("nsubj", "root"), (), "ud"), 1, "sair")
    bare = Sentence(("Chove",), ("chover",), ("VERB",), ("-",), (-1,), ("root",), (), "ud")
    rains = Proposition(bare, 0, "chover")
    labeler = RoleLabeler("encoder", encoder=tiny, networks=1)
    labeler.fit([rains, left.with_arguments([Argument("A0", 0)])])
    assert labeler.predict([rains]) == [rains]
    assert [[a.role for a in each.arguments] for each in labeler.predict([rains, left])] == [
        [],
        ["A0"],
    ]


def test_either_input_of_the_networks_can_be_taken_away(tiny, sample):
    def fitted(without):
        labeler = RoleLabeler("encoder", encoder=tiny, networks=1, linear_share=0, without=without)
        return labeler.fit(sample.test)

    blind = fitted(["vectors", "word classes"])
    assert blind.model_.layers == [] and blind.model_.linear.classes["words"] == {}
    assert blind.score(sample.test) > 50
    assert len(fitted("attributes").model_.keys) == 0


def test_a_model_and_the_cache_notice_a_changed_encoder(tiny, sample, tmp_path):
    folder = shutil.copytree(tiny, tmp_path / "encoder")
    labeler = RoleLabeler("encoder", encoder=folder, networks=1).fit(sample.test[:3])
    labeler.save(tmp_path / "model")
    before = fingerprint(recipe_inputs(labeler))
    weights = folder / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-4] + bytes(4))
    assert fingerprint(recipe_inputs(labeler)) != before
    with pytest.raises(InputError, match="not the encoder that the model learned from"):
        RoleLabeler.load(tmp_path / "model").predict(sample.test)


def test_the_default_encoder_is_pinned(tiny):
    from srlbook.recipes.encoder import loads

    assert len(loads().revision) == 40


def test_bad_settings_are_refused(tiny, sample, tmp_path):
    with pytest.raises(InputError, match="go from 1 to 3"):
        RoleLabeler("encoder", encoder=tiny, layers=[4]).fit(sample.test)
    with pytest.raises(InputError, match="cannot load the encoder"):
        RoleLabeler("encoder", encoder=str(tmp_path)).fit(sample.test)


def test_without_the_extra_the_message_says_how_to_get_it(sample_folder):
    code = (
        "import sys, srlbook\n"
        "sys.modules['torch'] = None\n"
        "srlbook.RoleLabeler('encoder').fit(srlbook.read_propbank(sys.argv[1]))"
    )
    command = [sys.executable, "-c", code, sample_folder / "propbank" / "test.conll"]
    assert (
        'pip install ".[encoder]"' in subprocess.run(command, capture_output=True).stderr.decode()
    )
