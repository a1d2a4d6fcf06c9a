"""Download the book's corpora into $SRLBOOK_DATA, or else the user's cache, and verify them.
Prints the path and the edition of each file."""

import argparse
import sys

from srlbook.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--all", action="store_true", help="add the files that only training the models needs"
    )


def run(args: argparse.Namespace) -> None:
    from srlbook.downloads import data_folder, edition, sources

    names = [name for name, source in sources().items() if args.all or source.used_by == "book"]
    failed = 0
    for name in names:
        try:
            print(data_folder() / name, edition(name), sep="\t", flush=True)
        except InputError as error:
            # Go on, so that someone without the network learns of all the files at once.
            print(f"srlbook: {error}", file=sys.stderr)
            failed += 1
    if failed:
        raise InputError(f"{failed} of {len(names)} files are missing or damaged")
