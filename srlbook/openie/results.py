"""Extracted triples and their formats. Offsets count code points of the input, half-open."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from srlbook.text.display import printable, safe
from srlbook.text.documents import Document

if TYPE_CHECKING:
    import pandas as pd

#: The columns of a frame and of tab-separated output.
COLUMNS = (
    *("sentence", "arg1", "rel", "arg2", "score"),
    *(f"{part}_{edge}" for part in ("arg1", "rel", "arg2") for edge in ("start", "end")),
    *("negated", "status", "source", "implied"),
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
    """A triple, the text of its sentence, and the confidence in it, from 0 to 1.

    ``negated``, ``status`` and ``source`` are those of the relation's last verb. An apposition has
    an empty ``rel``, and in ``implied`` the verb that a reader supplies.
    """

    sentence: str
    score: float
    arg1: Part
    rel: Part
    arg2: Part
    negated: bool = False
    status: str = "asserted"
    source: str | None = None
    implied: str | None = None

    @property
    def parts(self) -> tuple[Part, Part, Part]:
        """The first argument, the relation and the second argument."""
        return self.arg1, self.rel, self.arg2

    def to_dict(self) -> dict[str, Any]:
        """The object that ``srlbook extract --to jsonl`` writes."""
        return self._asdict() | {name: getattr(self, name)._asdict() for name in self._fields[2:5]}

    def to_row(self) -> dict[str, Any]:
        """The values under `COLUMNS`."""
        offsets = (edge for part in self.parts for edge in part[1:])
        texts = (part.text for part in self.parts)
        return dict(
            zip(COLUMNS, (self.sentence, *texts, self.score, *offsets, *self[5:]), strict=True)
        )

    def shown(self) -> list[str]:
        """The three parts for a person to read, and a note if the triple is not asserted."""
        rel = self.rel.text or f"[{self.implied}]"
        note = self.status + f" by {self.source}" * bool(self.source) + ", negated" * self.negated
        note *= self.status != "asserted"
        return list(map(printable, (self.arg1.text, rel, self.arg2.text, note)))

    def __str__(self) -> str:
        *parts, note = self.shown()
        return f"({' | '.join(parts)})  {note}".rstrip()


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

    document: Document

    def __new__(cls, triples: Iterable[Extraction] = (), document: Document | None = None) -> Self:
        found = super().__new__(cls, triples)
        found.document = document or Document({}, {})
        return found

    def to_frame(self) -> "pd.DataFrame":
        """One row a triple, after the other cells of the text's row if it came from a frame."""
        import pandas as pd  # Slow to import.

        own = self.document if self.document.fields else Document({}, {})
        rows = [own.merged(each.to_row(), "triple_") for each in self]
        return pd.DataFrame(rows, columns=list(own.merged(dict.fromkeys(COLUMNS), "triple_")))

    def __repr__(self) -> str:
        return as_table(self) or "(no triple)"

    def _repr_html_(self) -> str:
        rows = [
            "".join(f"<td {_CELL}>{safe(text)}</td>" for text in each.shown())
            + f"<td {_CELL}>{each.score:.2f}</td>"
            for each in self[:_SHOWN]
        ]
        if len(self) > _SHOWN:
            rows.append(f'<td colspan="5">… and {len(self) - _SHOWN:,} more</td>')
        head = "".join(f"<th {_CELL}>{name}</th>" for name in (*COLUMNS[1:4], "note", "score"))
        body = "".join(f'<tr lang="pt">{row}</tr>' for row in rows)
        # The classes keep MathJax from reading "R$ 5 e US$ 1" as a formula.
        classes = "dataframe tex2jax_ignore mathjax_ignore"
        return (
            f'<table class="{classes}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
        )
