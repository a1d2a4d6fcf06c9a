"""Triples in a table: CSV, tab-separated text or a workbook."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from srlbook.corpus.formats import open_input
from srlbook.errors import InputError
from srlbook.experiments.openie.triples import Triple
from srlbook.files import PathName, source_name, split_lines
from srlbook.syntax.words import plain
from srlbook.tables.cells import Rows, separated_rows, sheets
from srlbook.tables.writing import unguarded

#: The headers under which each column is recognised, whatever their case and accents.
#: Where a table has several, the earliest here wins.
HEADERS = {
    "sentence": ["sentence", "sentenca", "frase"],
    "arg1": ["arg1"],
    "rel": ["rel", "relation", "relacao"],
    "arg2": ["arg2"],
    "valid": ["valid", "coerencia", "valida", "valido", "label", "a"],
}
_VERDICTS = {
    **dict.fromkeys(["1", "1.0", "1,0", "true", "yes", "valid", "verdadeiro", "sim"], True),
    **dict.fromkeys(["0", "0.0", "0,0", "false", "no", "invalid", "falso", "nao"], False),
}
#: Rows that may stand above the header.
_MAX_TITLE_ROWS = 50


def read_table(path: PathName, encoding: str | None = None, *, judged: bool = True) -> list[Triple]:
    """The triples of a CSV, TSV or ``.xlsx`` file with the columns of `HEADERS`, in its order.

    A blank sentence repeats the one above. With ``judged``, rows without a verdict are left out;
    without it, no verdicts are read.
    """
    name = source_name(path)
    wanted = list(HEADERS) if judged else list(HEADERS)[:4]
    kind, blocks = open_input(path, encoding)
    tables = sheets(path) if kind == "xlsx" else [("", separated_rows(split_lines(blocks, name)))]
    for _, rows in tables:
        for _, header in islice(rows, _MAX_TITLE_ROWS):
            if columns := _columns(header, wanted):
                return list(_triples(rows, columns, len(header), name))
    raise InputError(f"found no header row with the columns {', '.join(wanted)}", name)


def _columns(header: Sequence[Any], wanted: Sequence[str]) -> list[int]:
    names = [plain(_text(cell)).replace(" ", "") for cell in header]
    found = [[names.index(name) for name in HEADERS[each] if name in names] for each in wanted]
    return [places[0] for places in found] if all(found) else []


def _triples(rows: Rows, columns: Sequence[int], width: int, name: str) -> Iterator[Triple]:
    sentence = ""
    for line, row in rows:
        if len(row) < width and "".join(map(_text, row)).startswith("#"):
            continue
        if any(map(_text, row[width:])):
            cause = f"{len(row)} cells under {width} headers; quote text that holds the separator"
            raise InputError(cause, name, line)
        cells = [row[column] if column < len(row) else "" for column in columns]
        sentence = _text(cells[0]) or sentence
        arg1, rel, arg2 = (_text(cell, sentence) for cell in cells[1:4])
        verdict = list(map(_text, cells[4:]))
        if not (arg1 or rel or arg2) or _columns(row, list(HEADERS)[:4]):
            continue
        if len(row) <= max(columns):
            raise InputError(f"{len(row)} cells under {width} headers", name, line)
        if verdict == [""]:
            continue
        if not sentence:
            raise InputError("a triple without a sentence", name, line)
        if verdict and plain(verdict[0]) not in _VERDICTS:
            raise InputError(f"the verdict is {verdict[0]!r}; expected 1 or 0", name, line)
        yield Triple(sentence, arg1, rel, arg2, _VERDICTS[plain(verdict[0])] if verdict else None)


def _text(cell: Any, sentence: str = "") -> str:
    """A cell as its author typed it: a workbook keeps the sentence's ``39%`` as the number 0.39."""
    if type(cell) in (int, float) and f" {100 * cell:g}%" in f" {sentence}":
        return f"{100 * cell:g}%"
    text = "" if cell is None else unicodedata.normalize("NFC", str(cell))
    return unguarded(" ".join(text.split()))
