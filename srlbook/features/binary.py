"""Binarisation (section 4.1.2): one 0/1 column for each pair of a feature and a value."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_matrix

from srlbook.corpus.records import Argument, Proposition, sentence_groups
from srlbook.errors import InputError
from srlbook.features.choice import Choice, choose
from srlbook.features.tokens import NONE, Column, Tokens

#: The class of a token that heads no argument.
NO_ROLE = "*"
#: Values that say that something is not there. They get no column: the reading that agrees best
#: with the thesis's own predictions.
MISSING = frozenset({NONE, "absent"})


def categorical(tokens: Tokens, features: Choice | None = None) -> dict[str, Column]:
    """The values of the features, or else of all the thesis's, for every example."""
    phrases = all(sentence.brackets for sentence in tokens.sentences)
    chosen = choose("all" if features is None else features, phrases)
    return {feature.name: feature.compute(tokens) for feature in chosen}


@dataclass(frozen=True)
class Vocabulary:
    """The thesis's dictionary: each feature's known values, numbered through as columns."""

    values: Mapping[str, Sequence[str]]

    @classmethod
    def of(cls, columns: Mapping[str, Column]) -> Self:
        """Every value that occurs, but for the `MISSING` ones."""
        return cls(
            {
                name: [
                    value
                    for code in np.flatnonzero(np.bincount(codes)).tolist()
                    if (value := values[code]) not in MISSING
                ]
                for name, (codes, values) in columns.items()
            }
        )

    def __len__(self) -> int:
        return sum(map(len, self.values.values()))

    def pairs(self) -> list[tuple[str, str]]:
        """The feature and value of each column."""
        return [(name, value) for name, values in self.values.items() for value in values]

    def columns(self, names: Iterable[str]) -> NDArray[np.intp]:
        """The columns that belong to the named features, in ascending order."""
        wanted = set(names)
        sizes = [len(values) for values in self.values.values()]
        return np.flatnonzero(np.repeat([name in wanted for name in self.values], sizes))

    def keep(self, columns: NDArray[np.intp]) -> Self:
        """The vocabulary of these columns, which must ascend."""
        pairs = self.pairs()
        kept: dict[str, list[str]] = {}
        for column in columns.tolist():
            kept.setdefault(pairs[column][0], []).append(pairs[column][1])
        return type(self)(kept)

    def binarise(self, columns: Mapping[str, Column]) -> csr_matrix:
        """The 0/1 matrix of examples by columns. An unknown value sets no column."""
        numbered, offset = [], 0
        for name, known in self.values.items():
            number = {value: column for column, value in enumerate(known, offset)}
            codes, values = columns[name]
            numbered.append(np.array([number.get(value, -1) for value in values], np.int32)[codes])
            offset += len(known)
        table = np.array(numbered).T
        present = table >= 0
        indices, ends = table[present], np.append(0, np.cumsum(present.sum(axis=1)))
        ones = np.ones(len(indices), np.float32)  # Small integers would overflow in X.T @ X.
        return csr_matrix((ones, indices, ends), (len(table), offset))


@dataclass(frozen=True)
class Examples:
    """Labelled tokens as a classifier takes them; ``groups`` numbers their sentences."""

    X: csr_matrix
    y: NDArray[np.str_]
    groups: NDArray[np.intp]
    vocabulary: Vocabulary


def encode(
    propositions: Sequence[Proposition],
    features: Choice | None = None,
    vocabulary: Vocabulary | None = None,
) -> Examples:
    """One example for each token of each proposition: the matrix ``X`` and the roles ``y``.

    ``features`` is one or a list of: a feature's name in the thesis; a set (``"all"``, the default,
    ``"table15"``, ``"token"``, ``"sentence"``, ``"predicate"``, ``"constituents"`` or
    ``"dependencies"``); a function of ``(proposition, token)``, whose values count as categories.
    To encode unseen propositions, give the ``vocabulary`` of the training examples, and again the
    ``features`` if some are your own.
    """
    tokens = Tokens(propositions)
    if features is None and vocabulary is not None:
        features = list(vocabulary.values)
    columns = categorical(tokens, features)
    vocabulary = Vocabulary.of(columns) if vocabulary is None else vocabulary
    if lacking := vocabulary.values.keys() - columns:
        raise InputError(f"the vocabulary needs the feature {min(lacking)!r}")
    roles = []
    for each in propositions:
        of_token = [NO_ROLE] * len(each.sentence)
        for argument in each.arguments:
            of_token[argument.token] = argument.role
        roles += of_token
    groups = np.array(sentence_groups(propositions), int)[tokens.proposition]
    return Examples(vocabulary.binarise(columns), np.array(roles), groups, vocabulary)


def with_roles(propositions: Sequence[Proposition], roles: ArrayLike) -> list[Proposition]:
    """The propositions with the roles that any model gave their tokens, ready for `score`.

    ``roles`` has one for each token, in the order of `encode`'s rows, and ``"*"`` for no role.
    """
    roles, starts = np.asarray(roles), np.cumsum([0, *(len(p.sentence) for p in propositions)])
    if roles.shape != (starts[-1],):
        raise InputError(f"roles of shape {roles.shape} do not fit {starts[-1]:,} tokens")
    labelled = []
    for each, found in zip(propositions, np.split(roles, starts[1:]), strict=False):
        pairs = [(role, token) for token, role in enumerate(found.tolist()) if role != NO_ROLE]
        if not all(isinstance(role, str) for role, _ in pairs):
            raise InputError(f"a role is text such as 'A1', or {NO_ROLE!r} for none")
        labelled.append(each.with_arguments(Argument(*pair) for pair in pairs))
    return labelled
