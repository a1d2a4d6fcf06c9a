"""Score predicted roles against gold ones, and print what srl-eval.pl prints. Each file is a props
file, or a corpus with trees and roles."""

import argparse
import sys

from srlbook.cli.options import add_encoding
from srlbook.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD", help="the correct roles")
    parser.add_argument(
        "predicted", nargs="?", default="-", metavar="PREDICTED", help="default: standard input"
    )
    parser.add_argument("-C", dest="confusion", action="store_true", help="add a confusion matrix")
    parser.add_argument("-latex", action="store_true", help="print the table as LaTeX")
    parser.add_argument(
        "--match",
        choices=["head", "span"],
        default="head",
        help="span widens roles on heads to their phrases, in files that have trees",
    )
    parser.add_argument(
        "--interval", action="store_true", help="add a line with the 95%% interval of F1"
    )
    add_encoding(parser)


def run(args: argparse.Namespace) -> None:
    from srlbook.scoring.files import score_files

    if args.gold == args.predicted == "-":
        raise InputError("only one of the two files can be standard input")
    result = score_files(args.gold, args.predicted, args.match, args.encoding)
    sys.stderr.writelines(f"{warning}\n" for warning in result.warnings)
    sys.stdout.write(result.to_text(args.confusion, args.latex))
    if args.interval:
        print(f"% {result.summary()}" if args.latex else result.summary())
