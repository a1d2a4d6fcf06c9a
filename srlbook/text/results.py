"""Labelled text. Offsets count code points of the input and are half-open."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from srlbook.corpus.parses import Parse
from srlbook.corpus.records import Proposition
from srlbook.text.display import as_html, as_table
from srlbook.text.documents import Document
from srlbook.text.records import PHRASE_FIELDS, Phrase, Predicate, Runs, predicates_of

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["LabelledSentence", "LabelledText", "Phrase", "Predicate"]

#: Sentences that a notebook draws before it leaves out the rest.
_DRAWN = 50


@dataclass(frozen=True, repr=False)
class LabelledSentence:
    """A sentence with its predicates. ``propositions`` has the same roles on head tokens."""

    parse: Parse
    propositions: tuple[Proposition, ...]
    predicates: tuple[Predicate, ...]

    @classmethod
    def of(
        cls, parse: Parse, propositions: Iterable[Proposition], runs: Runs | None = None
    ) -> "LabelledSentence":
        """The sentence with the phrases in ``runs``, or else those grown from the heads."""
        propositions = tuple(propositions)
        return cls(parse, propositions, predicates_of(parse, propositions, runs))

    @property
    def text(self) -> str:
        return self.parse.text

    @property
    def start(self) -> int:
        return self.parse.start

    @property
    def end(self) -> int:
        return self.parse.end

    def to_dict(self) -> dict[str, Any]:
        """The object that ``srlbook label --to jsonl`` writes."""
        predicates = [each.to_dict() for each in self.predicates]
        return {"text": self.text, "start": self.start, "end": self.end, "predicates": predicates}

    def __repr__(self) -> str:
        return as_table(self)

    def _repr_html_(self) -> str:
        return as_html(self)


class LabelledText(tuple[LabelledSentence, ...]):
    """The sentences of a text, in order. It prints as a table and draws itself in Jupyter.

    ``document`` has the text's row and the other cells of that row, if it came from a table.
    """

    document: Document

    def __new__(
        cls, sentences: Iterable[LabelledSentence] = (), document: Document | None = None
    ) -> Self:
        text = super().__new__(cls, sentences)
        text.document = document or Document({}, {})
        return text

    def to_frame(self, understood: bool = False) -> "pd.DataFrame":
        """One row for each argument, and one with an empty role for a predicate that has none.

        With ``understood``, those arguments are added, and a column of that name marks them.
        """
        import pandas as pd  # Slow to import.

        rows = [
            {"sentence": number, "predicate": each.text, "predicate_start": each.start}
            | {"lemma": each.lemma, "negated": each.negated, "status": each.status}
            | {"source": each.source and each.source.text, "understood": phrase in each.understood}
            | (phrase.to_dict() if phrase else {})
            for number, sentence in enumerate(self)
            for each in sentence.predicates
            for phrase in each.arguments + each.understood * understood or [None]
        ]
        columns = ["sentence", "lemma", "predicate", "predicate_start", *PHRASE_FIELDS]
        columns += ["negated", "status", "source", *["understood"] * understood]
        types = {"start": "Int64", "end": "Int64", "score": "float64"}
        frame = pd.DataFrame(rows, columns=columns).astype(types)
        if not self.document.fields:
            return frame
        own = self.document._replace(
            place={name: [value] * len(frame) for name, value in self.document.place.items()},
            fields={name: [value] * len(frame) for name, value in self.document.fields.items()},
        )
        return pd.DataFrame(own.merged(dict(frame), "label_"))

    def __repr__(self) -> str:
        return "\n\n".join(map(as_table, self))

    def _repr_html_(self) -> str:
        rest = f"<p>… and {len(self) - _DRAWN:,} more sentences</p>" if len(self) > _DRAWN else ""
        return "".join(map(as_html, self[:_DRAWN])) + rest
