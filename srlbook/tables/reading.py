"""A table of documents: its header, its column of text, and its rows one at a time."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from statistics import median_high
from typing import TYPE_CHECKING, Any, NamedTuple
from unicodedata import normalize

from srlbook.errors import InputError, Skip
from srlbook.files import PathName, source_name
from srlbook.tables.cells import Rows, is_header, sheets

if TYPE_CHECKING:
    import pandas as pd

Records = Iterator[tuple[Any, dict[Any, Any]]]

#: Rows from which the columns and the text among them are told.
_HEAD = 200
_TEXT_NAMES = ("text", "texto")
_PROSE = re.compile(r"[^\W\d] [^\W\d]{2,}[.!?…]|(?:\b[a-zà-ü]+,? ){3}|(?:\b[A-ZÀ-Ü]+,? ){6}")


class Table(NamedTuple):
    """The columns beside the text, and for each row its number, its text and its other cells."""

    columns: list[Any]
    rows: Iterator[tuple[Any, str, dict[Any, Any]]]


def from_rows(rows: Rows, name: str, text_column: str | None, skip: Skip) -> Table:
    """The table in a sheet or in separated text. Titles above the header are passed over."""
    filled = ((number, cells) for number, cells in rows if _reach(cells))
    head = list(islice(filled, _HEAD))
    if not head:
        return Table([], iter(()))
    # The header is the first row to name the text, or else to be as wide as most, or nearly.
    named = (
        at
        for at, (_, cells) in enumerate(head)
        if _reach(cells) > 1 and _plain(text_column or "\0") in map(_plain, cells)
    )
    usual = median_high(_reach(cells) for _, cells in head)
    wide = (at for at, (_, cells) in enumerate(head) if 3 * _reach(cells) > 2 * usual)
    at = next(chain(named, wide))
    number, header = head[at]
    wordy = all(len(str(cell).split()) > 3 or str(cell).isdigit() for cell in header)
    if text_column is None and (not is_header(header) or (wordy and "?" not in str(header))):
        cause = "expected the names of the columns; add a header, or give --text-column"
        raise InputError(f"row {number}: {cause}", name)
    columns = _names(header[: max(_reach(cells) for _, cells in head)])

    def records() -> Records:
        for number, cells in chain(head[at + 1 :], filled):
            if _reach(cells) > len(columns):
                cause = f"skipped: it has {_reach(cells)} cells under {len(columns)} headers"
                skip(InputError(f"row {number}: {cause}; quote text that has separators", name))
            elif cells != header:
                yield number, dict(zip(columns, cells, strict=False))

    return _table(records(), columns, name, text_column, skip)


def from_workbook(path: PathName, text_column: str | None, skip: Skip) -> Table:
    """The sheet with most documents. Another that has more than notes goes to ``skip``."""
    name, faults, found = source_name(path), [], []
    for title, rows in sheets(path):
        try:
            columns, documents = from_rows(_padded(rows), name, text_column, skip)
            head = list(islice(documents, _HEAD))
            found.append(
                ((bool(columns and head), len(head)), title, columns, chain(head, documents))
            )
        except InputError as error:
            faults.append(error)
    if faults and not any(size for (_, size), *_ in found):
        raise faults[0]
    if not found:
        return Table([], iter(()))
    _, chosen, columns, rest = max(found, key=lambda sheet: sheet[0])
    for (is_table, size), title, _, _ in found:
        if title != chosen and size and (is_table or not columns):
            skip(InputError(f"skipped the sheet {title!r}; save it as a file of its own", name))
    return Table(columns, rest)


def _padded(rows: Rows) -> Rows:
    """A sheet's rows, which leave out their last cells if these are empty."""
    head = list(islice(rows, _HEAD))
    width = max((len(cells) for _, cells in head), default=0)
    return ((number, cells + [None] * (width - len(cells))) for number, cells in chain(head, rows))


def from_json_lines(lines: Iterable[str], name: str, text_column: str | None, skip: Skip) -> Table:
    """The table of one JSON object to a line."""

    def records() -> Records:
        for number, line in enumerate(lines, 1):
            try:
                record = json.loads(line, strict=False) if line.strip() else {}
            except (ValueError, RecursionError):
                record = None
            if not isinstance(record, dict):
                skip(InputError("skipped: expected one JSON object to a line", name, number))
            elif record:
                yield number, record

    return _table(records(), [], name, text_column, skip)


def from_frame(frame: "pd.DataFrame", text_column: str | None, skip: Skip) -> Table:
    """The table in a frame, whose rows go by the labels of its index."""
    if not frame.columns.is_unique:
        raise InputError("two columns of the frame have the same name")
    columns = list(frame.columns)
    rows = frame.itertuples(name=None)
    records = ((label, dict(zip(columns, cells, strict=True))) for label, *cells in rows)
    return _table(records, columns, None, text_column, skip)


def is_missing(value: object) -> bool:
    """Whether a value is None, or one of the ways in which NumPy and pandas say so."""
    return not isinstance(value, str) and str(value) in ("None", "nan", "<NA>", "NaT")


def _table(
    records: Records, columns: list[Any], name: str | None, text_column: str | None, skip: Skip
) -> Table:
    head = list(islice(records, _HEAD))
    columns = list(dict.fromkeys(chain(columns, *(record for _, record in head))))
    if not columns:
        return Table([], iter(()))
    chosen = _text_column(columns, [record for _, record in head], name, text_column)
    others = dict.fromkeys(column for column in columns if column != chosen)

    def rows() -> Iterator[tuple[Any, str, dict[Any, Any]]]:
        for number, record in chain(head, records):
            text = record.pop(chosen, ...)
            if text is ... or isinstance(text, list | dict | bytes):
                skip(InputError(f"row {number}: skipped: it has no text under {chosen!r}", name))
                text = ""
            yield number, "" if is_missing(text) else str(text), others | record

    return Table(list(others), rows())


def _text_column(
    columns: list[Any], records: list[dict[Any, Any]], name: str | None, wanted: str | None
) -> Any:
    """The column that is asked for, or is called text, or is the only one to hold prose."""
    if wanted in columns:
        return wanted
    names = _TEXT_NAMES if wanted is None else (_plain(wanted),)
    found = [column for column in columns if _plain(column) in names]
    if wanted is None and not found:
        prose = [each for each in columns if _holds_prose([row.get(each) for row in records])]
        found = columns if len(columns) == 1 else prose if records else columns[:1]
    if len(found) == 1:
        return found[0]
    cause = "cannot tell which column has the text" if wanted is None else f"no column {wanted!r}"
    option = "--text-column" if name else "text_column"
    raise InputError(
        f"{cause}; give {option} one of {', '.join(map(repr, found or columns))}", name
    )


def _holds_prose(values: Sequence[Any]) -> bool:
    texts = [value for value in values if isinstance(value, str) and value.strip()]
    return 4 * sum(bool(_PROSE.search(text[:1000])) for text in texts) > len(texts)


def _plain(name: object) -> str:
    return normalize("NFC", str(name)).strip().lower()


def _reach(cells: Sequence[Any]) -> int:
    """How many cells a row has, without the empty ones at its end."""
    filled = (at for at in range(len(cells), 0, -1) if cells[at - 1] is not None)
    return next((at for at in filled if str(cells[at - 1]).strip()), 0)


def _names(header: Sequence[Any]) -> list[str]:
    """A different name for each column. One that has none, or an earlier one's, gets its number."""
    names: list[str] = []
    for number, cell in enumerate(header, 1):
        name = "" if cell is None else str(cell).strip()
        names.append(name if name and name not in names else f"{name or 'column'}_{number}")
    return names
