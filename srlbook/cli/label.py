"""Label the predicates and semantic roles of Portuguese text, or of text that is parsed already."""

import argparse
import sys
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from srlbook.cli.options import add_encoding, add_workers
from srlbook.errors import InputError

if TYPE_CHECKING:
    from srlbook.text.pipeline import Options


def add_input_arguments(
    parser: argparse.ArgumentParser, sources: Sequence[str] = ("text", "conllu")
) -> None:
    """The files, and the options that say how to read and label them. See `options_from`."""
    parser.add_argument(
        "files", nargs="*", default=["-"], metavar="FILE", help="- or none is standard input"
    )
    parser.add_argument(
        "--from",
        dest="source",
        choices=sources,
        help="the input's format (default: by its suffix, else text)",
    )
    parser.add_argument(
        "--lines", action="store_true", help="take each line of text as one sentence"
    )
    parser.add_argument(
        "--model", help="a labeller from 'srlbook train' (default: the shipped one)"
    )
    parser.add_argument(
        "--parser",
        metavar="PIPELINE",
        help="a spaCy pipeline's name or folder (default: the shipped one)",
    )
    add_encoding(parser)
    add_workers(parser, jobs=1)


def options_from(args: argparse.Namespace) -> "Options":
    """What `add_input_arguments` collected, for `srlbook.text.pipeline.label_file`."""
    from srlbook.text.pipeline import Options, load_labeler

    labeler = load_labeler(args.model)
    # A cluster's machines cannot open this one's files, so they are sent the model itself.
    model = labeler if args.scheduler and args.model else args.model
    return Options(args.source, args.lines, model, args.parser, args.encoding)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser, ("text", "conllu", "propbank"))
    parser.add_argument(
        "--to",
        choices=["table", "jsonl", "props", "conllu", "html", "propbank"],
        default="table",
        help="the output's format (default: table)",
    )


def run(args: argparse.Namespace) -> None:
    from srlbook.cluster import workers
    from srlbook.text.display import PAGE_END, PAGE_START
    from srlbook.text.formats import FORMATS, to_jsonl
    from srlbook.text.pipeline import label_file

    options = options_from(args)
    for path in args.files:
        _check(options.source_of(path), args)
    sys.stdout.write(PAGE_START if args.to == "html" else "")
    with workers(args.jobs, args.scheduler):
        for path in args.files:
            # Offsets start again with each file, so they need its name when there are several.
            named = args.to == "jsonl" and len(args.files) > 1
            write = partial(to_jsonl, file=path) if named else FORMATS[args.to]
            sys.stdout.writelines(label_file(path, options, write))
    sys.stdout.write(PAGE_END if args.to == "html" else "")


def _check(source: str, args: argparse.Namespace) -> None:
    if source == "propbank" and not args.model:
        raise InputError(
            "the default model labels Universal Dependencies trees, not PropBank.Br's; "
            "make one with 'srlbook train' and name it with --model"
        )
    if args.to == ("conllu" if source == "propbank" else "propbank"):
        raise InputError(f"{source} input cannot be written as {args.to}, which has other trees")
