"""From each candidate's probabilities to the arguments of a whole proposition."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from srlbook.corpus.records import Argument, Proposition
from srlbook.recipes.candidates import Candidates

#: A role is worth giving when its probability exceeds about half of the F1 that can be reached.
THRESHOLD = 0.35


def decode(
    propositions: Sequence[Proposition],
    candidates: Candidates,
    probabilities: NDArray[np.floating],
    roles: Sequence[str],
    assignment: bool = True,
) -> list[Proposition]:
    """The propositions with their likeliest arguments, each scored by its probability.

    ``probabilities`` has a row for each candidate and a column for each role; the first column
    stands for no role. Without ``assignment``, each candidate is decided on its own.
    """
    rows, columns = np.nonzero(probabilities[:, 1:] > THRESHOLD)
    scores = probabilities[rows, columns + 1].astype(float).round(4)
    options = [
        Argument(roles[column + 1], candidates.tokens[row], score)
        for row, column, score in zip(rows.tolist(), columns.tolist(), scores.tolist(), strict=True)
    ]
    bounds = np.searchsorted(rows, candidates.starts).tolist()
    labelled = []
    for each, start, end in zip(propositions, bounds, bounds[1:], strict=False):
        found = options[start:end]
        if not assignment:
            found = list(
                {a.token: a for a in sorted(found, key=lambda a: (a.token, a.score))}.values()
            )
        else:
            found = settle(found)
        labelled.append(Proposition(each.sentence, each.predicate, each.lemma, tuple(found)))
    return labelled


@cache
def _is_core(role: str) -> bool:
    return bool(re.fullmatch(r"A(RG)?\d", role))


def settle(options: Sequence[Argument]) -> list[Argument]:
    """What `assign` would choose among options above the threshold; quick where none conflict."""
    given, previous = set(), None
    for role, token, _ in options:
        if token == previous or role.startswith("C-") or (role in given and _is_core(role)):
            return assign(options, {each.role for each in options if _is_core(each.role)})
        given.add(role)
        previous = token
    return list(options)


def assign(options: Sequence[Argument], core: set[str]) -> list[Argument]:
    """The options, given in sentence order, whose scores exceed the threshold by most in all.

    No token gets two roles, no core role is given twice, and a continuation comes after the role
    that it continues. Dynamic programming over the set of roles given so far makes this exact.
    """
    watched = core | {option.role[2:] for option in options if option.role.startswith("C-")}
    by_token: dict[int, list[Argument]] = {}
    for option in options:
        by_token.setdefault(option.token, []).append(option)
    best: dict[frozenset[str], tuple[float, list[Argument]]] = {frozenset(): (0.0, [])}
    for choices in by_token.values():
        for given, (total, chosen) in list(best.items()):
            for option in choices:
                role = option.role
                if role in given & core or (role.startswith("C-") and role[2:] not in given):
                    continue
                state = given | ({role} & watched)
                gain = total + (option.score or 0.0) - THRESHOLD
                if state not in best or gain > best[state][0]:
                    best[state] = (gain, [*chosen, option])
    return max(best.values(), key=lambda found: found[0])[1]
