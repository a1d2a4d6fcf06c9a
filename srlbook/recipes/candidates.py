"""The tokens that may head an argument, as the recipes ``linear`` and ``encoder`` take them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from srlbook.corpus.records import Proposition

#: A candidate's attributes, by name.
Row = dict[str, str]


class Candidates(NamedTuple):
    """The candidate arguments of many propositions: their tokens, content words and attributes."""

    #: Proposition ``i`` has the rows from ``starts[i]`` up to ``starts[i + 1]``.
    starts: list[int]
    tokens: list[int]
    contents: list[int]
    rows: list[Row]


def gold_roles(propositions: Sequence[Proposition], candidates: Candidates) -> list[str]:
    """Each candidate's role; empty for one that has none."""
    roles = []
    for each, start, end in zip(
        propositions, candidates.starts, candidates.starts[1:], strict=False
    ):
        given = {argument.token: argument.role for argument in each.arguments}
        roles += [given.get(token, "") for token in candidates.tokens[start:end]]
    return roles


def role_numbers(found: Sequence[str], roles: Sequence[str]) -> NDArray[np.intp]:
    """The place of each role among ``roles``; 0, as for no role, where it has none."""
    numbers = {role: number for number, role in enumerate(roles)}
    return np.array([numbers.get(role, 0) for role in found], np.intp)
