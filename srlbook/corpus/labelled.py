"""Roles from a user's files, in whichever format each has."""

from srlbook.corpus.formats import NAMES, open_input
from srlbook.corpus.layouts import LAYOUTS, parse_sentences
from srlbook.corpus.records import Proposition
from srlbook.errors import InputError
from srlbook.files import PathName, source_name, split_lines


def read_labelled(*paths: PathName, encoding: str | None = None) -> list[Proposition]:
    """Propositions to learn from. A file without roles is refused."""
    propositions = []
    for path in paths:
        (kind, blocks), name = open_input(path, encoding), source_name(path)
        if kind not in (*LAYOUTS, "text"):
            raise InputError(f"is {NAMES[kind]}, not a corpus with trees and roles", name)
        # What seems to be text may have a faulty first row, which a reader can point out.
        layout = kind if kind in LAYOUTS else "propbank"
        sentences = parse_sentences(layout, split_lines(blocks, name), name)
        found = [each for _, marked in sentences for each in marked]
        if not any(each.arguments for each in found):
            raise InputError("no argument has a role, so there is nothing to learn from", name)
        propositions += found
    return propositions
