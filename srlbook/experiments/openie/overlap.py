"""Extracted triples scored by the words they share with gold ones, in the manner of CaRB.

A pair of triples is compared part by part, on words without case, punctuation or contractions,
and earns nothing unless the relations share a word. For recall each gold triple takes its best
extraction. For precision, pairs are matched one to one, best first, so repeats do not pay.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from srlbook.errors import InputError
from srlbook.experiments.openie.triples import Triple, split_words
from srlbook.openie.results import Extraction
from srlbook.scoring import Comparison, bootstrap_interval, paired_test

Match = Callable[[Triple, Triple], tuple[float, float]]


def _rates(totals: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Precision, recall and F1 in percent, from summed rows of `Overlap.counts`."""
    precise, extracted, recalled, gold = np.moveaxis(totals, -1, 0)
    precision, recall = (
        100 * precise / np.maximum(1, extracted),
        100 * recalled / np.maximum(1, gold),
    )
    return precision, recall, 2 * precision * recall / np.maximum(1e-12, precision + recall)


def _f1(totals: np.ndarray) -> np.ndarray:
    return _rates(totals)[2]


def pair_overlap(gold: Triple, extracted: Triple) -> tuple[float, float]:
    """The share of the extraction's words that the gold triple has too, and the reverse."""
    expected, found = ([Counter(split_words(p)) for p in t.parts] for t in (gold, extracted))
    shared = [(ours & theirs).total() for ours, theirs in zip(found, expected, strict=True)]
    if not shared[1]:
        return 0.0, 0.0
    precision, recall = (sum(shared) / sum(map(Counter.total, t)) for t in (found, expected))
    return precision, recall


def exact_match(gold: Triple, extracted: Triple) -> tuple[float, float]:
    """Full credit if the first arguments have the same words, and so has the rest.

    Where the relation ends is left free, since the gold itself puts a preposition on either side.
    """
    expected, found = (
        (split_words(each.arg1), split_words(f"{each.rel} {each.arg2}"))
        for each in (gold, extracted)
    )
    return (1.0, 1.0) if expected == found else (0.0, 0.0)


@dataclass(frozen=True)
class Overlap:
    """For each sentence, its extractions' scores and `pair_overlap`s.

    An array of ``pairs`` has the shape (gold, extracted, 2).
    """

    scores: list[np.ndarray]
    pairs: list[np.ndarray]

    def above(self, min_score: float) -> "Overlap":
        """The same without the extractions that score less."""
        kept = [scores >= min_score for scores in self.scores]
        return Overlap(
            [scores[keep] for scores, keep in zip(self.scores, kept, strict=True)],
            [pairs[:, keep] for pairs, keep in zip(self.pairs, kept, strict=True)],
        )

    def counts(self) -> np.ndarray:
        """A row a sentence: credit for precision, extractions, credit for recall, gold triples."""
        rows = []
        for pairs in self.pairs:
            unmatched, precise = pairs[..., 0].copy(), 0.0
            while unmatched.any():
                gold, extracted = np.unravel_index(unmatched.argmax(), unmatched.shape)
                precise += unmatched[gold, extracted]
                unmatched[gold, :] = unmatched[:, extracted] = 0
            recalled = pairs[..., 1].max(axis=1, initial=0).sum()
            rows.append((precise, pairs.shape[1], recalled, pairs.shape[0]))
        return np.array(rows)

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall, in percent."""
        return float(_f1(self.counts().sum(axis=0)))

    def summary(self) -> dict[str, float | tuple[float, float]]:
        """The scores in percent and F1's 95% interval over sentences, as a row of a table."""
        counts = self.counts()
        precision, recall, f1 = map(float, _rates(counts.sum(axis=0)))
        return {
            "Triples": int(counts[:, 1].sum()),
            "Precision": precision,
            "Recall": recall,
            "F1": f1,
            "Interval": bootstrap_interval(counts, _f1),
        }

    def minus(self, other: "Overlap") -> Comparison:
        """How far this system's F1 is above another's on the same gold."""
        return paired_test(self.counts(), other.counts(), _f1)

    def curve(self) -> pd.DataFrame:
        """Precision, recall and F1 for each minimum score, in hundredths, that changes them."""
        thresholds = np.unique(np.floor(100 * np.concatenate(self.scores)) / 100)
        rows = [_rates(self.above(each).counts().sum(axis=0)) for each in thresholds]
        index = pd.Index(thresholds, name="min_score")
        return pd.DataFrame(rows, index, ["precision", "recall", "f1"], dtype=float)


def score_overlap(
    judged: Iterable[Triple], extracted: Iterable[Triple], match: Match = pair_overlap
) -> Overlap:
    """Extractions against the valid ones of ``judged``, on all of its sentences."""
    sentences: dict[str, tuple[list[Triple], list[Triple]]] = {}
    for triple in judged:
        sentences.setdefault(triple.sentence, ([], []))[0].extend([triple] * bool(triple.valid))
    if not any(gold for gold, _ in sentences.values()):
        raise InputError("no triple is judged valid, so there is no gold to score against")
    for triple in extracted:
        sentences.get(triple.sentence, ([], []))[1].append(triple)
    return Overlap(
        [np.array([triple.score for triple in found]) for _, found in sentences.values()],
        [
            np.reshape([match(g, f) for g in gold for f in found], (len(gold), len(found), 2))
            for gold, found in sentences.values()
        ],
    )


def as_triples(sentence: str, extractions: Iterable[Extraction]) -> list[Triple]:
    """A sentence's extractions as the scorer takes them."""
    return [
        Triple(sentence, one.arg1.text, one.implied or one.rel.text, one.arg2.text, None, one.score)
        for one in extractions
    ]
