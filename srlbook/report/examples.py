"""The book's own example sentences, with their translations, and the meanings of their tags."""

import re

from srlbook.corpus.records import Proposition
from srlbook.corpus.splits import load_splits
from srlbook.errors import InputError
from srlbook.files import read_lines
from srlbook.resources import project_path


def glosses() -> dict[tuple[str, ...], str]:
    """The English for each sentence of the sample, by the sentence's ``forms``."""
    _, *lines = read_lines(project_path("data", "sample", "propbank", "glosses.tsv"))
    rows = (line.split("\t") for line in lines)
    return {tuple(tokens.split()): english for tokens, _, english in rows}


def example(words: str = "", lemma: str | None = None) -> tuple[Proposition, str]:
    """The sample's first proposition with these tokens in a row and this predicate, and its gloss.

    With neither, it is the running example, in which Ana sells the boat.
    """
    sample = load_splits("sample")
    for proposition in sample.test + sample.training:
        forms = proposition.sentence.forms
        if lemma in (None, proposition.lemma) and words in " ".join(forms):
            return proposition, glosses()[forms]
    raise InputError(f"the sample has no proposition of {lemma or 'any verb'} with {words!r}")


def meanings(heading: str) -> dict[str, str]:
    """What each tag means, by the table under a heading of the glossary, such as "Roles"."""
    glossary = project_path("book", "glossary.md").read_text("utf-8")
    section = glossary.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return dict(re.findall(r"^\| `(.+?)` \| (.+) \|$", section, re.MULTILINE))
