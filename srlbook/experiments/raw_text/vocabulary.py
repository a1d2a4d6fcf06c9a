"""What the networks know before training: the pieces of words, and the classes of each output."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from srlbook.corpus.parses import Parse
from srlbook.corpus.records import Proposition
from srlbook.downloads import fetch
from srlbook.recipes.encoder.vectors import Encoder
from srlbook.text.network import PREDICATE
from srlbook.text.spelling import fold, rule_of

_PIECE_WIDTH = 224
#: A class must be seen this often to be learned.
_OFTEN = 3


def wordnet_lemmas(kind: str = "") -> list[str]:
    """OpenWordNet-PT's lemmas: all, or for ``kind`` "v" those of verbs."""
    lines = fetch("lexicons/openwordnet-pt.tab").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines)
    return [row[2] for row in rows if row[1] == "lemma" and row[0].endswith(kind)]


def classes(parses: Sequence[Parse], propositions: Iterable[Proposition]) -> dict[str, list[Any]]:
    """The classes of each output, commonest first, and the verbs that the lemmatiser knows."""
    words = [
        row
        for s in (parse.sentence for parse in parses)
        for row in zip(s.forms, s.lemmas, s.tags, s.morphs, s.functions, strict=True)
    ]
    _, lemmas, tags, morphs, functions = zip(*words, strict=True)
    pairs = [(form, lemma) for form, lemma, tag, *_ in words if tag != "PROPN"]
    lines = Path(__file__).with_name("conjugations.txt").read_text("utf-8").splitlines()
    conjugated = [(form, row[0]) for row in map(str.split, lines) for form in row[1:]]
    rules = _common(rule_of(*pair) for pair in pairs + conjugated * _OFTEN)
    verbs = [lemma for lemma, tag in zip(lemmas, tags, strict=True) if tag in ("VERB", "AUX")]
    verbs = _common(verbs + wordnet_lemmas("v"), often=1)
    return {
        "tags": [*_common(tags), "VERB" + PREDICATE, "AUX" + PREDICATE],
        "morphs": _common(morphs),
        "lemmas": rules,
        "starts": [False, True],
        "relations": _common(functions),
        "roles": ["", *_common((a.role for each in propositions for a in each.arguments), 5)],
        "verbs": [verb for verb in verbs if re.fullmatch("[a-zà-ü-]*([aei]r|p[oô]r)", verb)],
    }


def without_misspelt(verbs: Sequence[str]) -> list[str]:
    """The verbs less such slips of the treebank as *vendir*, beside the commoner *vender*."""
    listed, commonest = set(wordnet_lemmas("v")), {verb[:-2]: verb for verb in reversed(verbs)}
    return [verb for verb in verbs if verb in listed or commonest[verb[:-2]] == verb]


def _common(values: Iterable[Any], often: int = _OFTEN) -> list[Any]:
    return [value for value, count in Counter(values).most_common() if count >= often]


def pieces(encoder: Encoder, words: Iterable[str]) -> tuple[dict[str, float], NDArray[np.float32]]:
    """The encoder's pieces of these words, folded: their log probabilities and their vectors.

    Pieces that fold alike share a weighted mean, and vectors keep their principal components. Row
    0, all zeros, stands for no piece.
    """
    known = json.loads(encoder.tokenizer.backend_tokenizer.to_str())["model"]["vocab"]
    table = encoder.model.get_input_embeddings().weight.float().cpu().numpy()
    counts = Counter(words)
    merged: dict[str, Counter[int]] = defaultdict(Counter)
    cut = encoder.tokenizer(list(counts), add_special_tokens=False)["input_ids"]
    for numbers, count in zip(cut, counts.values(), strict=True):
        for number in numbers:
            merged[fold(known[number][0])][number] += count
    scores = {
        piece: round(float(np.logaddexp.reduce([known[number][1] for number in found])), 2)
        for piece, found in merged.items()
    }
    means = np.array([np.average(table[[*n]], 0, [*n.values()]) for n in merged.values()])
    means -= means.mean(0)
    vectors = means @ np.linalg.eigh(means.T @ means).eigenvectors[:, -_PIECE_WIDTH:]
    vectors /= vectors.std(1, keepdims=True)
    return scores, np.vstack([0 * vectors[0], vectors]).astype(np.float32)
