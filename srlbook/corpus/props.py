"""The props files of the CoNLL-2005 shared task, which its scorer ``srl-eval.pl`` reads.

A block of lines is a sentence. Its first column has a lemma at each predicate and ``-`` elsewhere;
each further column brackets the arguments of one predicate, as in ``(A0*``, ``*``, ``*)``.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from srlbook.corpus.columns import Lines, bracket_column, parse_spans, sentence_lines, split_rows
from srlbook.corpus.parses import Parse
from srlbook.corpus.records import Argument, Proposition, Span
from srlbook.errors import InputError
from srlbook.files import PathName, read_lines, source_name, write_atomically

#: The role that span files give to the predicate itself.
VERB = "V"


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
    return (_parse_block(block, source) for block in sentence_lines(lines, source))


def _parse_block(block: Lines, source: str) -> Block:
    lines, table = split_rows(block, source)
    for line, cells in zip(lines, table, strict=True):
        if len(cells) != len(table[0]):
            cause = f"{len(cells)} columns, where the sentence began with {len(table[0])}"
            raise InputError(cause, source, line)
    lemmas, *columns = zip(*table, strict=True)
    spans = [parse_spans(column, lines, source) for column in columns]
    predicates = [token for token, lemma in enumerate(lemmas) if lemma != "-"]
    # Some programs give a sentence without predicates one column of stars.
    if len(spans) < len(predicates) or any(spans[len(predicates) :]):
        cause = f"{len(predicates)} predicates, but {len(spans)} columns of arguments"
        raise InputError(cause, source, lines[0])
    frames = (
        Frame(token, lemmas[token], found) for token, found in zip(predicates, spans, strict=False)
    )
    return Block(len(table), tuple(frames), lines[0])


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
