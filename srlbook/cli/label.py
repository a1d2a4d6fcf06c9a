"""Label the predicates and semantic roles of Portuguese text, of a table of texts, or of text that
is parsed already."""

import argparse

from srlbook.cli import reading


def add_arguments(parser: argparse.ArgumentParser) -> None:
    reading.add_input_arguments(parser, (*reading.SOURCES, "propbank"))
    reading.add_output_arguments(parser, ("table", "jsonl", "props", "conllu", "html", "propbank"))


def run(args: argparse.Namespace) -> None:
    from srlbook.text.formats import FORMATS, with_headings

    to = reading.output_format(args)
    if to == "jsonl":
        reading.write_rows(args, lambda sentence: [sentence.to_dict()], (), "label_")
        return
    with reading.labelled(args, FORMATS[to]) as labelling:
        labelling.write(with_headings(labelling.results, to))
