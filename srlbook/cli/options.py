"""Options that several commands share."""

import argparse
import ast
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from srlbook.errors import InputError

_WORDS = {"true": True, "false": False, "none": None, "null": None}


def add_encoding(parser: argparse.ArgumentParser) -> None:
    """``--encoding``."""
    parser.add_argument(
        "--encoding", help="the input's encoding (default: UTF-8, UTF-16 or Windows-1252, detected)"
    )


def add_workers(parser: argparse.ArgumentParser, jobs: int | None = None) -> None:
    """``--jobs`` and ``--scheduler``, as `srlbook.cluster.workers` takes them."""
    default = "one for each core" if jobs is None else jobs
    parser.add_argument(
        "--jobs", type=_positive, default=jobs, metavar="N", help=f"processes (default: {default})"
    )
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="work on the Dask cluster at this address instead"
    )


def add_parameters(parser: argparse.ArgumentParser, help_text: str) -> None:
    """``-p NAME VALUE``, any number of times. See `parameters_from`."""
    parser.add_argument(
        "-p",
        "--parameter",
        nargs=2,
        action="append",
        default=[],
        metavar=("NAME", "VALUE"),
        help=help_text,
    )


def parameters_from(args: argparse.Namespace) -> dict[str, Any]:
    """The values given with ``-p``: Python literals, true, false or none, and else text."""
    return {name: _literal(value) for name, value in args.parameter}


def _literal(text: str) -> Any:
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError):
        return _WORDS.get(text.lower(), text)


def check_writable(output: str, inputs: Iterable[str]) -> None:
    """Refuse before the work, which can be long, a file that cannot or must not be written."""
    path = Path(output)
    if path.is_dir():
        raise InputError("is a folder; name a file", output)
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError("it or its folder cannot be written, or the folder does not exist", output)
    if path.resolve() in {Path(each).resolve() for each in inputs}:
        raise InputError("is an input too, and would be overwritten", output)


def seed(text: str) -> int:
    """The type of ``--seed``."""
    if not text.isdecimal() or int(text) >= 2**32:
        raise argparse.ArgumentTypeError(
            f"expected a whole number from 0 to {2**32 - 1}, not {text!r}"
        )
    return int(text)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number of 1 or more, not {text!r}")
    return int(text)
