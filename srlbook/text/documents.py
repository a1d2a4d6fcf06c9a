"""Files, frames and strings as one stream of parts to label, each with the document it is from."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, groupby, islice
from typing import Any, NamedTuple

from srlbook.corpus.formats import NAMES, open_input
from srlbook.corpus.layouts import parse_sentences
from srlbook.corpus.parses import Parse, spaced
from srlbook.corpus.records import Proposition
from srlbook.errors import InputError, Skip, warn
from srlbook.files import PathName, source_name, split_lines
from srlbook.tables import reading
from srlbook.tables.cells import MAX_ROW_LENGTH, separated_rows
from srlbook.text.passages import Passage, passages

_REMEDIES = {
    "props": "which has no words to label",
    "json": "but a table needs one object to a line; convert it, for instance with jq -c '.[]'",
    "html": "not text; save it as plain text, or label its markup too with --from text",
}


class Document(NamedTuple):
    """One text. ``place`` has its ``file`` and ``row``, and ``fields`` its table's other cells."""

    place: dict[str, Any]
    fields: dict[Any, Any]

    def merged(self, ours: Mapping[str, Any], prefix: str) -> dict[Any, Any]:
        """The place, the fields and a result as one row. Our names give way to the user's."""

        def renamed(values: Mapping[str, Any]) -> dict[str, Any]:
            return {free(name): value for name, value in values.items()}

        def free(name: str) -> str:
            return free(prefix + name) if name in self.fields else name

        return renamed(self.place) | self.fields | renamed(ours)


class Parsed(NamedTuple):
    """A sentence that came with its tree, and with the predicates that its file marks, if any."""

    parse: Parse
    marked: list[Proposition]
    source: str

    @property
    def text(self) -> str:
        return self.parse.text

    def error(self, cause: str, offset: int) -> InputError:
        return InputError(f"{self.text[:40]!r}: {cause}", self.source)


Part = tuple[Document, Passage | Parsed]


class Documents(NamedTuple):
    """An opened input. ``header`` has the names that its documents have, without values."""

    format: str
    header: Document
    parts: Iterator[Part]


def open_file(
    path: PathName,
    *,
    source: str | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    lines: bool = False,
    named: bool = False,
    skip: Skip = warn,
) -> Documents:
    """A file in the format ``source``, or in the one that it has. ``named`` adds it to places."""
    (kind, blocks), name = open_input(path, encoding, source), source_name(path)
    place = {"file": str(path)} if named else {}
    if kind in _REMEDIES:
        raise InputError(f"is {NAMES[kind]}, {_REMEDIES[kind]}", name)
    if kind == "text" and text_column is not None and source is None:
        kind = "csv"
    if kind == "xlsx":
        table = reading.from_workbook(path, text_column, skip)
    elif kind == "jsonl":
        rows = split_lines(blocks, name, MAX_ROW_LENGTH)
        table = reading.from_json_lines(rows, name, text_column, skip)
    elif kind in ("csv", "tsv"):
        cells = separated_rows(split_lines(blocks, name, MAX_ROW_LENGTH))
        table = reading.from_rows(cells, name, text_column, skip)
    else:
        whole = Document(place, {})
        parts: Iterator[Passage | Parsed] = passages(blocks, lines, name)
        if kind != "text":
            kind, parts = _trees(parse_sentences(kind, split_lines(blocks, name), name, skip), name)
        return Documents(kind, whole, ((whole, part) for part in parts))
    header = Document(place | {"row": None}, dict.fromkeys(table.columns))
    return Documents(kind, header, _parts(_documents(table, place), lines, name))


def _trees(
    sentences: Iterator[tuple[Parse, list[Proposition]]], name: str
) -> tuple[str, Iterator[Parsed]]:
    """Whose trees a file has, and its sentences. Those that PropBank.Br repeats come once."""
    first = list(islice(sentences, 1))
    if not first or first[0][0].sentence.scheme == "ud":
        return "conllu", (Parsed(*each, name) for each in chain(first, sentences))

    def merged() -> Iterator[Parsed]:
        start = 0
        marked = (each for _, found in chain(first, sentences) for each in found)
        for sentence, propositions in groupby(marked, lambda each: each.sentence):
            yield Parsed(parse := spaced(sentence, start), list(propositions), name)
            start = parse.end + 1

    return "propbank", merged()


def open_texts(
    texts: Any, text_column: str | None = None, lines: bool = False, skip: Skip = warn
) -> tuple[list[Document], Documents]:
    """Each document of a string, of several or of a frame, and then the same as a stream."""
    pandas = sys.modules.get("pandas")  # Without it, there is no frame.
    if pandas and isinstance(texts, pandas.DataFrame):
        table = reading.from_frame(texts, text_column, skip)
    elif text_column is not None:
        raise InputError(f"text_column needs a frame, not {type(texts).__name__}")
    elif isinstance(texts, str):
        only = Document({}, {})
        return [only], Documents("text", only, _parts([(only, texts)], lines))
    elif isinstance(texts, Iterable) and not isinstance(texts, bytes | Mapping):
        rows = texts.items() if pandas and isinstance(texts, pandas.Series) else enumerate(texts)
        table = reading.Table([], ((row, _text(text, row, skip), {}) for row, text in rows))
    else:
        raise InputError(f"expected a text, several or a frame, found {type(texts).__name__}")
    found = list(_documents(table, {}))
    header = Document({"row": None}, dict.fromkeys(table.columns))
    return [each for each, _ in found], Documents("text", header, _parts(found, lines))


def _text(value: object, row: object, skip: Skip) -> str:
    if isinstance(value, str):
        return value
    skip(InputError(f"row {row}: skipped: expected text, found {value!r:.40}"))
    return ""


def _documents(table: reading.Table, place: dict[str, Any]) -> Iterator[tuple[Document, str]]:
    return ((Document(place | {"row": row}, fields), text) for row, text, fields in table.rows)


def _parts(
    documents: Iterable[tuple[Document, str]], lines: bool, name: str | None = None
) -> Iterator[Part]:
    for document, text in documents:
        for passage in passages([text], lines, name, document.place.get("row")):
            yield document, passage
