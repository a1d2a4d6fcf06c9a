"""Rows written so that a spreadsheet shows text as text, and runs none of it."""

import codecs
import csv
import json
import re
from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import chain, islice
from typing import IO, Any

from srlbook.errors import InputError, Skip, refuse

#: What a spreadsheet would run. A number with a sign is only a number.
_FORMULA = re.compile(r"(?![+-][\d.,]+%?$)\s*[=+\-@].*", re.DOTALL)
#: What it would not leave as text: formulas, and figures such as 007, 3/4 or 1.500.
_NOT_TEXT = re.compile(r"[=+\-@'].*|(?![1-9]\d{0,10}$)\W*\d[\d\WeE]*")
#: What JSON may leave as it is, but some readers take for a line end and terminals for a command.
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")
#: What a workbook's XML cannot hold, and text that looks like its escape for that.
_UNSAFE_IN_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_SHEET_ROWS, _CELL_LENGTH = 1_048_575, 32_767


def guarded(text: str) -> str:
    """A phrase on one line, behind an apostrophe if a spreadsheet would convert it."""
    text = " ".join(text.split())
    return f"'{text}" if _NOT_TEXT.fullmatch(text) else text


def unguarded(text: str) -> str:
    """The phrase without the apostrophe that `guarded` gave it."""
    return text[1:] if text.startswith("'") and _NOT_TEXT.fullmatch(text[1:]) else text


def json_line(record: Mapping[str, Any]) -> str:
    """One line of JSON. A date becomes text."""
    line = json.dumps(record, ensure_ascii=False, default=str)
    return _UNSAFE_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", line) + "\n"


def write_table(
    rows: Iterable[Mapping[str, Any]],
    columns: Sequence[str],
    to: str,
    stream: IO[bytes],
    verbatim: Container[str] = (),
    skip: Skip = refuse,
) -> None:
    """Write rows as ``csv``, ``tsv``, ``xlsx`` or ``jsonl``, one at a time.

    In CSV and TSV, text is `guarded`; in the ``verbatim`` columns, which are the user's own, only
    a formula is. What the format cannot hold goes to ``skip``.
    """
    if to == "jsonl":
        stream.writelines(json_line(row).encode() for row in rows)
        return
    known = set(columns)

    def cells(row: Mapping[str, Any]) -> list[Any]:
        for column in sorted(row.keys() - known):
            known.add(column)
            cause = f"skipped the column {column!r}, which the first rows lack; jsonl has it"
            skip(InputError(cause))
        values = map(row.get, columns)
        return [json_line(v)[:-1] if isinstance(v, list | dict) else v for v in values]  # type: ignore[arg-type]

    if to == "xlsx":
        _write_workbook(map(cells, rows), columns, stream, skip)
        return
    # Without the mark, Excel reads CSV in a Windows code page.
    stream.write(codecs.BOM_UTF8 * (to == "csv"))
    text = codecs.getwriter("utf-8")(stream, "backslashreplace")
    writer = csv.writer(text, delimiter="," if to == "csv" else "\t", lineterminator="\n")
    guards = [_no_formula if column in verbatim else guarded for column in columns]
    writer.writerow(map(_no_formula, columns))
    for row in map(cells, rows):
        pairs = zip(guards, row, strict=True)
        writer.writerow(guard(cell) if isinstance(cell, str) else cell for guard, cell in pairs)


def _no_formula(text: str) -> str:
    return f"'{text}" if _FORMULA.fullmatch(text) else text


def _write_workbook(
    rows: Iterable[list[Any]], columns: Sequence[str], stream: IO[bytes], skip: Skip
) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    def cell(value: Any) -> Any:
        if not isinstance(value, str) and not (type(value) is int and abs(value) >= 10**15):
            return value  # A longer number would lose its last digits.
        text = _UNSAFE_IN_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", str(value))
        if len(text) > _CELL_LENGTH:
            skip(InputError(f"cut {text[:30]!r}... to a cell's {_CELL_LENGTH:,} characters"))
        made = WriteOnlyCell(sheet, text)
        made.data_type = "s"
        return made

    book, rest = Workbook(write_only=True), iter(rows)
    while (first := list(islice(rest, 1))) or not book.worksheets:
        sheet = book.create_sheet()
        sheet.freeze_panes = "A2"
        for row in chain([list(columns)], first, islice(rest, _SHEET_ROWS - 1)):
            sheet.append([cell(value) for value in row])
    book.save(stream)
