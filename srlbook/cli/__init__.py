"""The ``srlbook`` command. Results go to standard output and messages to standard error.

Each subcommand is a module of this package with ``add_arguments(parser)`` and ``run(args)``. Only
the chosen one is imported.
"""

import argparse
import gc
import io
import os
import signal
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from srlbook import __version__
from srlbook.errors import InputError

COMMANDS = {
    "label": "label the predicates and semantic roles of Portuguese text",
    "events": "list the events of Portuguese text, or of a table of texts, one to a row",
    "extract": "extract relation triples from Portuguese text",
    "train": "train a role labeller on a labelled corpus",
    "score": "score predicted roles against gold ones, as srl-eval.pl does",
    "compare": "compare several systems' scores, with intervals and paired tests",
    "data": "download and verify the public corpora",
    "build": "render the book from its stored notebooks",
    "reproduce": "run the book's notebooks again and render the result",
    "lab": "open JupyterLab on a working copy of the notebooks",
}


class Incomplete(Exception):
    """Some input was skipped, and a message has said so already."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def make_parser(command: str | None) -> argparse.ArgumentParser:
    """The parser of the command line, with the arguments of one subcommand filled in."""
    parser = _Parser(
        prog="srlbook",
        description="Semantic role labelling and open relation extraction for Portuguese.",
    )
    parser.add_argument("--version", action="version", version=f"srlbook {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary)
        if name == command:
            module = import_module(f"srlbook.cli.{name}")
            subparser.description = (module.__doc__ or summary).replace("``", "")
            subparser.set_defaults(run=module.run)
            module.add_arguments(subparser)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. A fault ends in one line that names the cause."""
    arguments = sys.argv[1:] if arguments is None else arguments
    args = make_parser(arguments[0] if arguments else None).parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    signal.signal(signal.SIGTERM, _terminate)
    gc.set_threshold(50_000)  # Commands make millions of small records, and hardly any cycles.
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: _say(message)
            args.run(args)
        sys.stdout.flush()
    except InputError as error:
        return _fail(str(error), 1)
    except Incomplete:
        return 1
    except BrokenPipeError:
        _discard_output()
        return _fail("the output pipe was closed", 141)
    except OSError as error:
        _discard_output()
        return _fail(str(InputError(error.strerror or str(error), error.filename)), 1)
    except KeyboardInterrupt:
        return _fail("interrupted", 130)
    return 0


def _terminate(*_: object) -> NoReturn:
    """Unwind as for Ctrl-C, so that partial files are removed and workers are stopped."""
    raise KeyboardInterrupt


def _discard_output() -> None:
    """Keep Python from failing once more when it flushes standard output at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _say(message: object) -> None:
    print(f"srlbook: {message}", file=sys.stderr)


def _fail(cause: str, status: int) -> int:
    _say(cause)
    return status
