"""A labeller's errors sorted by kind, and how far its scores can be trusted."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import pandas as pd

from srlbook.corpus.records import Argument, Proposition
from srlbook.syntax.view import View


class Mistake(NamedTuple):
    """A token whose predicted role is not its gold one. A role is empty where there is none."""

    proposition: int
    token: int
    gold: str
    predicted: str
    kind: str


def _roles(proposition: Proposition) -> dict[int, str]:
    return {argument.token: argument.role for argument in proposition.arguments}


def mistakes(gold: Sequence[Proposition], predicted: Sequence[Proposition]) -> Iterator[Mistake]:
    """Every wrong token, with the first kind that fits it."""
    for number, (truth, guess) in enumerate(zip(gold, predicted, strict=True)):
        expected, found, view = _roles(truth), _roles(guess), View(truth.sentence)
        routes = {c.token: c.route for c in view.candidates(view.clause(truth.predicate))}
        for token in sorted(expected | found):
            pair = expected.get(token, ""), found.get(token, "")
            adjuncts = sum(role.startswith("AM") for role in pair)
            kinds = {
                "Out of the candidates' reach": token not in routes,
                "Continuation": any(role.startswith("C-") for role in pair),
                "Shared with another verb": bool(routes.get(token)),
                "The pronoun se": view.word(token) == "se",
                "Argument missed": not pair[1],
                "Argument invented": not pair[0],
                "Two adjuncts confused": adjuncts == 2,
                "Core role and adjunct confused": adjuncts == 1,
                "Two core roles confused": True,
            }
            if pair[0] != pair[1]:
                yield Mistake(number, token, *pair, next(kind for kind in kinds if kinds[kind]))


def mended(predicted: Sequence[Proposition], errors: Iterable[Mistake]) -> list[Proposition]:
    """The predictions with the gold role put on the tokens of these mistakes."""
    roles = [_roles(each) for each in predicted]
    for error in errors:
        roles[error.proposition][error.token] = error.gold
    return [
        each.with_arguments(Argument(role, token) for token, role in given.items() if role)
        for each, given in zip(predicted, roles, strict=True)
    ]


def reliability(gold: Sequence[Proposition], predicted: Sequence[Proposition]) -> pd.DataFrame:
    """The predicted labels by tenths of their score: count, mean score and share right."""
    labels = pd.DataFrame(
        [
            (argument.score, _roles(truth).get(argument.token) == argument.role)
            for truth, guess in zip(gold, predicted, strict=True)
            for argument in guess.arguments
        ],
        columns=["score", "right"],
    )
    tenths = (labels["score"] * 10).astype(int).clip(upper=9)
    return labels.groupby(tenths).agg(
        labels=("score", "size"), score=("score", "mean"), right=("right", "mean")
    )


def calibration_error(bins: pd.DataFrame) -> float:
    """The mean gap in `reliability`'s table between score and share right, over all labels."""
    return float((bins["score"] - bins["right"]).abs() @ bins["labels"] / bins["labels"].sum())
