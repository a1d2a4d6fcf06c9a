"""The rows of separated text and of workbooks, numbered as a spreadsheet numbers them."""

import csv
import io
import re
import sys
import warnings
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice
from pathlib import Path
from typing import Any

from srlbook.errors import InputError
from srlbook.files import PathName, source_name

Rows = Iterator[tuple[int, list[Any]]]

#: Characters in one row of a table.
MAX_ROW_LENGTH = 20_000_000
#: Lines from which the separator is told.
_HEAD = 100
#: What parts the cells of a table that has one column: a character that no text holds.
_NO_SEPARATOR = "\x1f"
_NOT_A_NAME = re.compile(r".*\s.*[^\W\d]{3}[.!…][\"”»]?|[\d\W]*\d[\d\W]*|.{200,}", re.DOTALL)


def is_header(cells: Sequence[Any]) -> bool:
    """Whether cells can be the names of columns: none is a statement, nor are all numbers."""
    odd = [text for cell in cells if _NOT_A_NAME.fullmatch(text := str(cell or "").strip())]
    return len(odd) < len(cells) and not any(re.search(r"[^\W\d]", text) for text in odd)


def _first_rows(lines: Sequence[str], separator: str) -> list[list[str]]:
    csv.field_size_limit(max(MAX_ROW_LENGTH, csv.field_size_limit()))
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return [row for row in rows if "".join(row).strip()]


def find_separator(lines: Sequence[str]) -> str:
    """The character that gives most of these lines as many cells as it gives a header."""
    best, found = (0, 0), _NO_SEPARATOR
    for separator in "\t;,|":
        rows = _first_rows(lines, separator)
        for width, agreeing in Counter(len(row) for row in rows if len(row) > 1).items():
            at = next(index for index, row in enumerate(rows) if len(row) == width)
            # Below the first row, a header must be borne out, or it is just text with a comma.
            borne_out = at == 0 or 2 * agreeing > max(2, len(rows) - at)
            if borne_out and is_header(rows[at]) and (agreeing, width) > best:
                best, found = (agreeing, width), separator
    return found


def looks_separated(lines: Sequence[str]) -> bool:
    """Whether lines that nothing else marks as a table are one: short names over even rows."""
    separator = find_separator(lines)
    header, *rows = _first_rows(lines, separator) or [[]]
    if len(header) < 2 or not rows or f"{separator} " in lines[0] or lines[0][0] in " \t":
        return False
    even = sum(len(row) == len(header) for row in rows)
    return even >= 0.75 * len(rows) and is_header(header) and max(map(len, header)) < 40


def separated_rows(lines: Iterable[str]) -> Rows:
    """The rows of CSV or TSV, lazily, from lines that have their ends.

    A quotation mark that opens no well-formed cell is text, as it is in most TSV.
    """
    rest = iter(lines)
    ahead = deque(islice(rest, _HEAD))
    separator = find_separator(list(ahead))
    padded = bool(ahead) and f"{separator} " in ahead[0]
    taken: list[str] = []

    def take() -> Iterator[str]:
        while line := ahead.popleft() if ahead else next(rest, ""):
            taken.append(line)
            yield line

    for number in count(1):
        taken.clear()
        try:
            reader = csv.reader(take(), delimiter=separator, skipinitialspace=padded, strict=True)
            cells = next(reader, None)
        except csv.Error:
            cells = None
        if not taken:
            return
        # Two stray marks make one row of several, which each have all their tabs.
        tabs = {line.count("\t") for line in taken}
        merged = separator == "\t" and len(taken) > 1 and len(tabs) == 1 and 0 not in tabs
        if cells is None or merged:
            ahead.extendleft(reversed(taken[1:]))
            cells = _loosely(taken[0].rstrip("\r\n"), separator, padded)
        yield number, cells


def _loosely(line: str, separator: str, padded: bool) -> list[str]:
    """One line's cells, where only a cell that is quoted from end to end loses its marks."""
    mark = re.escape(separator)
    cell = re.compile(
        rf'(?:^|{mark}){" *" * padded}(?:"((?:[^"]|"")*+)" *(?={mark}|$)|([^{mark}]*))'
    )
    return [quoted.replace('""', '"') or plain for quoted, plain in cell.findall(line)]


def sheets(path: PathName) -> list[tuple[str, Rows]]:
    """The name of each visible sheet of a workbook, and its rows, lazily."""
    from openpyxl import load_workbook

    try:
        content = io.BytesIO(sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes())
        with warnings.catch_warnings(action="ignore"):  # Of styles and extensions that it drops.
            book = load_workbook(content, read_only=True, data_only=True)
    except Exception as error:  # A damaged archive fails in zipfile, zlib or the XML parser.
        raise _unreadable(error, path) from None
    visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
    return [(sheet.title, _sheet_rows(sheet, path)) for sheet in visible]


def _sheet_rows(sheet: Any, path: PathName) -> Rows:
    sheet.reset_dimensions()  # Some programs state them wrongly.
    try:
        yield from enumerate(([_value(cell) for cell in row] for row in sheet.rows), 1)
    except Exception as error:
        raise _unreadable(error, path) from None


def _unreadable(error: Exception, path: PathName) -> InputError:
    cause = getattr(error, "strerror", None) or "not a readable workbook"
    return InputError(cause, source_name(path))


def _value(cell: Any) -> Any:
    """A cell's value. A number that is shown with leading zeros is a code, and so is text."""
    from openpyxl.utils.escape import unescape

    if type(cell.value) is int and re.fullmatch("00+", cell.number_format):
        return str(cell.value).zfill(len(cell.number_format))
    return unescape(cell.value) if isinstance(cell.value, str) else cell.value
