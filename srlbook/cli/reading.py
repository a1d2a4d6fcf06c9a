"""What ``label``, ``extract`` and ``events`` share: their inputs, workers and output."""

import argparse
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from srlbook.cli import Incomplete
from srlbook.cli.options import add_encoding, add_workers, check_writable
from srlbook.errors import InputError, Skip
from srlbook.files import source_name, write_atomically
from srlbook.tables.writing import write_table

if TYPE_CHECKING:
    from srlbook.text.documents import Document, Documents, Part
    from srlbook.text.results import LabelledSentence

T = TypeVar("T")

SOURCES = ("text", "conllu", "csv", "tsv", "xlsx", "jsonl")
#: Messages about skipped input that are printed. Further ones are counted.
_MESSAGES = 20


def add_input_arguments(parser: argparse.ArgumentParser, sources: Sequence[str] = SOURCES) -> None:
    """The files, and the options that say how to read and label them. See `labelled`."""
    add = parser.add_argument
    add("files", nargs="*", default=["-"], metavar="FILE", help="- or none is standard input")
    add("--from", dest="source", choices=sources, help="the input's format (default: found out)")
    add("--text-column", metavar="NAME", help="the column of a table that has the text")
    add("--lines", action="store_true", help="take each line of text as one sentence")
    add("--model", help="default, accurate, or a labeller from 'srlbook train'")
    add("--parser", metavar="PIPELINE", help="a spaCy pipeline's name or folder to parse with")
    add_encoding(parser)
    add_workers(parser, jobs=1)


def add_output_arguments(parser: argparse.ArgumentParser, formats: Sequence[str]) -> None:
    """``--to`` and ``-o``. See `output_format`."""
    parser.add_argument(
        "--to", choices=formats, help="the output's format (default: by its suffix, else table)"
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")
    parser.set_defaults(formats=formats)


def output_format(args: argparse.Namespace) -> str:
    """The format that ``--to`` names, or else the suffix of ``-o``."""
    suffix = Path(args.output or "").suffix.lower()[1:]
    if not args.to and suffix not in (*args.formats, "", "txt"):
        raise InputError(f"choose its format with --to: {', '.join(args.formats)}", args.output)
    to = args.to or (suffix if suffix in args.formats else "table")
    if to == "xlsx" and not args.output and sys.stdout.isatty():
        raise InputError("a workbook cannot be shown here; name a file with -o")
    return to


class Run(NamedTuple, Generic[T]):
    """Each sentence's result with its document, and the stream that they are to be written to."""

    header: "Document"
    results: Iterator[tuple["Document", T]]
    stream: IO[bytes]
    skip: Skip

    def write(self, texts: Iterable[str]) -> None:
        """Write text as UTF-8, with its own line ends on every platform."""
        self.stream.writelines(text.encode(errors="backslashreplace") for text in texts)


@contextmanager
def labelled(args: argparse.Namespace, then: Callable[["LabelledSentence"], T]) -> Iterator[Run[T]]:
    """Label the files, with ``then`` on the workers. Skipped input makes it fail at the end."""
    from srlbook.text.pipeline import Options, label_parts, load_labeler

    if args.output:
        check_writable(args.output, [*args.files, args.model or "-"])
    # A cluster's machines cannot open this one's files, so they are sent the model itself.
    labeler = load_labeler(args.model) if args.model else None
    model = labeler if args.scheduler else args.model
    options = Options(args.source, args.lines, model, args.parser, args.encoding, args.text_column)
    skipped = 0

    def skip(error: InputError) -> None:
        nonlocal skipped
        if (skipped := skipped + 1) <= _MESSAGES:
            print(f"srlbook: {error}", file=sys.stderr)

    def opened() -> Iterator["Documents"]:
        for path in args.files:
            try:
                # Offsets start again with each file, so they need its name when there are several.
                documents = options.open(path, len(args.files) > 1, skip)
                _check_trees(documents.format, source_name(path), args)
                yield documents
            except InputError as error:
                skip(error)

    def parts(documents: "Documents") -> Iterator["Part"]:
        try:
            yield from documents.parts
        except InputError as error:
            skip(error)

    files = opened()
    if first := next(files, None):
        with ExitStack() as stack:
            if args.jobs > 1 or args.scheduler:
                from srlbook.cluster import workers

                stack.enter_context(workers(args.jobs, args.scheduler))
            stream = stack.enter_context(write_atomically(args.output)) if args.output else None
            stream_of_parts = chain.from_iterable(map(parts, chain([first], files)))
            progress = bool(stream) or not sys.stdout.isatty()
            results = label_parts(stream_of_parts, options, then, skip, progress)
            stack.callback(results.close)  # type: ignore[attr-defined]
            yield Run(first.header, results, stream or sys.stdout.buffer, skip)
    if skipped > _MESSAGES:
        print(f"srlbook: and {skipped - _MESSAGES:,} more were skipped", file=sys.stderr)
    if skipped:
        sys.stdout.flush()
        raise Incomplete


def _check_trees(source: str, name: str, args: argparse.Namespace) -> None:
    if source == "propbank" and args.command != "label":
        raise InputError(f"has PropBank.Br's trees, and {args.command} needs UD's or text", name)
    if source == "propbank" and not args.model:
        cause = "the default model labels Universal Dependencies trees, not PropBank.Br's"
        raise InputError(f"{cause}; make one with 'srlbook train' and name it with --model", name)
    if (to := output_format(args)) == ("conllu" if source == "propbank" else "propbank"):
        raise InputError(f"{source} input cannot be written as {to}, which has other trees", name)


def write_rows(
    args: argparse.Namespace,
    rows_of: Callable[["LabelledSentence"], Sequence[Mapping[str, Any]]],
    columns: Sequence[str],
    prefix: str,
) -> None:
    """Write the rows of each sentence as CSV, TSV, a workbook or JSON Lines, after its document's.

    One of ``columns`` whose name the input has too takes the ``prefix``.
    """
    to = output_format(args)
    with labelled(args, rows_of) as run:
        names = list(run.header.merged(dict.fromkeys(columns), prefix))
        if "file" in run.header.place:  # Last, so that one file or several keep their columns.
            names.append(names.pop(0))
        rows = (document.merged(row, prefix) for document, found in run.results for row in found)
        write_table(rows, names, to, run.stream, run.header.fields, run.skip)


def write_text(args: argparse.Namespace, text_of: Callable[["LabelledSentence"], str]) -> None:
    """Write the text of each sentence for a person to read, under a line for its document."""
    from srlbook.text.formats import with_headings

    with labelled(args, text_of) as run:
        run.write(with_headings(run.results, "table"))
