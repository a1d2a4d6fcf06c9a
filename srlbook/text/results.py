"""Labelled text. Offsets count code points of the input and are half-open."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from srlbook.corpus.parses import Parse
from srlbook.corpus.props import VERB
from srlbook.corpus.records import Proposition
from srlbook.syntax.phrases import find_phrases
from srlbook.text.display import as_html, as_table
from srlbook.text.documents import Document

if TYPE_CHECKING:
    import pandas as pd

#: Sentences that a notebook draws before it leaves out the rest.
_DRAWN = 50


class Phrase(NamedTuple):
    """An argument. ``token`` is its head and ``tokens`` its words in the sentence's parse."""

    role: str
    text: str
    start: int
    end: int
    score: float | None
    token: int
    tokens: range


class Predicate(NamedTuple):
    """A verb with its arguments in sentence order. They overlap neither it nor each other."""

    lemma: str
    text: str
    start: int
    end: int
    token: int
    arguments: tuple[Phrase, ...]

    def in_order(self) -> list[Phrase]:
        """The arguments and, among them, the verb itself with the role ``V``."""
        verb = Phrase(
            VERB,
            self.text,
            self.start,
            self.end,
            None,
            self.token,
            range(self.token, self.token + 1),
        )
        return sorted([verb, *self.arguments], key=lambda phrase: phrase.token)


@dataclass(frozen=True, repr=False)
class LabelledSentence:
    """A sentence with its predicates. ``propositions`` has the same roles on head tokens."""

    parse: Parse
    propositions: tuple[Proposition, ...]
    predicates: tuple[Predicate, ...]

    @classmethod
    def of(cls, parse: Parse, propositions: Iterable[Proposition]) -> "LabelledSentence":
        """The sentence with each argument's head grown into its phrase."""
        propositions = tuple(propositions)
        return cls(parse, propositions, tuple([_predicate(each, parse) for each in propositions]))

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
        predicates = [
            {
                "lemma": each.lemma,
                "text": each.text,
                "start": each.start,
                "end": each.end,
                "arguments": [
                    dict(zip(Phrase._fields[:5], one, strict=False)) for one in each.arguments
                ],
            }
            for each in self.predicates
        ]
        return {"text": self.text, "start": self.start, "end": self.end, "predicates": predicates}

    def __repr__(self) -> str:
        return as_table(self)

    def _repr_html_(self) -> str:
        return as_html(self)


def _predicate(proposition: Proposition, parse: Parse) -> Predicate:
    phrases = []
    for (role, head, score), tokens in find_phrases(proposition, parse):
        start, end = parse.extent(tokens)
        rounded = None if score is None else round(score, 3)
        phrases.append(Phrase(role, parse.between(start, end), start, end, rounded, head, tokens))
    start, end = parse.spans[proposition.predicate]
    text = parse.between(start, end)
    return Predicate(proposition.lemma, text, start, end, proposition.predicate, tuple(phrases))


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

    def to_frame(self) -> "pd.DataFrame":
        """One row for each argument, and one with an empty role for a predicate that has none."""
        import pandas as pd  # Slow to import.

        rows = [
            (number, each.lemma, each.text, each.start, *phrase[:5])
            for number, sentence in enumerate(self)
            for each in sentence.predicates
            for phrase in each.arguments or [(None,) * 5]
        ]
        columns = ["sentence", "lemma", "predicate", "predicate_start", *Phrase._fields[:5]]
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
