"""Score several systems against one gold file, in one table: each F1 with its 95% interval, and its
difference from the first system's with a paired test. The files are those that ``score`` reads.
A recipe's name stands for its predictions on PropBank.Br's test set."""

import argparse
import re
from os.path import isfile

from srlbook.cli.options import add_encoding, seed
from srlbook.errors import InputError
from srlbook.recipes import RECIPES

_HEADER = ["System", "P", "R", "F1", "95% interval", "Difference", "95% interval", "p"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD", help="the correct roles")
    parser.add_argument("systems", nargs="+", metavar="SYSTEM", help="the first is the baseline")
    parser.add_argument("--latex", action="store_true", help="print the table as LaTeX")
    parser.add_argument("--match", choices=["head", "span"], default="head", help="as in score")
    parser.add_argument("--seed", type=seed, default=0, metavar="N", help="of the resampling")
    add_encoding(parser)


def run(args: argparse.Namespace) -> None:
    from srlbook.scoring.files import score_files, stored_predictions
    from srlbook.scoring.resampling import bootstrap_interval, paired_test

    if args.gold == "-":
        raise InputError("the gold is read once for each system, so it must be a file")
    files = [stored_predictions(s) if s in RECIPES and not isfile(s) else s for s in args.systems]
    scores = [score_files(args.gold, each, args.match, args.encoding) for each in files]
    first, rows = scores[0], [_HEADER]
    for name, each in zip(args.systems, scores, strict=True):
        if each.settings.match != first.settings.match:
            raise InputError("some systems have spans and others heads; give --match span", name)
        low, high = bootstrap_interval(each.by_sentence, seed=args.seed)
        row = [name, *(f"{value:.2f}" for value in (each.precision, each.recall, each.f1))]
        row += [f"{low:.2f} to {high:.2f}", "", "", ""]
        if each is not first:
            gap, (low, high), p = paired_test(each.by_sentence, first.by_sentence, seed=args.seed)
            row[-3:] = f"{gap:+.2f}", f"{low:+.2f} to {high:+.2f}", f"{p:.4f}"
        rows.append(row)
    note = f"match {first.settings.match}, {len(first.by_sentence):,} sentences, seed {args.seed}"
    print(f"{_latex(rows)}\n% {note}" if args.latex else f"{_plain(rows)}\n({note})")


def _plain(rows: list[list[str]]) -> str:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = ([name.ljust(first), *map(str.rjust, cells, widths)] for name, *cells in rows)
    return "\n".join("  ".join(line).rstrip() for line in lines)


def _latex(rows: list[list[str]]) -> str:
    def escaped(cell: str) -> str:
        cell = re.sub(r"[_%&#${}]", r"\\\g<0>", cell.replace("\\", "/"))
        return re.sub(r"(?<!\S)-(?=\d)", "$-$", re.sub(r"[~^]", r"\\\g<0>{}", cell))

    header, *body = (" & ".join(map(escaped, row)) + r" \\" for row in rows)
    return "\n".join([r"\begin{tabular}{lrrrrrrr}", header, r"\hline", *body, r"\end{tabular}"])
