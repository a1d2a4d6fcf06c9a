"""Cross-validation of recipes, and the sorting of their errors."""

import numpy as np
import pytest

from srlbook import InputError, RoleLabeler, score
from srlbook.corpus.records import Argument, sentence_groups
from srlbook.corpus.splits import grouped_folds
from srlbook.evaluation import cross_validate, cross_validate_variants
from srlbook.experiments.recipes import gains, p_value
from srlbook.recipes.linear import TEMPLATES
from srlbook.report.examples import example
from srlbook.report.mistakes import mended, mistakes, reliability


@pytest.fixture
def trained_on(monkeypatch, tmp_path):
    """The training data of each fit, with an empty cache."""
    monkeypatch.setenv("SRLBOOK_CACHE", str(tmp_path))
    seen, fit = [], RoleLabeler.fit

    def recording(self, propositions):
        seen.append(list(propositions))
        return fit(self, seen[-1])

    monkeypatch.setattr(RoleLabeler, "fit", recording)
    return seen


def test_each_fold_is_labelled_by_a_model_of_the_others(sample, trained_on):
    data = sample.test
    folds = grouped_folds(sentence_groups(data), 2)
    found = cross_validate(RoleLabeler(), data, folds)
    parts = [[data[row] for row in np.flatnonzero(folds == fold)] for fold in (0, 1)]
    assert trained_on == parts[::-1]
    expected = RoleLabeler().fit(parts[1]).predict(parts[0])
    assert [found[row] for row in np.flatnonzero(folds == 0)] == expected


def test_folds_are_kept_until_data_settings_templates_or_word_lists_change(
    sample, tmp_path, monkeypatch
):
    monkeypatch.setenv("SRLBOOK_CACHE", str(tmp_path / "cache"))
    folds = np.arange(len(sample.test)) % 2 - 1

    def results_after(data=sample.test, **settings):
        cross_validate(RoleLabeler(**settings), data, folds)
        return len(list(tmp_path.glob("cache/*/*")))

    assert [results_after(), results_after(), results_after(C=1)] == [1, 1, 2]
    assert results_after([sample.test[0].with_arguments([]), *sample.test[1:]]) == 3
    monkeypatch.setitem(TEMPLATES, "basic", "function")
    assert results_after() == 4
    monkeypatch.setattr("srlbook.recipes.linear.attributes._CLASSES", tmp_path / "lists")
    for count, word in enumerate(["mar", "rio"], 5):
        (tmp_path / "lists").write_text(f"[verbs]\n[words]\nplace = '{word}'")
        assert results_after() == count


@pytest.mark.parametrize("folds", [1, [0, 1], 1_000])
def test_impossible_folds_are_refused(sample, folds):
    with pytest.raises(InputError, match="folds"):
        cross_validate(RoleLabeler(), sample.test, folds)


def test_a_smaller_share_is_part_of_a_larger_one(sample, trained_on):
    folds = np.repeat([-1, 0], [len(sample.validation), len(sample.test)])
    for share in (0.3, 0.6):
        cross_validate(RoleLabeler(), sample.validation + sample.test, folds, share)
    assert set(trained_on[0]) < set(trained_on[1]) < set(sample.validation)


def test_variants_share_one_fit(sample, trained_on):
    folds = np.repeat([-1, 0], [len(sample.validation), len(sample.test)])
    variants = {"same": {}, "blank": {"templates": []}}
    found = cross_validate_variants(RoleLabeler(), sample.validation + sample.test, folds, variants)
    assert len(trained_on) == 1
    assert score(sample.test, found["same"]).f1 > score(sample.test, found["blank"]).f1 + 30


def test_mistakes_are_sorted_and_mended():
    gold, _ = example()
    seller, boat, *others = gold.arguments
    wrong = gold.with_arguments(
        [seller._replace(role="A2"), *others, Argument("A3", gold.predicate)]
    )
    assert [(each.kind, each.gold, each.predicted) for each in mistakes([gold], [wrong])] == [
        ("Two core roles confused", "A0", "A2"),
        ("Out of the candidates' reach", "", "A3"),
        ("Argument missed", boat.role, ""),
    ]
    missed = list(mistakes([gold], [wrong]))[-1:]
    assert mended([wrong], missed) == [wrong.with_arguments([boat, *wrong.arguments])]


def test_reliability_sets_scores_against_how_often_they_are_right():
    gold, _ = example()
    first, second = gold.arguments[:2]
    guess = gold.with_arguments([first._replace(score=0.92), Argument("A5", second.token, 0.98)])
    assert reliability([gold], [guess]).to_numpy().tolist() == [[2, pytest.approx(0.95), 0.5]]


def test_gains_set_the_first_system_against_the_second(sample):
    halved = [each.with_arguments(each.arguments[:1]) for each in sample.test]
    row = gains({"test": (sample.test, sample.test, halved)}).loc["test"]
    assert (row["F1"], row["Opponent"]) == (100, score(sample.test, halved).f1)
    assert row["Gain"] == pytest.approx(100 - row["Opponent"])
    assert p_value(row["p"]) == "0.0001"
