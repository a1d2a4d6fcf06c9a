"""The linear recipe: its features, decoding, scores and saved form."""

import subprocess
import sys
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from srlbook import InputError, RoleLabeler, score
from srlbook.corpus.records import Argument, Proposition, Sentence
from srlbook.recipes.calibration import calibrated, fit_calibration, softmax
from srlbook.recipes.candidates import Candidates
from srlbook.recipes.decoding import THRESHOLD, decode
from srlbook.recipes.linear import Model, find_candidates
from srlbook.recipes.linear import templates as features
from srlbook.recipes.linear.attributes import ATTRIBUTES
from srlbook.syntax.view import KINDS


@pytest.fixture(scope="module")
def labeler(sample):
    return RoleLabeler("linear").fit(sample.training)


def test_it_learns_the_sample(labeler, sample):
    assert score(sample.test, labeler.predict(sample.test)).f1 > 75


def test_labels_depend_on_neither_the_batch_nor_the_gold_roles(labeler, sample):
    alone = [labeler.predict([each.with_arguments([])])[0] for each in sample.test]
    assert alone == labeler.predict(sample.test)


def test_a_saved_model_keeps_its_own_templates(labeler, sample, tmp_path, monkeypatch):
    labeler.save(tmp_path / "model")
    monkeypatch.setattr(features, "TEMPLATES", {"basic": "verb"})
    assert RoleLabeler.load(tmp_path / "model").predict(sample.test) == labeler.predict(sample.test)


def test_keys_never_change():
    """Saved models hold keys, so they are checked against the formula in plain integers."""
    from zlib import crc32

    row = {name: "ç" + name for name in ATTRIBUTES}
    expected = crc32(b"verb+marker") << 32
    for value in ("çverb", "çmarker"):
        expected = (expected ^ crc32(value.encode())) * 0x9E3779B97F4A7C15 % 2**64
    assert features.feature_keys([row], ["verb+marker"]).tolist() == [[expected]]


KEYS = st.lists(st.integers(0, 40) | st.integers(0, 2**64 - 1))


@given(KEYS, KEYS)
def test_the_index_agrees_with_a_list(known, others):
    known = sorted(set(known))
    index = features.KeyIndex(np.array(known, np.uint64))
    expected = [known.index(key) if key in known else len(known) for key in known + others]
    assert index.find(np.array(known + others, np.uint64)).tolist() == expected


def test_labelling_imports_nothing_heavy(labeler, sample_folder, tmp_path):
    labeler.save(tmp_path / "model")
    code = (
        "import sys, srlbook\n"
        "srlbook.RoleLabeler.load(sys.argv[1]).predict(srlbook.read_propbank(sys.argv[2]))\n"
        "print(*{'sklearn', 'numba', 'pandas', 'scipy', 'torch'} & set(sys.modules))"
    )
    files = [tmp_path / "model", sample_folder / "propbank" / "test.conll"]
    assert subprocess.check_output([sys.executable, "-c", code, *files]).strip() == b""


def test_a_models_faults_are_named(labeler):
    header, arrays = labeler.model_.state()
    with pytest.raises(InputError, match="'mood'; upgrade"):
        Model.from_state(header | {"templates": ["verb+mood"]}, arrays)
    with pytest.raises(InputError, match="damaged"):
        Model.from_state(header, arrays | {"keys": arrays["keys"][1:]})


def test_the_evidence_adds_up_to_the_probabilities(labeler, sample):
    model, proposition = labeler.model_, sample.test[0]
    margins = [
        [sum(feature.weights[role] for feature in evidence) for role in model.roles]
        for evidence in model.explain(proposition).values()
    ]
    candidates = find_candidates([proposition], model.classes)
    expected = calibrated(np.array(margins), candidates.starts, model.calibration)
    assert model.probabilities(candidates) == pytest.approx(expected)


def test_calibration_recovers_the_scale_of_margins():
    generator = np.random.default_rng(0)
    margins = generator.normal(size=(6_000, 3))
    truth = softmax(1.5 * margins)
    labels = (truth.cumsum(axis=1) < generator.random((6_000, 1))).sum(axis=1)
    starts = range(0, 6_001, 3)
    found = calibrated(margins, starts, fit_calibration(margins, labels))
    assert np.abs(found - truth).mean() < 0.02 < np.abs(softmax(3 * margins) - truth).mean()


ROLES = ["", "A0", "A1", "AM-TMP", "C-A1", "C-AM-TMP"]


def allowed(roles):
    single = roles.count("A0") <= 1 and roles.count("A1") <= 1
    return single and all(r[2:] in roles[:n] for n, r in enumerate(roles) if r.startswith("C-"))


@given(st.lists(st.lists(st.sampled_from([1, 1, 30, 45]), min_size=6, max_size=6), max_size=4))
def test_decoding_finds_the_best_allowed_roles(sample, rows):
    weights = np.array(rows, float).reshape(-1, 6)
    probabilities = weights / weights.sum(axis=1, keepdims=True)
    tokens = list(range(len(rows)))
    candidates = Candidates([0, len(rows)], tokens, tokens, [])
    (found,) = decode(sample.test[:1], candidates, probabilities, ROLES)
    best = 0.0
    for choice in product(range(6), repeat=len(rows)):
        chosen = [probabilities[row, role] for row, role in enumerate(choice) if role]
        if allowed([ROLES[role] for role in choice]) and min(chosen, default=1) > THRESHOLD:
            best = max(best, sum(chosen) - THRESHOLD * len(chosen))
    assert allowed([argument.role for argument in found.arguments])
    assert len({argument.token for argument in found.arguments}) == len(found.arguments)
    assert sum(a.score - THRESHOLD for a in found.arguments) == pytest.approx(best, abs=1e-3)


def test_assignment_moves_the_weaker_claim(sample):
    probabilities = np.array([[0.1, 0.4, 0.5], [0.1, 0.0, 0.9]])
    given = (sample.test[:1], Candidates([0, 2], [0, 2], [0, 2], []), probabilities, ROLES[:3])
    assert decode(*given)[0].arguments == (("A0", 0, 0.4), ("A1", 2, 0.9))
    assert decode(*given, assignment=False)[0].arguments == (("A1", 0, 0.5), ("A1", 2, 0.9))


@st.composite
def any_proposition(draw):
    size = draw(st.integers(1, 8))
    order = draw(st.permutations(range(size)))
    heads = {t: draw(st.sampled_from([-1, *order[:n]])) for n, t in enumerate(order)}

    def column(values):
        return tuple(draw(st.lists(values, min_size=size, max_size=size)))

    words = column(st.sampled_from(["se", "que", "poder", "1,5"]) | st.text(max_size=3))
    sentence = Sentence(
        words,
        words,
        column(st.sampled_from(["prp", "v-pcp", "num", "VERB"])),
        column(st.sampled_from(["-", "M|S", "VerbForm=Inf", "VerbForm=Part"])),
        tuple(heads[token] for token in range(size)),
        column(st.sampled_from(["MV", "P<", "cop", "xcomp"]) | st.sampled_from(list(KINDS))),
        scheme=draw(st.sampled_from(["propbank", "ud"])),
    )
    return Proposition(sentence, draw(st.integers(0, size - 1)), "dar")


@given(st.lists(any_proposition(), max_size=6))
def test_any_tree_can_be_labelled(labeler, propositions):
    for each in labeler.model_.predict(propositions):
        tokens = [argument.token for argument in each.arguments]
        assert tokens == sorted(set(tokens) - {each.predicate})
        assert all(THRESHOLD <= argument.score <= 1 for argument in each.arguments)


def test_one_proposition_with_one_role_is_enough_to_train(sample):
    only = sample.test[0].with_arguments(sample.test[0].arguments[:1])
    (found,) = RoleLabeler("linear").fit([only]).predict([only])
    assert [argument[:2] for argument in found.arguments] == [only.arguments[0][:2]]


def test_bad_training_requests_are_refused(sample):
    unreachable = replace(sample.test[0], arguments=(Argument("A0", sample.test[0].predicate),))
    with pytest.raises(InputError, match="check the heads"):
        RoleLabeler("linear").fit([unreachable])
    with pytest.raises(InputError, match="choose from"):
        RoleLabeler("linear", without=["grammar"]).fit(sample.test)


def test_settings_make_the_model_smaller(sample):
    model = RoleLabeler("linear", without="verb", max_features=300).fit(sample.test).model_
    assert len(model.keys) == 300
    assert "verb+function" not in model.templates


def test_every_attribute_is_described_and_named(sample):
    *_, on_sunday = find_candidates(sample.test[:1]).rows
    assert on_sunday.keys() == ATTRIBUTES.keys()
    expected = {"verb_class": "transfer", "marker": "em", "noun_class": "time", "previous": "PIV a"}
    assert expected.items() <= on_sunday.items()


def test_without_the_classes_no_word_list_is_left(sample):
    model = RoleLabeler(without=["verb classes", "word classes"]).fit(sample.test).model_
    assert model.classes == {"verbs": {}, "words": {}}


def test_templates_of_ones_own_are_used_and_checked(sample):
    model = (
        RoleLabeler(without=list(features.TEMPLATES), extra="verb+first").fit(sample.test).model_
    )
    assert model.templates == ["verb+first"]
    with pytest.raises(InputError, match="unknown attribute 'mood'"):
        RoleLabeler(extra=["verb+mood"]).fit(sample.test)


def test_the_chapters_softmax_is_the_models(labeler, sample):
    model, candidates = labeler.model_, find_candidates(sample.test)
    powers = np.exp(model.calibration[0, 0] * model.margins(candidates))
    expected = powers / powers.sum(axis=1, keepdims=True)
    assert model.probabilities(candidates) == pytest.approx(expected)
