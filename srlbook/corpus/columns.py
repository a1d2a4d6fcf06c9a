"""What the files with a word to a line share: blocks of lines, named columns, and role columns."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple
from unicodedata import normalize

from srlbook.corpus.records import MAX_SENTENCE_LENGTH, Span
from srlbook.errors import InputError

#: A sentence's lines with their numbers, comments among them.
Lines = list[tuple[int, str]]

EMPTY = frozenset("*-_")
TOO_LONG = f"the sentence is longer than the limit of {MAX_SENTENCE_LENGTH:,} tokens"
_CELL = re.compile(r"(?:\((?P<role>[^()*]+))?\*(?:(?P<closed>[^()*]*)\))?")
_BARE_ROLE = re.compile(r"\w[\w-]*")


def sentence_lines(lines: Iterable[str], source: str) -> Iterator[Lines]:
    """The lines between blank ones, lazily. Comments that stand alone go with the next sentence."""
    block: Lines = []
    for number, line in enumerate(chain(lines, [""]), 1):
        if line := normalize("NFC", line.strip()):
            block.append((number, line))
            if len(block) > 3 * MAX_SENTENCE_LENGTH:
                raise InputError(TOO_LONG, source, block[0][0])
        elif any(text[0] != "#" for _, text in reversed(block)):
            yield block
            block = []


def split_cells(line: str) -> list[str]:
    """A row's cells. Between tabs, a cell may hold a space."""
    cells = line.split()
    return (
        [c.strip() for c in line.split("\t")] if 8 <= line.count("\t") < len(cells) - 1 else cells
    )


def split_rows(block: Lines, source: str) -> tuple[list[int], list[list[str]]]:
    """The number and the cells of each line that is no comment."""
    numbers = [number for number, line in block if line[0] != "#"]
    if len(numbers) > MAX_SENTENCE_LENGTH:
        raise InputError(TOO_LONG, source, numbers[MAX_SENTENCE_LENGTH])
    return numbers, [split_cells(line) for _, line in block if line[0] != "#"]


def comment_value(lines: Iterable[str], key: str) -> str | None:
    """The value of a comment such as ``# sent_id = 12``."""
    pairs = (line[1:].partition("=") for line in lines if line.startswith("#"))
    return next((value.strip() for name, _, value in pairs if name.strip() == key), None)


def parse_spans(cells: Sequence[str], lines: list[int], source: str) -> tuple[Span, ...]:
    """The roles that one column brackets. ``lines`` has the number of each cell's line."""
    spans, role, start = [], None, 0
    for token, cell in enumerate(cells):
        if cell == "*":
            continue
        if not (found := _CELL.fullmatch(cell)):
            cause = f"expected *, (ROLE*, *) or (ROLE*), found {cell[:40]!r}"
            raise InputError(cause, source, lines[token])
        if found["role"]:
            if role:
                raise InputError(f"{found['role']} opens inside {role}", source, lines[token])
            role, start = found["role"], token
        if found["closed"] is not None:
            if not role or found["closed"] not in ("", role):
                raise InputError(f"{cell!r} closes what was not opened", source, lines[token])
            spans.append(Span(role, start, token + 1))
            role = None
    if role:
        raise InputError(f"{role} is never closed", source, lines[start])
    return tuple(spans)


def bracket_column(spans: Iterable[Span], length: int) -> list[str]:
    """The cells that `parse_spans` reads."""
    cells = ["*"] * length
    for role, start, end in spans:
        cells[start] = f"({role}*"
        cells[end - 1] += ")"
    return cells


class Marked(NamedTuple):
    """A predicate as a file marks it. ``name`` is its lemma or its sense, or is empty."""

    token: int
    name: str
    spans: tuple[Span, ...]


class Columns(dict[str, tuple[str, ...]]):
    """A sentence's cells by the names of their columns. Each further column has a verb's roles."""

    def __init__(self, block: Lines, names: Sequence[str], source: str) -> None:
        self.source = source
        self.lines, rows = split_rows(block, source)
        widths = [len(row) for row in rows]
        usual = max(widths, key=widths.count) if len(set(widths)) > 1 else widths[0]
        if usual < len(names) - ("FILLPRED" in names):  # FILLPRED can mark the predicates alone.
            usual = len(names) + 1
        for token, row in enumerate(rows):
            if len(row) != usual:
                raise self.error(token, f"expected {usual} columns, found {len(row)}")
            if row[0] != str(token + 1):
                raise self.error(token, f"expected ID {token + 1}, found {row[0]!r}")
        columns = list(zip(*rows, strict=True))
        super().__init__(zip(names, columns, strict=False))
        self.roles, self.blank = columns[len(names) :], ("_",) * len(rows)
        for name in ("LEMMA", "POS", "FEAT", "HEAD", "DEPREL"):  # A parser's stand in for the gold.
            if self.get(name) == self.blank:
                self[name] = self.get(f"P{name}", self.blank)

    def error(self, token: int, cause: str) -> InputError:
        return InputError(cause, self.source, self.lines[token])

    def predicates(self) -> list[Marked]:
        """The predicates in order, each with the roles of its column, bare or in brackets."""
        names, flags = self.get("PRED", self.blank), self.get("FILLPRED", self.blank)
        tokens = [at for at, name in enumerate(names) if name not in EMPTY or flags[at] == "Y"]
        for at in tokens:
            if "FILLPRED" in self and flags[at] in EMPTY:
                raise self.error(at, f"PRED has {names[at]!r}, but FILLPRED marks no predicate")
        spans = [parse_spans([*map(_bracketed, c)], self.lines, self.source) for c in self.roles]
        if not any(spans):
            spans = [()] * len(tokens)
        if len(spans) != len(tokens):
            counts = f"PRED marks {len(tokens)} and there are {len(spans)}"
            raise self.error(0, f"each predicate needs one ARG column, but {counts}")
        pairs = zip(tokens, spans, strict=True)
        return [Marked(at, "" if names[at] in EMPTY else names[at], each) for at, each in pairs]


@lru_cache(maxsize=1024)
def _bracketed(cell: str) -> str:
    return "*" if cell in EMPTY else f"({cell}*)" if _BARE_ROLE.fullmatch(cell) else cell
