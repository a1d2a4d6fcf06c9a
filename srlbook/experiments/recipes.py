"""One recipe against another: gains with their tests, and costs."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

from srlbook.corpus.props import read_predictions
from srlbook.corpus.records import Proposition
from srlbook.corpus.splits import Splits
from srlbook.downloads import fetch
from srlbook.evaluation import hold_out
from srlbook.experiments.benchmark.meter import cpu_seconds
from srlbook.labeler import RoleLabeler
from srlbook.scoring import Score, compare, score

Propositions = Sequence[Proposition]

#: The formats of `gains`'s columns.
GAINS = {"Gain": "+.2f", "Gain interval": ".2f", "p": ".4f"}


def thesis_system(splits: Splits, seed: int) -> tuple[str, list[Proposition]]:
    """A name for the test set's opponent, and its labels: the original's where they exist."""
    if splits.is_propbank:
        path = fetch("propbankbr/Teste.thesis-system.props")
        return "the thesis's own system", read_predictions(path, splits.test)
    return "the same recipe", hold_out(RoleLabeler("thesis", seed), splits.training, splits.test)


def gains(contests: Mapping[Any, tuple[Propositions, Propositions, Propositions]]) -> pd.DataFrame:
    """A row for each triple of gold, our predictions and an opponent's, with the paired test."""
    rows = []
    for gold, ours, theirs in contests.values():
        result = score(gold, ours)
        rows.append(
            (result.f1, result.interval, score(gold, theirs).f1, *compare(gold, ours, theirs))
        )
    columns = ["F1", "F1 interval", "Opponent", "Gain", "Gain interval", "p"]
    return pd.DataFrame(rows, pd.Index(list(contests)), columns)


def p_value(value: float) -> str:
    """A p-value to two significant digits, with no exponent."""
    return np.format_float_positional(value, 2, fractional=False, trim="-")


def cost(labeler: RoleLabeler, result: Score, propositions: Propositions) -> dict[str, Any]:
    """A row with a trained labeller's score, its saved size, and its speed in CPU time."""
    with TemporaryDirectory() as folder:
        labeler.save(path := Path(folder, "model"))
        size = path.stat().st_size
    seconds = cpu_seconds(lambda: labeler.predict(propositions), repeats=3)
    return {
        "F1": result.f1,
        "F1 interval": result.interval,
        "Megabytes": size / 1e6,
        "Propositions a second": len(propositions) / seconds,
    }
