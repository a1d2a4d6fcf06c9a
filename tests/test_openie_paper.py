"""The paper's features, selection and classifiers, against hand-worked cases and Weka."""

import re

import numpy as np
import pytest
from sklearn.metrics import precision_recall_fscore_support, roc_auc_score
from sklearn.utils.estimator_checks import check_estimator

from srlbook.corpus.splits import grouped_folds
from srlbook.experiments.openie import classifiers
from srlbook.experiments.openie.c45 import C45
from srlbook.experiments.openie.cfs import CorrelationSelector
from srlbook.experiments.openie.paper_features import QUESTIONS, paper_features, paper_matrix
from srlbook.experiments.openie.triples import Triple
from srlbook.experiments.openie.verdicts import Verdicts

NAMES = list(QUESTIONS)


@pytest.fixture(params=["cetenfolha", "en_reverb"])
def weka(request, oracles):
    """The features, the classes, and a function that gives the text of one of Weka's outputs."""

    def output(suffix):
        return (oracles / "weka" / f"{request.param}.{suffix}").read_text()

    data = np.loadtxt(output("arff").split("@data")[1].split(), delimiter=",", dtype=int)
    return data[:, :-1], data[:, -1], output


@pytest.mark.parametrize(
    ("triple", "language", "expected"),
    [
        (("Ana vive no Porto.", "Ana", "vive em", "o Porto"), "pt", "F1 F8 F9 F10 F11 F12"),
        (
            ("Ana, cansada, passou pelas ruas.", "Ana", "passou pelas", "ruas"),
            "pt",
            "F1 F5 F10 F12",
        ),
        (
            ("Ana saiu do bar com pressa" + " e" * 30, "Ana", "saiu do bar com", "Rui"),
            "pt",
            "F3 F9",
        ),
        (("It was made by Ann.", "It", "was made by", "Ann"), "en", "F1 F4 F9 F10 F11 F12"),
    ],
)
def test_the_twelve_features(triple, language, expected):
    answers = paper_features(Triple(*triple), language)
    assert [name for name, yes in zip(NAMES, answers, strict=True) if yes] == expected.split()


@pytest.mark.parametrize(
    ("file", "arff", "language"),
    [("judged_pt", "cetenfolha", "pt"), ("judged_en_reverb", "en_reverb", "en")],
)
def test_the_features_equal_those_given_to_weka(oracles, file, arff, language):
    expected = (oracles / "weka" / f"{arff}.arff").read_text().split("@data")[1].split()
    lines = (oracles / "openie" / f"{file}.tsv").read_text("utf-8").splitlines()[1:]
    triples = [Triple(*row[3:7], row[7] == "1") for row in (line.split("\t") for line in lines)]
    rows = np.column_stack(paper_matrix(triples[: len(expected)], language))
    for triple, row, line in zip(triples, rows, expected, strict=False):
        # The reference leaves "daqui" whole.
        assert ",".join(map(str, row)) == line or "daqui" in triple.sentence


@pytest.mark.parametrize(("confidence", "file"), [(0.25, "j48.txt"), (None, "j48_unpruned.txt")])
def test_the_tree_is_wekas(weka, confidence, file):
    X, y, output = weka
    assert f"--\n\n{C45(confidence).fit(X, y).as_text(NAMES)}\n\nNumber of" in output(file)


@pytest.mark.parametrize(("name", "file"), [("C4.5", "j48"), ("Naive Bayes", "nb")])
def test_the_probabilities_are_wekas(weka, name, file):
    X, y, output = weka
    rows = output(f"{file}_predictions.csv").split()[1:]
    expected = [float(row.split(",")[-1].lstrip("*")) for row in rows]
    ours = classifiers.fit_classifier(name, X, y).predict_proba(X)[:, 1]
    assert ours == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize(("local", "file"), [(True, "cfs.txt"), (False, "cfs_no_local.txt")])
def test_the_selection_is_wekas(weka, local, file):
    X, y, output = weka
    selector = CorrelationSelector(locally_predictive=local).fit(X, y)
    chosen = ",".join(map(str, selector.get_support(indices=True) + 1))
    assert f"Selected attributes: {chosen} :" in output(file)
    assert round(selector.merit_, 3) == float(re.search(r"found: +(\S+)", output(file))[1])


def test_the_selection_drops_copies_and_noise_and_keeps_its_start():
    a, b, noise = np.random.default_rng(0).integers(0, 2, (3, 400))
    X, y = np.column_stack([noise, a, 1 - a, b, 0 * a]), a + 2 * b
    selector = CorrelationSelector(locally_predictive=False)
    assert selector.fit(X, y).get_support(indices=True).tolist() == [1, 3]
    assert selector.merit_ == pytest.approx(2 * (2 / 3) / 2**0.5, abs=0.01)
    assert CorrelationSelector(start=(0,)).fit(X, y).get_support()[0]


def test_the_tree_splits_many_ways_and_answers_an_unseen_value_with_the_majority():
    tree = C45().fit([[0]] * 4 + [[1]] * 9 + [[2]] * 4, list("aaaabbbbbbbbbcccc"))
    assert tree.predict([[0], [1], [2], [7]]).tolist() == list("abcb")


@pytest.mark.parametrize("estimator", [C45(), CorrelationSelector()], ids=repr)
def test_scikit_learns_conventions(estimator):
    nominal = {"check_classifiers_train": "continuous values are all distinct categories"}
    nominal["check_classifiers_classes"] = nominal["check_classifiers_train"]
    assert check_estimator(estimator, expected_failed_checks=nominal, on_skip=None)


def test_weighted_scores_and_auc_equal_scikit_learns():
    generator = np.random.default_rng(0)
    y = (generator.random(300) < 0.7).astype(int)
    scores = np.round(y + generator.normal(size=300), 1)
    verdicts = Verdicts(y, (scores > 0.8).astype(int), scores, np.arange(300) // 3)
    expected = precision_recall_fscore_support(y, verdicts.predicted, average="weighted")[:3]
    assert [verdicts.value(each) for each in ("precision", "recall", "f")] == pytest.approx(
        expected
    )
    assert verdicts.value("auc") == pytest.approx(roc_auc_score(y, scores))
    for measure in ("f", "auc"):
        low, high = verdicts.interval(measure)
        assert 0.02 < verdicts.value(measure) - low < 0.08 > high - verdicts.value(measure) > 0.02


def test_only_ungrouped_folds_let_a_classifier_recognise_the_sentence():
    groups = np.repeat(np.arange(40), 6)
    X, y = np.eye(40, dtype=int)[groups], groups % 2
    blind, grouped = (
        classifiers.validate_classifier("Naive Bayes", X, y, groups, folds).value("f")
        for folds in (classifiers.weka_folds(y), grouped_folds(groups, 10, 0))
    )
    assert blind > 0.95 and grouped < 0.6
