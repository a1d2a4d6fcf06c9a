"""A triple as tokens of a parsed sentence, and as an extractor proposes it."""

from collections.abc import Sequence
from typing import NamedTuple

from srlbook.corpus.records import Sentence
from srlbook.syntax.commitment import Commitment

#: The simple prepositions of Portuguese.
PREPOSITIONS = {
    *("a", "ante", "após", "até", "com", "contra", "de", "desde", "durante", "em", "entre"),
    *("para", "perante", "por", "sem", "sob", "sobre", "trás"),
}


class Candidate(NamedTuple):
    """A triple as the numbers of its tokens. That of an apposition has no ``rel``."""

    arg1: Sequence[int]
    rel: Sequence[int]
    arg2: Sequence[int]

    def has_names(self, sentence: Sentence) -> bool:
        """Whether each argument holds a proper name."""
        return all("PROPN" in [sentence.tags[token] for token in part] for part in self[::2])


class Proposal(NamedTuple):
    """A triple, how the text stands to it, and what its score comes from.

    ``basis`` is the triple that the judge is shown, which for an item of a list is the whole list.
    For a kind of triple that judges were never shown, it is the score itself.
    """

    triple: Candidate
    commitment: Commitment
    basis: Candidate | float

    @property
    def stands_alone(self) -> bool:
        """Whether its parts hold every word that denies or hedges it."""
        return all(any(cue in part for part in self.triple) for cue in self.commitment.cues)
