"""A parsed sentence in the words that the network reads.

Contractions are whole, since only context tells *nos* "in the" from *nos* "us". A pronoun is parted
from its verb and keeps its hyphen: *disse*, *-lhe* ("told him").
"""

from collections.abc import Iterable
from typing import NamedTuple

from srlbook.corpus.parses import Parse, Word
from srlbook.corpus.records import ROOT


def words_of(tokens: Iterable[Word]) -> tuple[str, ...]:
    """The network's words for the tokens of a text."""
    return tuple([each.shown if each.shown[1:] == each.form else each.form for each in tokens])


class Joined(NamedTuple):
    """For each of the network's words its form, its head and the parse's word that stands for it.

    ``places`` goes the other way: for each word of the parse, the network's word that holds it.
    """

    forms: tuple[str, ...]
    heads: list[int]
    tops: list[int]
    places: list[int]


def join(parse: Parse) -> Joined:
    """The network's words. A contraction stands where the higher of its two words does."""
    sentence, spans = parse.sentence, parse.spans
    forms: list[str] = []
    tops: list[int] = []
    places = []
    for word, span in enumerate(spans):
        if word and span == spans[word - 1]:
            forms[-1] = parse.between(*span)
            tops[-1] = min(tops[-1], word, key=lambda each: len(sentence.ancestors(each)))
        else:
            clitic = word and parse.between(spans[word - 1][1], span[0]).strip().endswith("-")
            forms.append("-" * bool(clitic) + sentence.forms[word])
            tops.append(word)
        places.append(len(forms) - 1)
    heads = [ROOT if sentence.heads[top] == ROOT else places[sentence.heads[top]] for top in tops]
    return Joined(tuple(forms), heads, tops, places)
