"""The encoder recipe, on a tiny transformer with random weights."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from srlbook import InputError, RoleLabeler, score
from srlbook.corpus.records import Proposition, Sentence


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """A folder with a BERT of three layers, whose pieces are letters and whose window is short."""
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    folder = tmp_path_factory.mktemp("encoder")
    letters = "abcdefghijklmnopqrstuvwxyz.,"
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *("##" + c for c in letters)]
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(folder)
    config = transformers.BertConfig(
        vocab_size=len(pieces),
        hidden_size=16,
        intermediate_size=16,
        num_hidden_layers=3,
        num_attention_heads=2,
        max_position_embeddings=42,
    )
    torch.manual_seed(0)
    transformers.BertModel(config).save_pretrained(folder)
    return str(folder)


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
    from srlbook.recipes.encoder.vectors import Encoder, word_vectors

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
