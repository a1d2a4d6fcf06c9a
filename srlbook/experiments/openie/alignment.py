"""Finding the tokens of a triple that is given as text."""

from collections.abc import Sequence
from itertools import product

from srlbook.corpus.records import Sentence
from srlbook.experiments.openie.triples import Triple, split_words
from srlbook.openie.candidates import Candidate

#: Readings of one part that are weighed against those of the others.
_READINGS = 8


def locate(triple: Triple, sentence: Sentence) -> Candidate:
    """The tokens that spell each part, chosen to lie close together and in order.

    Extractors skip words, so a part may have gaps. Words that the sentence lacks are left out.
    """
    places: dict[str, list[tuple[int, int]]] = {}
    spelt = [
        (word, token) for token, form in enumerate(sentence.forms) for word in split_words(form)
    ]
    for place, (word, token) in enumerate(spelt):
        places.setdefault(word, []).append((place, token))
    readings = [_readings(split_words(part), places) for part in triple.parts]
    arg1, rel, arg2 = (list(tokens) for _, tokens in min(product(*readings), key=_cost))
    # "vive no" + "Porto" is the same triple as "vive em" + "o Porto".
    if rel and arg2 and sentence.tags[rel[-1]] == "DET" and len(rel) > 1:
        arg2 = sorted({rel.pop(), *arg2})
    return Candidate(arg1, rel, arg2)


def _readings(
    words: Sequence[str], places: dict[str, list[tuple[int, int]]]
) -> list[tuple[float, list[int]]]:
    """The cheapest runs of tokens for the words, each with a cost for what it skips and lacks."""
    paths: list[tuple[float, int, list[int]]] = [(0, -1, [])]
    for word in words:
        extended = [
            (cost + (min(place - last - 1, 8) / 2 if tokens else 0), place, [*tokens, token])
            for cost, last, tokens in paths
            for place, token in places.get(word, [])
            if place > last
        ]
        lacking = [(cost + 5, last, tokens) for cost, last, tokens in paths]
        paths = sorted(extended + lacking)[: 4 * _READINGS]
    return [(cost, sorted(set(tokens))) for cost, _, tokens in paths[:_READINGS]]


def _cost(parts: Sequence[tuple[float, list[int]]]) -> float:
    (_, arg1), (_, rel), (_, arg2) = parts
    cost = sum(cost for cost, _ in parts) + len({*arg1} & {*rel, *arg2}) + len({*rel} & {*arg2})
    for left, right in ((arg1, rel), (rel, arg2)):
        if left and right:
            cost += abs(right[0] - left[-1] - 1) / 50 + (right[0] <= left[-1])
    return cost
