"""The twelve yes-or-no features of Souza and Claro's Table 4."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from srlbook.corpus.contractions import CONTRACTIONS
from srlbook.experiments.openie.triples import Triple, split_words, words
from srlbook.openie.candidates import PREPOSITIONS

Language = Literal["pt", "en"]

#: The prepositions of F2 to F8. English has nothing like *pela* and *pelo*.
ENDINGS: dict[str, list[str | None]] = {
    "pt": ["de", "com", "por", "pela", "pelo", "para", "em"],
    "en": ["of", "with", "by", None, None, "for", "in"],
}
_ENGLISH = (
    "about after against as at between by during for from in into of on over through to under with"
)
#: For each word that is or holds a preposition, the ending that it counts as.
_ENDING_OF = {
    "pt": {word: word for word in PREPOSITIONS}
    | {word: word[:4] if first == "por" else first for word, (first, _) in CONTRACTIONS.items()},
    "en": {word: word for word in _ENGLISH.split()},
}

#: What each feature asks of a triple.
QUESTIONS = {
    "F1": "Does the triple leave out fewer than 30 characters of the sentence?",
    **{
        f"F{number}": f"Is the last preposition of the relation “{word}”"
        + (f" (“{english}”)?" if english else " (“by the”)?")
        for number, (word, english) in enumerate(zip(*ENDINGS.values(), strict=True), 2)
    },
    "F9": "Do the first argument and the relation stand together in the sentence?",
    "F10": "Do the relation and the second argument?",
    "F11": "Do all three parts?",
    "F12": "Has the sentence fewer than 30 words?",
}


def paper_features(triple: Triple, language: Language = "pt") -> list[bool]:
    """The answers to `QUESTIONS`, in their order.

    The paper does not say what "contained in the sentence" means. Here it is a run of words with
    contractions split, so that *vive em* + *o Porto* is found in *vive no Porto*.
    """
    split = split_words if language == "pt" else words
    sentence = f" {' '.join(split(triple.sentence))} "
    known = _ENDING_OF[language]
    last = next((known[word] for word in reversed(words(triple.rel)) if word in known), "")
    runs = (triple.parts[:2], triple.parts[1:], triple.parts)
    return [
        len(triple.sentence) - len(" ".join(triple.parts)) < 30,
        *(last == ending for ending in ENDINGS[language]),
        *(f" {' '.join(split(' '.join(run)))} " in sentence for run in runs),
        len(words(triple.sentence)) < 30,
    ]


def paper_matrix(
    triples: Sequence[Triple], language: Language = "pt"
) -> tuple[np.ndarray, np.ndarray]:
    """The features, of shape (triples, 12), and the verdicts, both as 0 and 1."""
    X = np.array([paper_features(triple, language) for triple in triples], dtype=int)
    return X, np.array([triple.valid for triple in triples], dtype=int)
