"""Which format a file has. Every command asks here."""

import io
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from srlbook.corpus.layouts import LAYOUTS, layout_of
from srlbook.errors import InputError
from srlbook.files import PathName, read_blocks, source_name
from srlbook.tables.cells import looks_separated

#: What each format is called in messages.
NAMES = {
    "text": "plain text",
    **{key: layout.name for key, layout in LAYOUTS.items()},
    "props": "a props file",
    "csv": "a table",
    "xlsx": "a workbook",
    "jsonl": "JSON Lines",
    "json": "one JSON document",
    "html": "HTML or XML",
}
_SUFFIXES = {
    **dict.fromkeys([".conllu", ".conllup"], "conllu"),
    **dict.fromkeys([".csv", ".tsv"], "csv"),
    **dict.fromkeys([".xlsx", ".xlsm"], "xlsx"),
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
    **dict.fromkeys([".html", ".htm", ".xhtml", ".xml"], "html"),
    ".conll": "propbank",
    ".props": "props",
    ".json": "json",
}
_OPENINGS = {
    "jsonl": r'\{\s*"[^\n]*\}\s*$|\{"[^\n]*\Z',
    "json": r'\[\s*\{\s*"|\{\s*"[^"\n]*"\s*:',
    "html": r"(?i:<(?:!doctype|\?xml|!--|(?:html|head|body|meta|div|p|h[1-6]|article|table)[\s>]))",
}
_PROPS_ROW = re.compile(r"-|\S+(?:\s+(?:\([^()*\s]+)?\*(?:[^()*\s]*\))?)+")


def open_input(
    path: PathName, encoding: str | None = None, given: str | None = None
) -> tuple[str, Iterator[str]]:
    """A file's format, which is a key of `NAMES`, and its text in pieces (none for a workbook).

    Unless it is ``given``, the content tells the format, and the suffix where that leaves doubt.
    """
    by_suffix = _SUFFIXES.get(Path(str(path).lower().removesuffix(".gz")).suffix)
    if (given or by_suffix) == "xlsx":
        return "xlsx", iter(())
    blocks = read_blocks(path, encoding)
    head = next(blocks)
    kind = given or _format_of(head, by_suffix)
    if kind in LAYOUTS and not LAYOUTS[kind].supported:
        cause = f"is {NAMES[kind]}, a layout that is not read; convert it to CoNLL-2009 or CoNLL-U"
        raise InputError(cause, source_name(path))
    return kind, chain([head], blocks)


def _format_of(head: str, by_suffix: str | None) -> str:
    if by_suffix in ("csv", "jsonl"):
        return by_suffix
    head = head.lstrip("\r\n")
    if layout := layout_of(head):
        return layout
    for name, opening in _OPENINGS.items():
        if re.match(rf"\s*+(?:{opening})", head, re.MULTILINE):
            return name
    lines = list(islice(io.StringIO(head, newline=""), 100))
    rows = [row for line in io.StringIO(head[:100_000]) if (row := line.strip()) and row[0] != "#"]
    if rows and all(map(_PROPS_ROW.fullmatch, rows[:3])) and "*" in head:
        return "props"
    return by_suffix or ("csv" if looks_separated(lines) else "text")
