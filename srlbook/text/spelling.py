"""What the network is told about a word's spelling, and the rules that turn words into lemmas.

Words are cut into pieces after `fold`, so accents and capitals reach the network only as hints.
"""

import re
from array import array
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, takewhile
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

#: How many pieces and hashed hints describe a word, and how many values a hint can take.
PIECES, HINTS, BUCKETS = 4, 8, 24_000
#: Marks the piece that starts a word.
START = "▁"
#: The ending to take off a folded word, and the one to put in its place.
Rule = tuple[str, str]

ACCENTS = str.maketrans(
    "áàâãäéèêëíìîïóòôõöúùûüçñÁÀÂÃÄÉÈÊËÍÌÎÏÓÒÔÕÖÚÙÛÜÇÑ",
    "aaaaaeeeeiiiiooooouuuucnAAAAAEEEEIIIIOOOOOUUUUCN",
)
_SIGNS = str.maketrans("«»“”„‘’—–―−", '"""""\'\'----')
_ADDRESS = re.compile(r"https?://|www\.|.+@.+\.")
_LONGEST_PIECE, _LONGEST_WORD = 16, 40
_REMEMBERED, _COMMON_VERBS = 50_000, 1_000
_SEEDS = [crc32(str(hint).encode()) for hint in range(HINTS)]
_DIGIT, _REPEAT = re.compile(r"\d"), re.compile(r"(.)\1\1+")


def fold(word: str) -> str:
    """The word in lower case and without accents."""
    return word.lower().translate(ACCENTS)


class Speller:
    """Describes words by numbers. ``pieces`` maps each folded piece to its log probability."""

    def __init__(self, pieces: Mapping[str, float]) -> None:
        self._pieces = {piece: (n, score) for n, (piece, score) in enumerate(pieces.items(), 1)}
        self._remembered = lru_cache(_REMEMBERED)(self._describe)

    def describe(self, sentences: Sequence[Sequence[str]]) -> NDArray[np.intc]:
        """For each word of equally long sentences its pieces, with 0 for none, and its hints."""
        numbers = bytearray().join(map(self._remembered, chain.from_iterable(sentences)))
        return np.frombuffer(numbers, np.intc).reshape(len(sentences), -1, PIECES + HINTS)

    def _describe(self, word: str) -> bytes:
        word = "www" if _ADDRESS.match(word) else word[-_LONGEST_WORD:]
        lower = _DIGIT.sub("0", word.lower())
        plain = fold(word).translate(_SIGNS).replace("--", "-").replace("…", "...")
        pieces = self._cut(START + (plain.lstrip("-@#") or plain))
        pieces[PIECES - 1 : -1] = []
        shape = _REPEAT.sub(lambda run: run[1] * 2, "".join(map(_shape, word[:8])))
        hints = (
            lower,
            plain[:5],
            lower[-3:],
            shape,
            plain[-1:],
            plain[-2:],
            plain[-3:],
            plain[-4:],
        )
        hashed = [
            crc32(hint.encode(errors="replace"), seed) % BUCKETS
            for hint, seed in zip(hints, _SEEDS, strict=True)
        ]
        return array("i", pieces + [0] * (PIECES - len(pieces)) + hashed).tobytes()

    def _cut(self, text: str) -> list[int]:
        """The likeliest pieces that spell the text. A character in no piece is left out."""
        if text in self._pieces:
            return [self._pieces[text][0]]
        best: list[tuple[float, list[int]]] = [(0.0, [])]
        for end in range(1, len(text) + 1):
            total, pieces = best[-1][0] - 30, best[-1][1]
            for start in range(max(0, end - _LONGEST_PIECE), end):
                found = self._pieces.get(text[start:end])
                if found and best[start][0] + found[1] > total:
                    total, pieces = best[start][0] + found[1], [*best[start][1], found[0]]
            best.append((total, pieces))
        return best[-1][1]


@lru_cache(1_000)
def _shape(letter: str) -> str:
    if letter.isalnum():
        return "X" if letter.isupper() else "0" if letter.isdigit() else "x"
    return letter if letter < "\u2190" else "☺"


def rule_of(form: str, lemma: str) -> Rule:
    """The rule that makes the lemma: *comecei* gives *começar* by ``("cei", "çar")``."""
    kept = sum(takewhile(bool, map(str.__eq__, form.lower(), lemma.lower())))
    return fold(form)[kept:], lemma.lower()[kept:]


class Lemmatiser:
    """Applies the network's choice of rules. ``verbs`` lists infinitives, commonest first."""

    def __init__(self, rules: Iterable[Sequence[str]], verbs: Sequence[str]) -> None:
        self._rules = list(rules)
        self._verbs = {fold(verb): verb for verb in reversed(verbs)}
        self._apply = lru_cache(_REMEMBERED)(self._applied)
        self._any_known = lru_cache(_REMEMBERED)(self._by_any_rule)
        self._rare = frozenset(verbs[_COMMON_VERBS:])

    def lemma(self, form: str, tag: str, ranked: Sequence[int] = ()) -> str:
        """The lemma by the best of the ``ranked`` rules that fits.

        A verb prefers a known infinitive, and a common one: *venda* is seldom from *vendar*.
        """
        if tag == "PROPN":
            return form
        if tag == "PRON":
            form = form.removeprefix("-") or form
        if tag in ("VERB", "AUX"):
            known = self._known(form, ranked) or self._any_known(form)
            if known:
                return min(known, key=self._rare.__contains__)
        for rule in ranked:
            if lemma := self._apply(form, rule):
                return lemma
        return form.lower()

    def _applied(self, form: str, rule: int) -> str:
        old, new = self._rules[rule]
        return form.lower()[: len(form) - len(old)] + new if fold(form).endswith(old) else ""

    def _by_any_rule(self, form: str) -> list[str]:
        plain = fold(form)
        return self._known(
            form, (n for n, (old, _) in enumerate(self._rules) if plain.endswith(old))
        )

    def _known(self, form: str, rules: Iterable[int]) -> list[str]:
        lemmas = (self._verbs.get(fold(self._apply(form, rule))) for rule in rules)
        return [*filter(None, lemmas)]
