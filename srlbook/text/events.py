"""One row for each event of a text: who did what to whom, and whether the text says that it did."""

import os
from typing import TYPE_CHECKING, Any

from srlbook.errors import InputError
from srlbook.syntax.clauses import person, verb_group
from srlbook.text.display import printable, stance
from srlbook.text.documents import open_texts
from srlbook.text.language import is_portuguese
from srlbook.text.pipeline import Model, Options, label_parts
from srlbook.text.records import Predicate
from srlbook.text.results import LabelledSentence
from srlbook.text.role_names import NEUTRAL

if TYPE_CHECKING:
    import pandas as pd

_CORE = ("A0", "A1", "A2", "A3", "A4")
_MODIFIERS = ("TMP", "LOC", "MNR", "CAU", "PNC", "EXT", "DIR", "ADV", "PRD", "DIS", "NEG")
#: The column of each role. The rare roles that have none share the column ``other``.
_COLUMN = {role: role for role in _CORE} | {f"AM-{m}": NEUTRAL[f"AM-{m}"] for m in _MODIFIERS}
COLUMNS = (
    *("sentence", "start", "end", "lemma", "verb", "negated", "status", "source"),
    *_COLUMN.values(),
    *("other", "person"),
    *(f"{column}_head" for column in _COLUMN.values()),
    *(f"{column}_name" for column in _CORE),
)
PREFIX = "event_"


def event_rows(sentence: LabelledSentence) -> list[dict[str, Any]]:
    """The sentence's events, under `COLUMNS`. A sentence in another language is refused."""
    return [_row(sentence, each) for each in _portuguese(sentence)]


def event_lines(sentence: LabelledSentence) -> str:
    """The sentence and its events, for a person to read."""
    lines = []
    for predicate in _portuguese(sentence):
        row = _row(sentence, predicate)
        lines.append("  " + printable(f"{row['verb']} ({row['lemma']}){stance(predicate)}"))
        shown = [each for each in (*_COLUMN.values(), "other", "person") if row[each]]
        lines += [f"    {column:<12}  {printable(row[column])}" for column in shown]
    return "\n".join([printable(sentence.text), *lines, "\n"]) if lines else ""


def _portuguese(sentence: LabelledSentence) -> tuple[Predicate, ...]:
    if not is_portuguese(sentence.text):
        raise InputError("skipped a sentence that is not Portuguese")
    return sentence.predicates


def _row(sentence: LabelledSentence, predicate: Predicate) -> dict[str, Any]:
    parse, row = sentence.parse, dict.fromkeys(COLUMNS)
    row.update(
        sentence=sentence.text,
        start=predicate.start,
        end=predicate.end,
        lemma=predicate.lemma,
        verb=parse.as_written(verb_group(parse.sentence, predicate.token)),
        negated=predicate.negated,
        status=predicate.status,
        source=predicate.source and predicate.source.text,
        person=person(parse.sentence, predicate.token),
    )

    def add(column: str, text: str, separator: str = "; ") -> None:
        row[column] = f"{row[column]}{separator}{text}" if row[column] else text

    for phrase in predicate.as_read():
        column = _COLUMN.get(phrase.role.removeprefix("C-"))
        if column is None:
            add("other", f"{phrase.role}: {phrase.text}")
        elif phrase.role.startswith("C-") and row[column]:
            add(column, phrase.text, " ")
        else:
            add(column, phrase.text)
            add(f"{column}_head", phrase.head)
            if column in _CORE:
                row[f"{column}_name"] = phrase.name
    return row


def events(
    documents: Any,
    *,
    text_column: str | None = None,
    model: Model = None,
    parser: str | None = None,
    lines: bool = False,
) -> "pd.DataFrame":
    """A frame with one row for each event in a frame of texts, a text, several, or a `Path`.

    A frame's other columns come through unchanged, after ``row``, which has its index.
    ``text_column`` is needed if it is unclear which has the text. ``model``, ``parser`` and
    ``lines`` are as in `label`. What cannot be read is left out, with a warning.
    """
    import pandas as pd  # Slow to import.

    options = Options(lines=lines, model=model, parser=parser, text_column=text_column)
    if isinstance(documents, os.PathLike):
        _, header, parts = options.open(documents)
    else:
        _, (_, header, parts) = open_texts(documents, text_column, lines)
    results = label_parts(parts, options, event_rows, progress=True)
    rows = [document.merged(row, PREFIX) for document, found in results for row in found]
    ours = dict.fromkeys(COLUMNS) | {"start": "int64", "end": "int64", "negated": "bool"}
    theirs = dict(documents.dtypes) if isinstance(documents, pd.DataFrame) else {}
    types = header.merged(ours, PREFIX) | {name: theirs.get(name) for name in header.fields}
    # Each column is made by itself, so that no value of the user's is converted on the way.
    columns = {}
    for name in dict.fromkeys([*types, *(name for row in rows for name in row)]):
        column = pd.Series([row.get(name) for row in rows], dtype=object)
        kind = types.get(name)
        columns[name] = column.infer_objects() if kind is None else column.astype(kind)
    return pd.DataFrame(columns)
