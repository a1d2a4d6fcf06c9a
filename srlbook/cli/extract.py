"""Extract (argument, relation, argument) triples from Portuguese text, each with a score."""

import argparse
from functools import partial
from typing import TYPE_CHECKING, Any

from srlbook.cli import reading
from srlbook.openie.settings import EXTRACTORS, MIN_SCORE

if TYPE_CHECKING:
    from srlbook.openie.extraction import Extractor
    from srlbook.text.results import LabelledSentence


def add_arguments(parser: argparse.ArgumentParser) -> None:
    reading.add_input_arguments(parser)
    reading.add_output_arguments(parser, ("table", "csv", "tsv", "xlsx", "jsonl"))
    parser.add_argument(
        "--extractor",
        choices=EXTRACTORS,
        default=EXTRACTORS[0],
        help="build triples from semantic roles (the default) or from a pattern of word classes",
    )
    parser.add_argument(
        "--min-score",
        type=float,
        default=MIN_SCORE,
        metavar="SCORE",
        help=f"drop triples that score less; 0 keeps all (default: {MIN_SCORE})",
    )
    parser.add_argument(
        "--reported",
        action="store_true",
        help="add what the text only reports or holds possible, marked as such",
    )
    parser.add_argument(
        "--names-only", action="store_true", help="keep only triples between two proper names"
    )


def run(args: argparse.Namespace) -> None:
    from srlbook.openie.extraction import Extractor
    from srlbook.openie.results import COLUMNS

    extractor = Extractor(args.extractor, args.min_score, args.names_only, None, args.reported)
    to = reading.output_format(args)
    if to == "table":
        reading.write_text(args, partial(_table, extractor))
    else:
        reading.write_rows(args, partial(_rows, extractor, to), COLUMNS, "triple_")


def _table(extractor: "Extractor", sentence: "LabelledSentence") -> str:
    from srlbook.openie.results import as_table

    return as_table(found) + "\n\n" if (found := extractor(sentence)) else ""


def _rows(extractor: "Extractor", to: str, sentence: "LabelledSentence") -> list[dict[str, Any]]:
    return [each.to_dict() if to == "jsonl" else each.to_row() for each in extractor(sentence)]
