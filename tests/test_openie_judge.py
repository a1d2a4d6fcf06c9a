import numpy as np
import pytest
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression

from srlbook import extract, read_judged, train_judge
from srlbook.corpus.splits import grouped_folds
from srlbook.errors import InputError
from srlbook.experiments.openie import training
from srlbook.experiments.openie.judged import sample_set
from srlbook.experiments.openie.triples import sentence_numbers
from srlbook.experiments.openie.verdicts import Verdicts, held_out_verdicts
from srlbook.openie.judge import Judge, shipped_judge
from srlbook.storage import save_model


def test_the_arrays_predict_as_scikit_learn_does_after_saving(tmp_path):
    generator = np.random.default_rng(0)
    X = generator.random((200, 4))
    y = (X[:, 0] + X[:, 1] + generator.random(200) > 1.5).astype(int)
    forest = ExtraTreesClassifier(10, min_samples_leaf=3, random_state=0).fit(X[:150], y[:150])
    regression = LogisticRegression().fit(X, y)
    training.judge_of(forest, regression, list("abcd")).save(tmp_path / "judge")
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
        def rate(seen, unseen):
            judge = training.fit_judge([facts[row] for row in seen], y[seen], 8)
            return judge.scores([facts[row] for row in unseen])

        return held_out_verdicts(rate, y, groups, grouped_folds(groups, 3, 0)).value("auc")

    assert auc([{f"sentence {group}": 1} for group in groups]) < 0.65
    assert auc([{f"class {each}": 1} for each in y]) == 1


def test_a_judge_of_ones_own_rates_what_is_extracted(sample_folder):
    judge = train_judge(read_judged(sample_folder / "openie" / "portuguese.tsv"), trees=8)
    (ours,) = extract("Ana vendeu o barco.", min_score=0, judge=judge)
    assert 0.5 < ours.score != extract("Ana vendeu o barco.")[0].score


def test_the_shipped_judge_ranks_the_sample_which_it_has_not_seen():
    triples = sample_set("portuguese")
    scores = shipped_judge().scores(training.gather_evidence(triples))
    y = np.array([each.valid for each in triples], dtype=int)
    assert Verdicts(y, scores > 0.5, scores, sentence_numbers(triples)).value("auc") > 0.85
