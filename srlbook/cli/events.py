"""List the events of Portuguese text, or of a table of texts: one row for each, with who did what
to whom, and whether the text denies it, reports it or leaves it open."""

import argparse

from srlbook.cli import reading


def add_arguments(parser: argparse.ArgumentParser) -> None:
    reading.add_input_arguments(parser)
    reading.add_output_arguments(parser, ("table", "csv", "tsv", "xlsx", "jsonl"))


def run(args: argparse.Namespace) -> None:
    from srlbook.text.events import COLUMNS, PREFIX, event_lines, event_rows

    if reading.output_format(args) == "table":
        reading.write_text(args, event_lines)
    else:
        reading.write_rows(args, event_rows, COLUMNS, PREFIX)
