"""Roles from a user's files, in whichever format each has."""

from srlbook.corpus.conllu import parse_conllu
from srlbook.corpus.formats import NAMES, open_input
from srlbook.corpus.propbank import parse_propbank
from srlbook.corpus.records import Proposition
from srlbook.errors import InputError
from srlbook.files import PathName, source_name, split_lines

#: The reader of each format that has trees and roles.
READERS = {"conllu": parse_conllu, "propbank": parse_propbank}


def read_labelled(*paths: PathName, encoding: str | None = None) -> list[Proposition]:
    """Propositions to learn from. A file without roles is refused."""
    propositions = []
    for path in paths:
        (kind, blocks), name = open_input(path, encoding), source_name(path)
        if kind not in (*READERS, "text"):
            raise InputError(f"is {NAMES[kind]}, not CoNLL-U or PropBank.Br's columns", name)
        # What seems to be text may have a faulty first row, which a reader can point out.
        found = list(READERS.get(kind, parse_propbank)(split_lines(blocks, name), name))
        if not any(each.arguments for each in found):
            raise InputError("no argument has a role, so there is nothing to learn from", name)
        propositions += found
    return propositions
