"""A score with its counts, its interval and the settings that it was computed under."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING

import numpy as np

from srlbook import __version__
from srlbook.corpus.props import VERB
from srlbook.scoring import srl_eval
from srlbook.scoring.counts import Counts
from srlbook.scoring.resampling import RESAMPLES, bootstrap_interval
from srlbook.scoring.srl_eval import NONE

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Settings:
    """What two scores must share to be comparable. None stands for what was not stated."""

    match: str
    syntax: str | None = None
    corpus: str | None = None
    split: str | None = None
    seed: int = 0
    resamples: int = RESAMPLES
    version: str = __version__

    def __str__(self) -> str:
        return ", ".join(
            f"{name} {value}" for name, value in vars(self).items() if value is not None
        )


@dataclass(frozen=True, eq=False, repr=False)
class Score:
    """Precision, recall and F1 in percent. ``str()`` of it is what ``srl-eval.pl`` prints."""

    #: The number of arguments for each pair of gold and predicted role; ``-NONE-`` is no argument.
    role_pairs: Counter[tuple[str, str]]
    #: Rows of (correct, excess, missed), in the order of the gold propositions.
    by_proposition: np.ndarray
    #: The same rows, summed over the propositions that share a text.
    by_sentence: np.ndarray
    #: What ``srl-eval.pl`` counts as sentences: in PropBank.Br, one for each proposition.
    blocks: int
    settings: Settings
    #: One line for each predicate that only one side has.
    warnings: tuple[str, ...] = ()

    @cached_property
    def counts(self) -> Counts:
        """Correct, excess and missed arguments over all roles."""
        return Counts(*self.by_proposition.sum(axis=0).tolist())

    @property
    def precision(self) -> float:
        """The percentage of predicted arguments that are correct."""
        return self.counts.precision

    @property
    def recall(self) -> float:
        """The percentage of gold arguments that are found."""
        return self.counts.recall

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        return self.counts.f1

    @cached_property
    def interval(self) -> tuple[float, float]:
        """The 95% bootstrap interval of F1 over sentences."""
        seed, resamples = self.settings.seed, self.settings.resamples
        return bootstrap_interval(self.by_sentence, seed=seed, resamples=resamples)

    @property
    def perfect(self) -> float:
        """The percentage of propositions with no excess and no missed argument."""
        flawless = ~self.by_proposition[:, 1:].any(axis=1)
        return 100 * int(flawless.sum()) / len(self.by_proposition)

    @cached_property
    def by_role(self) -> dict[str, Counts]:
        """The counts of each role, in alphabetical order."""
        gold: Counter[str] = Counter()
        predicted: Counter[str] = Counter()
        for (expected, found), number in self.role_pairs.items():
            gold[expected] += number
            predicted[found] += number
        correct = {role: self.role_pairs[role, role] for role in gold | predicted if role != NONE}
        return {
            role: Counts(number, predicted[role] - number, gold[role] - number)
            for role, number in sorted(correct.items())
        }

    @property
    def unlabelled(self) -> Counts:
        """The counts when an argument is correct whatever its role."""
        totals: Counter[tuple[bool, bool]] = Counter()
        for (expected, found), number in self.role_pairs.items():
            if VERB not in (expected, found):
                totals[expected != NONE, found != NONE] += number
        return Counts(totals[True, True], totals[False, True], totals[True, False])

    @property
    def confusion(self) -> "pd.DataFrame":
        """Arguments by gold role (rows) and predicted role (columns), with ``-NONE-`` first."""
        import pandas as pd

        roles = [NONE, *self.by_role]
        cells = [[self.role_pairs[expected, found] for found in roles] for expected in roles]
        return pd.DataFrame(cells, pd.Index(roles, name="gold"), pd.Index(roles, name="predicted"))

    def to_frame(self) -> "pd.DataFrame":
        """Counts, precision, recall and F1: a row ``Overall``, then one for each role."""
        import pandas as pd

        rows = {"Overall": self.counts} | self.by_role
        return pd.DataFrame(
            [(*counts, counts.precision, counts.recall, counts.f1) for counts in rows.values()],
            index=pd.Index(rows, name="role"),
            columns=[*Counts._fields, "precision", "recall", "f1"],
        )

    def to_text(self, confusion: bool = False, latex: bool = False) -> str:
        """What ``srl-eval.pl`` prints, with its options ``-C`` and ``-latex``."""
        if latex:
            text = srl_eval.latex_table(self.by_role, self.counts)
        else:
            sizes = self.blocks, len(self.by_proposition)
            text = srl_eval.plain_table(self.by_role, self.counts, *sizes, self.perfect)
        if confusion:
            text += srl_eval.confusion_table(self.role_pairs, self.counts, self.unlabelled)
        return text

    def summary(self) -> str:
        """F1, its interval and the settings, in one line."""
        low, high = self.interval
        return f"F1 {self.f1:.2f}, 95% interval {low:.2f} to {high:.2f} ({self.settings})"

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"<Score: {self.summary()}>"

    def _repr_html_(self) -> str:
        table = self.to_frame().to_html(float_format="{:.2f}".format, border=0)
        return f"<p>{escape(self.summary())}</p>\n{table}"
