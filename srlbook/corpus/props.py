"""The props files of the CoNLL-2005 shared task, which its scorer ``srl-eval.pl`` reads.

A block of lines is a sentence. Its first column has a lemma at each predicate and ``-`` elsewhere;
each further column brackets the arguments of one predicate, as in ``(A0*``, ``*``, ``*)``.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from srlbook.corpus.parses import Parse
from srlbook.corpus.records import MAX_SENTENCE_LENGTH, Argument, Proposition, Span
from srlbook.errors import InputError
from srlbook.files import PathName, read_lines, source_name, write_atomically

#: The role that span files give to the predicate itself.
VERB = "V"
_CELL = re.compile(r"(?:\((?P<role>[^()*]+))?\*(?:(?P<closed>[^()*]*)\))?")


class Frame(NamedTuple):
    """A predicate with its arguments, which are in sentence order and do not overlap."""

    predicate: int
    lemma: str
    spans: tuple[Span, ...] = ()


@dataclass(frozen=True)
class Block:
    """A sentence as a props file has it: no words, only their number. ``line`` is its first."""

    length: int
    frames: tuple[Frame, ...]
    line: int | None = field(default=None, compare=False)


def head_block(proposition: Proposition) -> Block:
    """A proposition as a block of its own, with each role on the head of its argument."""
    spans = tuple(Span(each.role, each.token, each.token + 1) for each in proposition.arguments)
    frame = Frame(proposition.predicate, proposition.lemma, spans)
    return Block(len(proposition.sentence), (frame,))


def phrase_block(
    parse: Parse, verbs: Iterable[tuple[Proposition, Iterable[tuple[str, range]]]]
) -> Block:
    """A sentence with a row for each word of its CoNLL-U, from the words of each verb's roles."""
    rows = parse.origins if parse.lines else range(len(parse.spans))
    frames = []
    for each, phrases in verbs:
        verb = rows[each.predicate]
        spans = [Span(role, rows[words[0]], rows[words[-1]] + 1) for role, words in phrases]
        # Where the input keeps a pronoun on its verb, the pronoun has no row of its own.
        spans = [span for span in spans if not span.start <= verb < span.end]
        spans = sorted([Span(VERB, verb, verb + 1), *spans], key=lambda span: span.start)
        frames.append(Frame(verb, each.lemma, tuple(spans)))
    return Block(rows[-1] + 1, tuple(frames))


def bracket_column(spans: Iterable[Span], length: int) -> list[str]:
    """The cells that `parse_spans` reads."""
    cells = ["*"] * length
    for role, start, end in spans:
        cells[start] = f"({role}*"
        cells[end - 1] += ")"
    return cells


def format_props(block: Block) -> str:
    """The lines of one block, with the empty line that ends it."""
    columns = [["-"] * block.length]
    for frame in block.frames:
        columns[0][frame.predicate] = "_".join(frame.lemma.split())
        columns.append(bracket_column(frame.spans, block.length))
    return "".join("\t".join(row) + "\n" for row in zip(*columns, strict=True)) + "\n"


def write_props(blocks: Iterable[Block], path: PathName) -> None:
    """Write blocks as a props file in UTF-8."""
    with write_atomically(path) as stream:
        stream.writelines(format_props(block).encode() for block in blocks)


def read_props(path: PathName, encoding: str | None = None) -> list[Block]:
    """The blocks of a props file."""
    return list(parse_props(read_lines(path, encoding), source_name(path)))


def parse_props(lines: Iterable[str], source: str) -> Iterator[Block]:
    """The blocks in the lines of a props file, lazily. A line that starts with ``#`` is skipped."""
    rows = (
        (number, line.split()) for number, line in enumerate(lines, 1) if not line.startswith("#")
    )
    for filled, group in groupby(rows, key=lambda row: bool(row[1])):
        if filled:
            yield _parse_block(group, source)


def _parse_block(rows: Iterator[tuple[int, list[str]]], source: str) -> Block:
    lines: list[int] = []
    table: list[list[str]] = []
    for line, cells in rows:
        if table and len(cells) != len(table[0]):
            cause = f"{len(cells)} columns, where the sentence began with {len(table[0])}"
            raise InputError(cause, source, line)
        if len(table) == MAX_SENTENCE_LENGTH:
            cause = f"sentence is longer than the limit of {MAX_SENTENCE_LENGTH:,} tokens"
            raise InputError(cause, source, line)
        lines.append(line)
        table.append(cells)
    lemmas, *columns = zip(*table, strict=True)
    spans = [parse_spans(column, lines, source) for column in columns]
    predicates = [token for token, lemma in enumerate(lemmas) if lemma != "-"]
    # Some programs give a sentence without predicates one column of stars.
    if len(spans) < len(predicates) or any(spans[len(predicates) :]):
        cause = f"{len(predicates)} predicates, but {len(spans)} columns of arguments"
        raise InputError(cause, source, lines[0])
    frames = (
        Frame(token, unicodedata.normalize("NFC", lemmas[token]), found)
        for token, found in zip(predicates, spans, strict=False)
    )
    return Block(len(table), tuple(frames), lines[0])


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


def read_predictions(
    path: PathName, gold: Sequence[Proposition], encoding: str | None = None
) -> list[Proposition]:
    """The ``gold`` propositions with the arguments that a props file puts on their heads."""
    return apply_predictions(read_props(path, encoding), gold, source_name(path))


def apply_predictions(
    blocks: Iterable[Block], gold: Sequence[Proposition], source: str
) -> list[Proposition]:
    """The ``gold`` propositions with the arguments of the frames in ``blocks``, one for each."""
    frames = [(block, frame) for block in blocks for frame in block.frames]
    predicted = []
    for proposition, (block, frame) in zip(gold, frames, strict=False):
        if (block.length, frame.predicate) != (len(proposition.sentence), proposition.predicate):
            cause = (
                f"expected {proposition.lemma} as token {proposition.predicate + 1} of "
                f"{len(proposition.sentence)}, found {frame.lemma} as token {frame.predicate + 1} "
                f"of {block.length}"
            )
            raise InputError(cause, source, block.line)
        spans = [span for span in frame.spans if span.role.removeprefix("C-") != VERB]
        if any(end - start > 1 for _, start, end in spans):
            cause = "a role covers several tokens, but the gold file has roles on heads only"
            raise InputError(cause, source, block.line)
        predicted.append(proposition.with_arguments(Argument(role, at) for role, at, _ in spans))
    if len(frames) != len(gold):
        raise InputError(f"{len(frames):,} propositions, but the gold has {len(gold):,}", source)
    return predicted
