"""A triple as three strings, and the words by which two of them are compared."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from srlbook.corpus.contractions import CONTRACTIONS

_WORD = re.compile(r"\w+")


class Triple(NamedTuple):
    """A relation between two arguments, said to hold in a sentence.

    ``valid`` is a verdict on it, where there is one; ``score`` is its extractor's confidence.
    """

    sentence: str
    arg1: str
    rel: str
    arg2: str
    valid: bool | None = None
    score: float = 1.0

    @property
    def parts(self) -> tuple[str, str, str]:
        """The first argument, the relation and the second argument."""
        return self.arg1, self.rel, self.arg2


def words(text: str) -> list[str]:
    """The runs of letters and digits in a text, in lower case."""
    return _WORD.findall(unicodedata.normalize("NFC", text).lower())


def split_words(text: str) -> list[str]:
    """The `words` of a Portuguese text with contractions taken apart: *do* gives *de*, *o*."""
    return [part for word in words(text) for part in CONTRACTIONS.get(word, (word,))]


def sentence_numbers(triples: Sequence[Triple]) -> np.ndarray:
    """For each triple, a number that it shares with the others of its sentence."""
    return np.unique([triple.sentence for triple in triples], return_inverse=True)[1]
