"""Cross-validation of recipes, and the sorting of their errors."""

import numpy as np
import pytest

from srlbook import InputError, RoleLabeler, score
from srlbook.corpus.records import Argument, sentence_groups
from srlbook.corpus.splits import grouped_folds
from srlbook.report.examples import example
from srlbook.report.explorer import browse, deciding_features, matching
from srlbook.report.mistakes import by_kind, mistakes, reliability
from srlbook.report.recipes import gains, p_value
from srlbook.selection.evaluation import cross_validate, cross_validate_variants, hold_out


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


def test_results_are_kept_until_the_data_or_a_setting_changes(sample, trained_on):
    first = hold_out(RoleLabeler(), sample.validation, sample.test)
    assert hold_out(RoleLabeler(), sample.validation, sample.test) == first
    assert trained_on == [sample.validation]
    hold_out(RoleLabeler(C=1), sample.validation, sample.test)
    changed = [sample.validation[0].with_arguments([]), *sample.validation[1:]]
    hold_out(RoleLabeler(), changed, sample.test)
    assert len(trained_on) == 3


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


def test_mistakes_are_sorted_and_priced():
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
    mended = wrong.with_arguments([boat, *wrong.arguments])
    gain = score([gold], [mended]).f1 - score([gold], [wrong]).f1
    assert by_kind([gold], [wrong]).loc["Argument missed", "F1 to gain"] == pytest.approx(gain)


def test_reliability_sets_scores_against_how_often_they_are_right():
    gold, _ = example()
    first, second = gold.arguments[:2]
    guess = gold.with_arguments([first._replace(score=0.92), Argument("A5", second.token, 0.98)])
    assert reliability([gold], [guess]).to_numpy().tolist() == [[2, pytest.approx(0.95), 0.5]]


def test_the_explorer_names_features_and_escapes_text(sample):
    labeler = RoleLabeler().fit(sample.training)
    proposition, _ = example()
    frame = deciding_features(labeler, proposition)
    assert frame.iloc[0][["Word", "Gold", "Predicted"]].tolist() == ["Ana", "A0", "A0"]
    assert "SUBJ" in frame.iloc[0]["For"]
    page = browse(labeler, [proposition], {proposition.sentence.forms: "<script>"}).data
    assert page.count("<img") == 3 and "<script>" not in page and "&lt;script&gt;" in page


def test_a_sentence_is_picked_by_its_words_in_either_spelling(sample):
    proposition, _ = example()
    for words in ("BARCO ao vizinho", "barco a o vizinho"):
        assert matching(sample.test, words, "vender") == [proposition]
    with pytest.raises(InputError, match="no proposition of comprar"):
        matching(sample.test, "barco ao vizinho", "comprar")


def test_gains_set_the_first_system_against_the_second(sample):
    halved = [each.with_arguments(each.arguments[:1]) for each in sample.test]
    row = gains({"test": (sample.test, sample.test, halved)}).loc["test"]
    assert (row["F1"], row["Opponent"]) == (100, score(sample.test, halved).f1)
    assert row["Gain"] == pytest.approx(100 - row["Opponent"])
    assert p_value(row["p"]) == "0.0001"
