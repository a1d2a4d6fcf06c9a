"""The pretrained encoder under the accurate model. It needs the extra ``encoder``."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from srlbook.recipes.encoder.vectors import Encoder

ENCODER = "FacebookAI/xlm-roberta-large"
#: A word's vector is the mean of the lower half of these layers beside the mean of the upper half.
LAYERS = tuple(range(7, 19))


@cache
def load_encoder() -> Encoder:
    """The encoder, which is downloaded the first time."""
    return Encoder(ENCODER, LAYERS)


def encode(sentences: Sequence[Sequence[str]]) -> list[NDArray[np.float16]]:
    """For each sentence, given in the network's words, one row for each word."""
    written = [_as_written(words) for words in sentences]
    found = load_encoder().encode(written)
    halves = (found[words].reshape(len(words), 2, len(LAYERS) // 2, -1) for words in written)
    return [each.mean(2, np.float32).reshape(len(each), -1).astype(np.float16) for each in halves]


def _as_written(words: Sequence[str]) -> tuple[str, ...]:
    """The words with each pronoun's hyphen on the word before, and not set in capitals."""
    if " ".join(words).isupper():
        words = [words[0].capitalize(), *map(str.lower, words[1:])]
    clitics = [word[0] == "-" and word[1:].isalpha() for word in words]
    return tuple(
        word[own:] + "-" * following
        for word, (own, following) in zip(words, pairwise([*clitics, False]), strict=True)
    )
