"""Sets of judged triples: the public ones, the project's sample, and the user's own."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from statistics import fmean

import pandas as pd

from srlbook.downloads import fetch
from srlbook.errors import InputError
from srlbook.experiments.openie.tables import read_table
from srlbook.experiments.openie.triples import Triple, split_words
from srlbook.files import PathName, read_lines, source_name
from srlbook.resources import project_path

#: The fewest triples of each verdict, from different sentences, that ten folds can be made of.
MIN_SENTENCES = 10
_EN = re.compile(r"\ben\b", re.IGNORECASE)


def merge_repeats(triples: Iterable[Triple]) -> list[Triple]:
    """Each triple once, without those that were judged both valid and invalid."""
    unique = dict.fromkeys(triples)
    return [each for each in unique if each._replace(valid=not each.valid) not in unique]


def read_judged(path: PathName, encoding: str | None = None) -> list[Triple]:
    """A user's judged triples, from a table with the columns sentence, arg1, rel, arg2, valid."""
    triples = merge_repeats(read_table(path, encoding))
    for verdict, kind in ((True, "valid"), (False, "invalid")):
        count = len({each.sentence for each in triples if each.valid == verdict})
        if count < MIN_SENTENCES:
            cause = f"{count} sentences have a triple judged {kind}; ten folds need {MIN_SENTENCES}"
            raise InputError(cause, source_name(path))
    return triples


def read_pud(path: PathName) -> Iterator[Triple]:
    """The triples of an OIEC-PT file: a numbered sentence, then rows of three parts and flags.

    The second of the three flags is the verdict.
    """
    sentence = None
    for number, line in enumerate(read_lines(path), 1):
        cells = line.rstrip().split("\t")
        if len(cells) == 2 and cells[0].isdigit():
            sentence = cells[1]
        elif len(cells) == 6 and sentence and cells[4] in ("0", "1"):
            yield Triple(sentence, cells[0], cells[1], cells[2], cells[4] == "1")
        elif line.strip():
            cause = "expected a numbered sentence, or under one a triple and three flags"
            raise InputError(cause, source_name(path), number)


def read_reverb(extractions: PathName, labels: PathName) -> Iterator[Triple]:
    """ReVerb's English triples that have a verdict in the file of all systems' labels."""
    verdicts: dict[Triple, list[bool]] = {}
    for triple, label in _reverb_rows(labels):
        verdicts.setdefault(triple, []).append(label == "1")
    for triple, _ in _reverb_rows(extractions):
        yield from (triple._replace(valid=verdict) for verdict in verdicts.get(triple, []))


def _reverb_rows(path: PathName) -> Iterator[tuple[Triple, str]]:
    sentence = None
    for number, line in enumerate(read_lines(path, "iso-8859-1"), 1):
        cells = line.rstrip().split("\t")
        if len(cells) == 1:
            sentence = cells[0] or sentence
        elif sentence is None:
            raise InputError("a triple without a sentence", source_name(path), number)
        elif len(cells) == 5:  # Other systems' rows have fewer or more than two arguments.
            arg1, rel, arg2 = (cell[1:-1] for cell in cells[1:4])
            yield Triple(sentence, arg1, rel, arg2), cells[4]


def public_set(name: str) -> list[Triple]:
    """One of ceten2016, ceten200, pud200, pud100 and english, downloaded if need be."""
    triples: Iterable[Triple]
    if name == "english":
        files = (fetch(f"openie/reverb-en.{part}.txt") for part in ("extractions", "labels"))
        triples = read_reverb(*files)
    elif name.startswith("pud"):
        triples = read_pud(fetch(f"openie/{name}.txt"))
    else:
        triples = read_table(fetch(f"openie/{name}.{'xlsx' if name == 'ceten2016' else 'csv'}"))
    return merge_repeats(
        Triple._make([*map(_mended, each[:4]), *each[4:]])
        for each in triples
        if "#REF!" not in each.parts  # A spreadsheet lost this part.
    )


def _mended(text: str) -> str:
    """Text without a tagger's joins (``São_Paulo``) and ceten200's wrongly escaped quotes."""
    if "\\" in text:
        text = re.sub(r'\\"?', '"', text.removesuffix('"'))
    return " ".join(re.sub("[_@]", " ", text).split())


def dptoie_output() -> list[Triple]:
    """What DptOIE extracted from pud100, in that set's spelling, so that it loses no credit.

    Its file splits *no* into *en o* and cuts one sentence short.
    """
    triples = read_table(fetch("openie/pud100.dptoie.csv"), judged=False)
    known = {" ".join(split_words(each.sentence)): each.sentence for each in public_set("pud100")}

    @cache
    def original(sentence: str) -> str:
        words = set(split_words(sentence))
        return known[max(known, key=lambda other: len(words.intersection(other.split())))]

    return [
        Triple._make([original(each.sentence), *(_EN.sub("em", p) for p in each.parts), None, 1.0])
        for each in triples
    ]


def sample_set(name: str) -> list[Triple]:
    """The project's model-labelled triples: ``portuguese`` or ``english``."""
    return read_table(project_path("data", "sample", "openie", f"{name}.tsv"))


def set_sizes(sets: Mapping[str, Sequence[Triple]]) -> pd.DataFrame:
    """The size of each set, and the percentage of its triples that are valid."""
    rows = [
        (len({t.sentence for t in each}), len(each), 100 * fmean(bool(t.valid) for t in each))
        for each in sets.values()
    ]
    return pd.DataFrame(rows, pd.Index(sets, name="Set"), ["Sentences", "Triples", "Valid (%)"])


def load_judged(profile: str, triples: PathName | None = None) -> dict[str, list[Triple]]:
    """The user's ``triples`` if given, or else the profile's: the sample or the CETENFolha sets."""
    if triples is not None:
        return {"Your triples": read_judged(triples)}
    if profile == "sample":
        return {"Sample": sample_set("portuguese")}
    return {name: public_set(name) for name in ("ceten2016", "ceten200")}


def load_english(profile: str) -> list[Triple]:
    """The profile's English triples."""
    return sample_set("english") if profile == "sample" else public_set("english")
