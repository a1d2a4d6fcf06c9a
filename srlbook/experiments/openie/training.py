"""Training and cross-validating the judge. Run as a module, this makes the shipped one."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import compress, product
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from scipy.sparse import csr_matrix
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression

from srlbook.cache import cached
from srlbook.corpus.splits import grouped_folds
from srlbook.experiments.openie.alignment import align
from srlbook.experiments.openie.judged import load_judged, public_set
from srlbook.experiments.openie.verdicts import Verdicts, sentence_numbers
from srlbook.openie.evidence import Evidence, evidence
from srlbook.openie.judge import SHIPPED_JUDGE, Judge, as_matrix
from srlbook.openie.roles import role_triples
from srlbook.openie.triples import Triple
from srlbook.text.pipeline import label

#: What each fit chooses among: the fewest triples in a leaf, the regression's C, and the cutoff.
LEAF_SIZES = (1, 3)
PENALTIES = (0.05, 0.15, 0.5)
CUTOFFS = (0.45, 0.5, 0.55)
TREES = 200
#: A fact that holds of fewer training triples than this is ignored.
MIN_COUNT = 5
_MAX_DEPTH = 20
_INNER_FOLDS = 3


def gather_evidence(triples: Sequence[Triple]) -> list[Evidence]:
    """The evidence on triples given as text, from the shipped parser and labeller."""
    texts = list(dict.fromkeys(triple.sentence for triple in triples))
    results = label([" ".join(text.split()) for text in texts], lines=True)
    known = {text: (one, role_triples(one)) for text, (one,) in zip(texts, results, strict=True)}
    return [
        evidence(align(triple, known[triple.sentence][0].parse.sentence), *known[triple.sentence])
        for triple in triples
    ]


def restrict(facts: Sequence[Evidence], groups: Collection[str]) -> list[Evidence]:
    """The evidence of some groups only."""
    starts = tuple(groups)
    return [{name: each[name] for name in each if name.startswith(starts)} for each in facts]


def _forest(X: np.ndarray, y: np.ndarray, leaf: int, trees: int, seed: int) -> ExtraTreesClassifier:
    return ExtraTreesClassifier(
        trees, max_depth=_MAX_DEPTH, min_samples_leaf=leaf, max_features=0.1, random_state=seed
    ).fit(X, y)


def _regression(X: np.ndarray, y: np.ndarray, C: float) -> LogisticRegression:
    return LogisticRegression(C=C, max_iter=1000).fit(csr_matrix(X, dtype=float), y)


def _tune(
    X: np.ndarray, y: np.ndarray, groups: np.ndarray, trees: int, seed: int
) -> tuple[int, float, float]:
    """The leaf size and C of best AUC, and their cutoff of best F, by folds of these rows alone."""
    folds = grouped_folds(groups, _INNER_FOLDS, seed)

    def held_out(fit: Callable[..., Any], *settings: float) -> np.ndarray:
        scores = np.zeros(len(y))
        for test in (folds == fold for fold in range(_INNER_FOLDS)):
            scores[test] = fit(X[~test], y[~test], *settings).predict_proba(X[test])[:, 1]
        return scores

    forests = {leaf: held_out(_forest, leaf, trees, seed) for leaf in LEAF_SIZES}
    regressions = {C: held_out(_regression, C) for C in PENALTIES}

    def quality(settings: tuple[int, float, float]) -> tuple[float, float]:
        leaf, C, cutoff = settings
        scores = (forests[leaf] + regressions[C]) / 2
        verdicts = Verdicts(y, scores >= cutoff, scores, groups)
        return verdicts.value("auc"), verdicts.value("f")

    return max(product(LEAF_SIZES, PENALTIES, CUTOFFS), key=quality)


@cached
def fit_judge(
    facts: Sequence[Evidence], y: np.ndarray, groups: np.ndarray, trees: int = TREES, seed: int = 0
) -> Judge:
    """A judge tuned and trained on the evidence of triples, their verdicts and their sentences."""
    counts = Counter(name for each in facts for name, value in each.items() if value)
    names = sorted(name for name, count in counts.items() if count >= MIN_COUNT) or [""]
    X = as_matrix(facts, {name: column for column, name in enumerate(names)})
    leaf, C, cutoff = _tune(X, y, groups, max(1, trees // 4), seed)
    return judge_of(_forest(X, y, leaf, trees, seed), _regression(X, y, C), names, cutoff)


def judge_of(
    forest: ExtraTreesClassifier, regression: LogisticRegression, names: list[str], cutoff: float
) -> Judge:
    """Two fitted classifiers as plain arrays."""
    trees = [each.tree_ for each in forest.estimators_]
    roots = np.cumsum([0, *(tree.node_count for tree in trees[:-1])])
    children = []
    for root, tree in zip(roots, trees, strict=True):
        both = np.column_stack([tree.children_left, tree.children_right])
        children.append(root + np.where(both < 0, np.arange(len(both))[:, None], both))
    return Judge(
        names,
        max(int(tree.max_depth) for tree in trees),
        cutoff,
        roots,
        features=np.concatenate([np.maximum(0, tree.feature) for tree in trees]),
        thresholds=np.concatenate([tree.threshold for tree in trees]).astype(np.float32),
        children=np.concatenate(children).ravel(),
        values=np.concatenate([tree.value[:, 0, 1] for tree in trees]).astype(np.float32),
        weights=np.append(regression.coef_, regression.intercept_),
    )


def _judge_fold(
    facts: Sequence[Evidence],
    y: np.ndarray,
    groups: np.ndarray,
    test: np.ndarray,
    trees: int,
    seed: int,
) -> tuple[np.ndarray, np.ndarray]:
    judge = fit_judge(list(compress(facts, ~test)), y[~test], groups[~test], trees, seed)
    scores = judge.scores(list(compress(facts, test)))
    return scores >= judge.cutoff, scores


def cross_validate_judge(
    facts: Sequence[Evidence],
    y: np.ndarray,
    groups: np.ndarray,
    *,
    n_folds: int = 10,
    trees: int = TREES,
    seed: int = 0,
) -> Verdicts:
    """Each triple's verdict by a judge that was tuned and trained without its sentence."""
    folds = grouped_folds(groups, n_folds, seed)
    tests = [folds == fold for fold in range(n_folds)]
    results = Parallel()(
        delayed(_judge_fold)(facts, y, groups, test, trees, seed) for test in tests
    )
    predicted, scores = np.zeros(len(y), dtype=int), np.zeros(len(y))
    for test, result in zip(tests, results, strict=True):
        predicted[test], scores[test] = result
    return Verdicts(y, predicted, scores, groups)


def train_judge(
    triples: Sequence[Triple], strict: Sequence[Triple] = (), *, trees: int = TREES, seed: int = 0
) -> Judge:
    """A judge that has learnt from judged triples, and rates new ones by their standard.

    It also learns from those in ``strict``, which were judged by a harsher one. They carry a mark
    that new triples lack, so that the trees can allow for the difference.
    """
    both = [*triples, *strict]
    facts = gather_evidence(both)
    for each in facts[len(triples) :]:
        each["judged strictly"] = 1
    y = np.array([triple.valid for triple in both], dtype=int)
    return fit_judge(facts, y, sentence_numbers(both), trees, seed)


def held_out_judges(
    triples: Sequence[Triple],
    strict: Sequence[Triple],
    *,
    n_folds: int = 5,
    trees: int = TREES,
    seed: int = 0,
) -> list[tuple[list[str], Judge]]:
    """For each fold of the sentences of ``strict``, a judge trained on all other sentences."""
    folds = grouped_folds(sentence_numbers(strict), n_folds, seed)
    parts = [
        sorted({each.sentence for each, its in zip(strict, folds, strict=True) if its == fold})
        for fold in range(n_folds)
    ]
    kept = (
        [[t for t in each if t.sentence not in part] for each in (triples, strict)]
        for part in map(set, parts)
    )
    judges = Parallel()(delayed(train_judge)(*sets, trees=trees, seed=seed) for sets in kept)
    return list(zip(parts, judges, strict=True))


if __name__ == "__main__":
    train_judge(load_judged("full").together, public_set("pud200")).save(SHIPPED_JUDGE)
