"""Open JupyterLab on a working copy of the notebooks. A file that is already in the copy is kept as
it is. Options after ``--`` go to JupyterLab."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "arguments", nargs="*", metavar="DIR", help="the working copy (default: srlbook-lab)"
    )


def run(args: argparse.Namespace) -> None:
    from srlbook.book import lab

    options = list(args.arguments)
    named = options and not options[0].startswith("-")
    folder = Path(options.pop(0) if named else "srlbook-lab")
    lab.copy(folder)
    lab.launch(folder, options)
