"""Extracted triples and their formats. Offsets count code points of the input, half-open."""

from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

from srlbook.text.display import printable

if TYPE_CHECKING:
    import pandas as pd

#: The columns of a frame and of tab-separated output.
COLUMNS = (
    *("sentence", "arg1", "rel", "arg2", "score"),
    *(f"{part}_{edge}" for part in ("arg1", "rel", "arg2") for edge in ("start", "end")),
)
#: Triples that a notebook shows before it leaves out the rest.
_SHOWN = 100
_CELL = 'style="padding:.3em .8em;text-align:left"'


class Part(NamedTuple):
    """A run of the input: ``input[start:end] == text``."""

    text: str
    start: int
    end: int


class Extraction(NamedTuple):
    """A triple, the text of its sentence, and the judge's confidence in it, from 0 to 1."""

    sentence: str
    score: float
    arg1: Part
    rel: Part
    arg2: Part

    @property
    def parts(self) -> tuple[Part, Part, Part]:
        """The first argument, the relation and the second argument."""
        return self.arg1, self.rel, self.arg2

    def to_dict(self) -> dict[str, Any]:
        """The object that ``srlbook extract --to jsonl`` writes."""
        return self._asdict() | {name: getattr(self, name)._asdict() for name in self._fields[2:]}

    def to_row(self) -> list[Any]:
        """The values under `COLUMNS`."""
        offsets = (edge for part in self.parts for edge in part[1:])
        return [self.sentence, *(part.text for part in self.parts), self.score, *offsets]

    def __str__(self) -> str:
        return f"({' | '.join(printable(part.text) for part in self.parts)})"


def as_table(extractions: Iterable[Extraction]) -> str:
    """Each sentence that has triples, and under it a line for each with its score."""
    lines, sentence = [], None
    for each in extractions:
        if each.sentence != sentence:
            lines.append(printable(sentence := each.sentence))
        lines.append(f"  {each.score:.2f}  {each}")
    return "\n".join(lines)


class Extractions(tuple[Extraction, ...]):
    """The triples of a text, in order. They print as a table and show as one in Jupyter."""

    def to_frame(self) -> "pd.DataFrame":
        """One row a triple."""
        import pandas as pd  # Slow to import.

        return pd.DataFrame([each.to_row() for each in self], columns=list(COLUMNS))

    def __repr__(self) -> str:
        return as_table(self) or "(no triple)"

    def _repr_html_(self) -> str:
        rows = [
            "".join(f"<td {_CELL}>{escape(printable(part.text))}</td>" for part in each.parts)
            + f"<td {_CELL}>{each.score:.2f}</td>"
            for each in self[:_SHOWN]
        ]
        if len(self) > _SHOWN:
            rows.append(f'<td colspan="4">… and {len(self) - _SHOWN:,} more</td>')
        head = "".join(f"<th {_CELL}>{name}</th>" for name in COLUMNS[1:5])
        body = "".join(f'<tr lang="pt">{row}</tr>' for row in rows)
        # The classes keep MathJax from reading "R$ 5 e US$ 1" as a formula.
        classes = "dataframe tex2jax_ignore mathjax_ignore"
        return (
            f'<table class="{classes}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
        )
