"""From the network's probabilities to one tree, and to phrases that do not overlap."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from srlbook.corpus.records import ROOT, Argument, tree_fault
from srlbook.recipes.decoding import settle

#: A predicate's arguments in sentence order, each with its words.
Frame = list[tuple[Argument, range]]


def best_tree(likeliest: Sequence[int], arcs: NDArray[Any]) -> list[int]:
    """Each word's likeliest head, if these make a tree with one root. A root heads itself.

    Otherwise the tree grows from the likeliest root, each time by the word that loses least.
    """
    heads = [ROOT if head == word else head for word, head in enumerate(likeliest)]
    if heads.count(ROOT) == 1 and not tree_fault(heads):
        return heads
    word = root = int(arcs.diagonal().argmax())
    odds = (arcs + 1e-30) / (arcs.max(1, keepdims=True) + 1e-30)
    grown, best = np.full(len(heads), ROOT), np.zeros(len(heads))
    for _ in heads[1:]:
        odds[word] = best[word] = -1
        better = odds[:, word] > best
        grown[better], best[better] = word, odds[better, word]
        word = int(best.argmax())
    if tree_fault(grown.tolist()):  # Too deep, as a long row of numbers may be.
        grown[grown != ROOT] = root
    return grown.tolist()


def phrases(predicate: int, options: list[Argument], links: Sequence[float]) -> Frame:
    """The best of the options, each grown from its head for as long as its words are linked.

    ``links[word]`` is the chance that a word is in one phrase with the word before it. No phrase
    holds the predicate, and two heads are always parted at the weakest link between them.
    """
    arguments = settle([each for each in options if each.token != predicate])
    heads = [each.token for each in arguments]
    links = [0.0, *links[1:], 0.0]
    links[predicate] = links[predicate + 1] = 0.0
    for left, right in pairwise(heads):
        links[min(range(left + 1, right + 1), key=links.__getitem__)] = 0.0
    frame = []
    for argument in arguments:
        first, end = argument.token, argument.token + 1
        while links[first] > 0.5:
            first -= 1
        while links[end] > 0.5:
            end += 1
        frame.append((argument, range(first, end)))
    return frame
