"""UD Bosque, and how to find another corpus's sentences and words in it by their spelling."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import cache

from srlbook.corpus.conllu import iter_conllu
from srlbook.corpus.contractions import CONTRACTIONS
from srlbook.corpus.parses import Parse
from srlbook.corpus.records import Sentence
from srlbook.downloads import fetch

#: The share of words that two sentences must have in common to count as the same.
_SAME = 0.7


@cache
def read_treebank(part: str, name: str = "bosque") -> list[Parse]:
    """The ``train``, ``dev`` or ``test`` part of a Portuguese treebank of UD."""
    path = fetch(f"ud-{name}/pt_{name}-ud-{part}.conllu")
    return [parse for parse, _ in iter_conllu(path, "utf-8")]


def _pieces(sentence: Sentence) -> tuple[list[str], list[int]]:
    """The sentence in the smallest words that any tokenisation makes, and the token of each."""
    pieces: list[str] = []
    tokens: list[int] = []
    for token, form in enumerate(sentence.forms):
        for piece in re.findall(r"[^\W_]+|[%$]", form.lower()):
            words = CONTRACTIONS.get(piece, (piece,))
            pieces += words
            tokens += [token] * len(words)
    return pieces, tokens


def align(source: Sentence, target: Sentence) -> list[list[int]]:
    """For each token of ``source``, those of ``target`` that spell it. Punctuation has none."""
    (ours, our_tokens), (theirs, their_tokens) = _pieces(source), _pieces(target)
    links: list[list[int]] = [[] for _ in source.forms]
    for _, a, a_end, b, b_end in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
        if a_end - a == b_end - b:  # Equal, or respelt word for word.
            for token, other in zip(our_tokens[a:a_end], their_tokens[b:b_end], strict=True):
                if other not in links[token]:
                    links[token].append(other)
    return links


def find_sentences(
    sentences: Iterable[Sentence], treebank: Sequence[Parse]
) -> dict[Sentence, Parse]:
    """The treebank's parse of each of the sentences that it holds."""
    spelt = [_pieces(parse.sentence)[0] for parse in treebank]
    exact = {tuple(pieces): number for number, pieces in enumerate(spelt)}
    index = defaultdict(list)
    for number, pieces in enumerate(spelt):
        for piece in set(pieces):
            index[piece].append(number)
    found = {}
    for sentence in dict.fromkeys(sentences):
        pieces = _pieces(sentence)[0]
        if tuple(pieces) in exact:
            found[sentence] = treebank[exact[tuple(pieces)]]
            continue
        rare = sorted(set(pieces) & index.keys(), key=lambda word: (len(index[word]), word))[:8]
        votes = Counter(number for word in rare for number in index[word])
        ratios = [
            (SequenceMatcher(None, pieces, spelt[n]).ratio(), n) for n, _ in votes.most_common(3)
        ]
        if ratios and max(ratios)[0] >= _SAME:
            found[sentence] = treebank[max(ratios)[1]]
    return found
