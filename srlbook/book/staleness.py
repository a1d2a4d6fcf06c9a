"""Whether the scores stored in a notebook are still those that its code computes.

`srlbook.report` leaves what is compared in the outputs' metadata.
"""

from typing import NamedTuple

from nbformat import NotebookNode

from srlbook.book.notebooks import notes

#: How many times wider the tolerances are when the two runs had different editions of the corpus.
EDITION_FACTOR = 2


class Check(NamedTuple):
    """One recorded score in two runs. None stands for a run that did not record it."""

    notebook: str
    name: str
    stored: float | None
    recomputed: float | None
    tolerance: float

    @property
    def stale(self) -> bool:
        if self.stored is None or self.recomputed is None:
            return True
        return not abs(self.stored - self.recomputed) <= self.tolerance + 1e-9

    def __str__(self) -> str:
        stored, recomputed = ("nothing" if value is None else f"{value:g}" for value in self[2:4])
        return (
            f"{self.notebook}: {self.name} is stored as {stored} and recomputed as {recomputed} "
            f"(tolerance {self.tolerance:g})"
        )


def check_scores(name: str, stored: NotebookNode, rerun: NotebookNode) -> list[Check]:
    """A check for each score that either run of a notebook recorded with a tolerance.

    An exact count, with a tolerance of zero, is compared only within one edition of the corpus.
    """
    editions = [[note["edition"] for note in notes(run, "edition")] for run in (stored, rerun)]
    factor = 1 if editions[0] == editions[1] else EDITION_FACTOR
    old, new = ({note["name"]: note for note in notes(run, "tolerance")} for run in (stored, rerun))
    return [
        Check(
            name,
            key,
            old.get(key, {}).get("value"),
            new.get(key, {}).get("value"),
            factor * note["tolerance"],
        )
        for key, note in (new | old).items()
        if note["tolerance"] or factor == 1
    ]
