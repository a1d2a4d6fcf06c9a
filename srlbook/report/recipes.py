"""Tables and plots that set one recipe against another."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from srlbook.corpus.props import read_predictions
from srlbook.corpus.records import Proposition
from srlbook.corpus.splits import Splits
from srlbook.downloads import fetch
from srlbook.experiments.benchmark.meter import cpu_seconds
from srlbook.labeler import RoleLabeler
from srlbook.report.style import COLOURS
from srlbook.scoring import Score, compare, score
from srlbook.selection.evaluation import hold_out

Propositions = Sequence[Proposition]

#: The formats of `gains`'s columns.
GAINS = {"Gain": "+.2f", "p": ".4f"}


def thesis_system(splits: Splits, seed: int) -> tuple[str, list[Proposition]]:
    """A name for the test set's opponent, and its labels: the original's where they exist."""
    if splits.is_propbank:
        path = fetch("propbankbr/Teste.thesis-system.props")
        return "the thesis's own system", read_predictions(path, splits.test)
    return "the same recipe", hold_out(RoleLabeler("thesis", seed), splits.training, splits.test)


def gains(contests: Mapping[str, tuple[Propositions, Propositions, Propositions]]) -> pd.DataFrame:
    """A row for each triple of gold, our predictions and an opponent's, with the paired test."""
    rows = []
    for gold, ours, theirs in contests.values():
        result = score(gold, ours)
        rows.append(
            (result.f1, result.interval, score(gold, theirs).f1, *compare(gold, ours, theirs))
        )
    columns = ["F1", "F1 interval", "Opponent", "Gain", "Gain interval", "p"]
    return pd.DataFrame(rows, pd.Index(contests, name="Scored on"), columns)


def p_value(value: float) -> str:
    """A p-value to two significant digits, with no exponent."""
    return np.format_float_positional(value, 2, fractional=False, trim="-")


def scores_by(
    groups: pd.Categorical, gold: Propositions, systems: Mapping[str, Propositions]
) -> pd.DataFrame:
    """Each system's F1 and its interval, on the propositions of each group that has any."""
    frame: dict[str, dict[str, Any]] = {}
    for group in groups.remove_unused_categories().categories:
        rows = np.flatnonzero(groups == group).tolist()
        frame[group] = {"Propositions": len(rows)}
        for name, labels in systems.items():
            result = score([gold[row] for row in rows], [labels[row] for row in rows])
            frame[group] |= {name: result.f1, f"{name} interval": result.interval}
    return pd.DataFrame(list(frame.values()), list(frame))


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


def plot_costs(costs: pd.DataFrame) -> None:
    """F1 against size and against speed, from rows of `cost`."""
    figure, panels = plt.subplots(1, 2, sharey=True)
    for axes, column in zip(panels, ["Megabytes", "Propositions a second"], strict=True):
        for (name, row), marker in zip(costs.iterrows(), "os^Dv<>", strict=False):
            (point,) = axes.plot(row[column], row["F1"], marker, label=name)
            axes.vlines(row[column], *row["F1 interval"], color=point.get_color())
        axes.set_xlabel(column)
        if costs[column].max() > 10 * costs[column].min():
            axes.set_xscale("log")
        else:
            axes.set_xlim(0, 1.1 * costs[column].max())
            axes.locator_params("x", nbins=4)
        axes.xaxis.set_major_formatter("{x:,g}")
    panels[0].set_ylabel("F1")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=3)


def plot_gains(series: Mapping[str, Mapping[str, Any]]) -> None:
    """For each series a dot and interval for each `Comparison`, in the first series's order."""
    names = list(next(iter(series.values())))
    figure, axes = plt.subplots(figsize=(6.4, 1 + 0.3 * len(names)))
    for number, (label, comparisons) in enumerate(series.items()):
        rows = [names.index(name) + 0.15 - 0.3 * number for name in comparisons]
        differences, intervals, _ = zip(*comparisons.values(), strict=True)
        (points,) = axes.plot(differences, rows, "os"[number], label=label)
        axes.hlines(rows, *np.transpose(intervals), color=points.get_color())
    axes.axvline(0, color=COLOURS["black"], linewidth=0.8)
    axes.set_yticks(range(len(names)), names)
    axes.set(xlabel="Points of F1", ylim=(len(names) - 0.5, -0.5))
    figure.legend(loc="outside upper center", ncols=len(series))


def plot_reliability(bins: pd.DataFrame) -> None:
    """The rows of `srlbook.report.mistakes.reliability`, each marked with its number of labels."""
    axes = plt.subplots(figsize=(4.4, 3.6))[1]
    axes.axline((0.5, 0.5), slope=1, color=COLOURS["grey"], linestyle="--", linewidth=1)
    axes.plot(bins["score"], bins["right"], "o-")
    for count, *place in bins.itertuples(index=False):
        axes.annotate(f"{count:,}", tuple(place), (-4, 6), textcoords="offset points", ha="right")
    axes.set(xlabel="Mean score", ylabel="Share right", xlim=(0.25, 1.02))
