import numpy as np
import pytest
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression

from srlbook import extract
from srlbook.errors import InputError
from srlbook.experiments.openie import training
from srlbook.experiments.openie.judged import sample_set
from srlbook.experiments.openie.verdicts import Verdicts, sentence_numbers
from srlbook.openie.judge import Judge, shipped_judge
from srlbook.storage import save_model


def test_the_arrays_predict_as_scikit_learn_does_after_saving(tmp_path):
    generator = np.random.default_rng(0)
    X = generator.random((200, 4))
    y = (X[:, 0] + X[:, 1] + generator.random(200) > 1.5).astype(int)
    forest = ExtraTreesClassifier(10, min_samples_leaf=3, random_state=0).fit(X[:150], y[:150])
    regression = LogisticRegression().fit(X, y)
    training.judge_of(forest, regression, list("abcd"), 0.5).save(tmp_path / "judge")
    facts = [dict(zip("abcd", row, strict=True), unknown=1) for row in X]
    scores = Judge.load(tmp_path / "judge").scores(facts)
    expected = (forest.predict_proba(X) + regression.predict_proba(X))[:, 1] / 2
    assert scores == pytest.approx(expected, abs=1e-6)


def test_a_judge_without_its_arrays_is_refused(tmp_path):
    save_model(tmp_path / "judge", "judge of triples", {"names": []}, {})
    with pytest.raises(InputError, match="damaged judge"):
        Judge.load(tmp_path / "judge")


def test_cross_validation_learns_a_rule_but_cannot_recognise_sentences():
    groups = np.repeat(np.arange(60), 6)
    y = np.random.default_rng(0).integers(0, 2, 60)[groups]

    def auc(facts):
        return training.cross_validate_judge(facts, y, groups, n_folds=3, trees=8).value("auc")

    assert auc([{f"sentence {group}": 1} for group in groups]) < 0.65
    assert auc([{f"class {each}": 1} for each in y]) == 1


def test_held_out_judges_cover_each_sentence_once_and_can_extract():
    triples = sample_set("portuguese")
    folds = training.held_out_judges(triples, triples, n_folds=2, trees=8)
    assert sorted(folds[0][0] + folds[1][0]) == sorted({each.sentence for each in triples})
    (ours,) = extract("Ana vendeu o barco.", min_score=0, judge=folds[0][1])
    assert ours.score != extract("Ana vendeu o barco.")[0].score


def test_the_shipped_judge_ranks_the_sample_which_it_has_not_seen():
    triples = sample_set("portuguese")
    scores = shipped_judge().scores(training.gather_evidence(triples))
    y = np.array([each.valid for each in triples], dtype=int)
    assert Verdicts(y, scores > 0.5, scores, sentence_numbers(triples)).value("auc") > 0.85
