"""The layouts of files with trees and roles: their names, how each is told, and its columns."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from srlbook.corpus import conllu, propbank, universal
from srlbook.corpus.columns import Columns, sentence_lines, split_cells
from srlbook.corpus.parses import Parse, spaced
from srlbook.corpus.records import Proposition
from srlbook.errors import InputError, Skip, refuse, warn


class Layout(NamedTuple):
    """``opening`` matches a file's rows, written with tabs. ``columns`` come before the roles'."""

    name: str
    opening: str
    columns: str = ""
    supported: bool = True


#: Patterns of a cell with its tab: any, a number, a head that may be left out, a tree's brackets.
_C, _N, _H, _TREE = r"(?:[^\t\n]+\t)", r"\d+\t", r"(?:\d+|_)\t", r"(?:\([^\t\n*]+)?\*\)*\t"
#: The first word's ID. A second row must bear it out, as prose may open with a number too.
_ID = r"1\t(?=.*\n[12]\t)"
_CONST = "ID FORM LEMMA POS FEAT CLAUSE FCLAUSE CTREE"
#: The first layout to match is the file's.
LAYOUTS = {
    "up2": Layout("Universal Propositions 2.0", r"#\s*global\.columns\s*=.*\bUP:PRED"),
    "up1": Layout(
        "Universal Propositions 1.0",
        rf"(?:\d.*\n)*?{_N}{_C}{{5}}{_N}{_C}Y\t\S+\.\w+\t",
        "ID FORM LEMMA POS XPOS FEAT HEAD DEPREL FILLPRED PRED",
    ),
    "propbank": Layout(
        "PropBank.Br's columns", rf"{_N}{_C}{{4}}{_N}{_C}\S*\*\S*\t{_C}", " ".join(propbank.NAMES)
    ),
    "const1.0": Layout(
        "PropBank.Br 1.0's constituents",
        rf"(?:\d.*\n)*?{_N}{_C}{{6}}{_TREE}[^\W\d]\S*\t\(?\S*\*",
        f"{_CONST} PRED",
    ),
    "const": Layout(
        "PropBank.Br's constituents", rf"{_N}{_C}{{6}}{_TREE}{_C}{{2}}", f"{_CONST} SENSE PRED"
    ),
    "dep": Layout(
        "PropBank.Br's dependencies",
        rf"{_ID}{_C}{{4}}{_N}(?!{_H}){_C}[Y_-]\t{_C}",
        "ID FORM LEMMA POS FEAT HEAD DEPREL FILLPRED PRED",
    ),
    "conll2009": Layout(
        "CoNLL-2009",
        rf"{_ID}{_C}{{7}}(?:{_N}{_H}|_\t{_N}){_C}{{2}}[Y_]\t",
        "ID FORM LEMMA PLEMMA POS PPOS FEAT PFEAT HEAD PHEAD DEPREL PDEPREL FILLPRED PRED",
    ),
    "conll2008": Layout("CoNLL-2008", rf"{_ID}{_C}{{7}}{_N}{_C}(?:_|\S+\.\w+)\t", supported=False),
    "conllx": Layout(
        "CoNLL-X",
        rf"(?!(?:.*\n)*?{_C}{{3}}(?:VERB|NOUN|PROPN|PUNCT|_)\t){_ID}{_C}{{5}}{_N}{_C}{_H}{_C}\n",
        supported=False,
    ),
    "conllu": Layout(
        "CoNLL-U",
        rf"#\s*global\.columns\s*=|\d+(?:-\d+)?\t(?:(?=.*\b_\t){_C}{{9}}\n|{_C}{{2}}[A-Z]+\t{_C}{{2}}{_N}{_C}{{2}})",
    ),
    "tiger": Layout("TIGER-XML", r"(?:<[?!].*\n)*<corpus\b", supported=False),
    "conll2012": Layout("CoNLL-2012", rf"{_C}{_N}{_N}{_C}{{2}}{_TREE}", supported=False),
    "conll2005": Layout(
        "CoNLL-2005 without IDs and lemmas",
        rf"{_C}[^\s*]+\t{_C}{{0,4}}\([A-Z][^\t\n*]*\*\)*\t",
        supported=False,
    ),
}


def layout_of(head: str) -> str | None:
    """The key of the layout that a file's first lines have, if any."""
    lines = [line for each in head[:100_000].splitlines() if (line := each.strip())]
    declared = [line + "\n" for line in lines[:1] if "global.columns" in line]
    rows = ("\t".join(split_cells(line)) + "\t\n" for line in lines if line[0] != "#")
    text = "".join([*declared, *rows])
    return next((key for key, each in LAYOUTS.items() if re.match(each.opening, text)), None)


def parse_sentences(
    key: str, lines: Iterable[str], source: str, skip: Skip = refuse
) -> Iterator[tuple[Parse, list[Proposition]]]:
    """Each sentence of a file in a layout, lazily, with the propositions marked in it, if any.

    A malformed sentence goes to ``skip``. Its tags tell whether a file's trees are UD's.
    """
    names, blocks = LAYOUTS[key].columns.split(), sentence_lines(lines, source)
    if key == "up2":  # Later releases of a treebank differ in a few sentences, which stop no work.
        blocks = universal.from_stand_off(blocks, source, warn if skip is refuse else skip)
    if not names:
        yield from conllu.parse_blocks(blocks, source, skip)
        return
    start, is_universal = 0, None
    for block in blocks:
        try:
            table = Columns(block, names, source)
            if is_universal is None:
                is_universal = "CTREE" not in table and conllu.TAGS.issuperset(table["POS"])
            if is_universal:
                rewritten = universal.from_columns(block, table, first_version=key == "up1")
                parse, propositions = conllu.parse_block(rewritten, start, source)
            else:
                sentence, propositions = propbank.from_columns(table)
                parse = spaced(sentence, start)
        except InputError as error:
            skip(error)
        else:
            yield parse, propositions
            start = parse.end + 1
