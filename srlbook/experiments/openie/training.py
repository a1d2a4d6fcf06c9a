"""Training and cross-validating the judge. Run as a module, this makes the shipped one."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression

from srlbook.cache import cached
from srlbook.corpus.splits import grouped_folds
from srlbook.experiments.openie.alignment import locate
from srlbook.experiments.openie.judged import public_set
from srlbook.experiments.openie.triples import Triple, sentence_numbers
from srlbook.openie.evidence import GROUPS, Evidence, evidence
from srlbook.openie.judge import SHIPPED_JUDGE, Judge, as_matrix
from srlbook.openie.roles import role_triples
from srlbook.selection.folds import run_folds
from srlbook.text.pipeline import label
from srlbook.text.results import LabelledSentence

#: What a new judge weighs. In cross-validation the roles add nothing to these.
EVIDENCE = ("words", "tree")
TREES = 100
PENALTY = 0.15
#: A fact that holds of fewer training triples than this is ignored.
MIN_COUNT = 5


def label_sentences(texts: Iterable[str]) -> dict[str, LabelledSentence]:
    """Each distinct text, labelled as one sentence by the shipped models."""
    unique = sorted(set(texts))
    results = label([" ".join(text.split()) for text in unique], lines=True)
    return {text: sentences[0] for text, sentences in zip(unique, results, strict=True)}


def gather_evidence(triples: Sequence[Triple], groups: Collection[str] = GROUPS) -> list[Evidence]:
    """The evidence on triples that are given as text."""
    labelled = label_sentences(triple.sentence for triple in triples)
    rivals = {text: [each.triple for each in role_triples(one)] for text, one in labelled.items()}
    return [
        evidence(locate(each, one.parse.sentence), one, rivals[each.sentence], groups)
        for each in triples
        for one in [labelled[each.sentence]]
    ]


def between_names(triples: Sequence[Triple]) -> list[bool]:
    """For each triple, whether the tagger finds a proper name in both its arguments."""
    labelled = label_sentences(triple.sentence for triple in triples)
    trees = (labelled[each.sentence].parse.sentence for each in triples)
    return [locate(each, tree).has_names(tree) for each, tree in zip(triples, trees, strict=True)]


def restrict(facts: Sequence[Evidence], groups: Collection[str]) -> list[Evidence]:
    """The evidence of some groups only."""
    starts = tuple(groups)
    return [{name: each[name] for name in each if name.startswith(starts)} for each in facts]


@cached
def fit_judge(
    facts: Sequence[Evidence], y: np.ndarray, trees: int = TREES, C: float = PENALTY, seed: int = 0
) -> Judge:
    """A judge trained on the evidence of triples and their verdicts."""
    counts = Counter(name for each in facts for name, value in each.items() if value)
    names = sorted(name for name, count in counts.items() if count >= MIN_COUNT) or [""]
    X = as_matrix(facts, {name: column for column, name in enumerate(names)})
    forest = ExtraTreesClassifier(trees, max_depth=20, max_features=0.1, random_state=seed)
    regression = LogisticRegression(C=C, max_iter=1000).fit(csr_matrix(X, dtype=float), y)
    return judge_of(forest.fit(X, y), regression, names)


def judge_of(
    forest: ExtraTreesClassifier, regression: LogisticRegression, names: list[str]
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
        depth=max(int(tree.max_depth) for tree in trees),
        cutoff=0.5,
        roots=roots,
        features=np.concatenate([np.maximum(0, tree.feature) for tree in trees]),
        thresholds=np.concatenate([tree.threshold for tree in trees]).astype(np.float32),
        children=np.concatenate(children).ravel(),
        values=np.concatenate([tree.value[:, 0, 1] for tree in trees]).astype(np.float32),
        weights=np.append(regression.coef_, regression.intercept_),
    )


def train_judge(
    triples: Sequence[Triple], strict: Sequence[Triple] = (), *, trees: int = TREES, seed: int = 0
) -> Judge:
    """A judge that has learnt from judged triples, and rates new ones by their standard.

    It also learns from those in ``strict``, which were judged by a harsher one.
    """
    return fit_judge(*_examples(triples, strict), trees, seed=seed)


def held_out_judges(
    triples: Sequence[Triple], strict: Sequence[Triple], n_folds: int = 4, seed: int = 0
) -> dict[str, Judge]:
    """For each sentence of ``strict``, a judge like `train_judge`'s that has not seen its fold."""
    both, (facts, y) = [*triples, *strict], _examples(triples, strict)

    def fit(training: np.ndarray, _: np.ndarray) -> Judge:
        return fit_judge([facts[row] for row in training], y[training], seed=seed)

    folds = np.r_[[-1] * len(triples), grouped_folds(sentence_numbers(strict), n_folds, seed)]
    return {both[row].sentence: judge for rows, judge in run_folds(fit, folds) for row in rows}


def _examples(
    triples: Sequence[Triple], strict: Sequence[Triple]
) -> tuple[list[Evidence], np.ndarray]:
    """Evidence and verdicts. The strict triples carry a mark, so that a judge can allow for it."""
    both = [*triples, *strict]
    facts = gather_evidence(both, EVIDENCE)
    for each in facts[len(triples) :]:
        each["judged strictly"] = 1
    return facts, np.array([each.valid for each in both], dtype=int)


if __name__ == "__main__":
    lenient = [*public_set("ceten2016"), *public_set("ceten200")]
    train_judge(lenient, public_set("pud200")).save(SHIPPED_JUDGE)
