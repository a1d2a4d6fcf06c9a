"""The features of the ``linear`` recipe: conjunctions of attributes, hashed a batch at a time."""

from collections.abc import Sequence
from itertools import chain
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from srlbook.errors import InputError
from srlbook.recipes.linear.attributes import ATTRIBUTES

#: The templates by the idea that they stand for. ``a+b`` is the conjunction of two attributes.
TEMPLATES = {
    "basic": """function function+side function+tag function+word function+marker tag+side word
        marker function+marker+side function+distance verb""",
    "content word": """content function+content marker+content function+content_tag
        function+marker+content_tag marker+shape function+shape marker+determiner
        marker+content+modifier marker+content+determiner marker+modifier""",
    "phrase": """first+second function+first function+length function+commas
        function+marker+commas word+commas+side word+distance""",
    "voice": """function+voice function+voice+side function+se function+auxiliaries
        function+marker+voice function+verb_form+side function+word+valency verb+relation
        verb+relation+marker verb+relation+valency""",
    "frame": """function+frame function+valency function+valency+side function+marker+valency
        function+marker+distance function+object_kind function+object marker+object
        marker+prepositions""",
    "verb": """verb+function verb+function+voice verb+marker verb+function+marker
        verb+function+valency verb+function+frame verb+function+se verb+content verb+function+side
        verb+function+content_tag verb+marker+content_tag verb+function+object verb+marker+object
        verb+function+prepositions verb+marker+valency verb+function+object_kind""",
    "verb classes": """verb_class+function verb_class+function+valency verb_class+marker
        verb_class+function+marker verb_class+function+voice+se verb_class+relation
        verb_class+relation+valency""",
    "word classes": """noun_class function+noun_class marker+noun_class verb+function+noun_class
        verb+marker+noun_class function+noun_class+valency marker+noun_class+side
        marker+modifier_class marker+noun_class+determiner verb_class+marker+noun_class
        relation+noun_class verb+relation+noun_class""",
    "relative pronouns": """function+noun function+noun+valency relation+noun""",
    "shared arguments": """function+rivals rivals+clause+verb_form function+head function+agreement
        function+clause_marker rivals+agreement rivals+clause+clause_marker rivals+governor
        rivals+valency rivals+distance rivals+commas rivals+noun_class function+clause""",
    "neighbours": """function+previous function+next function+marker+previous function+marker+next
        function+repeat function+marker+repeat function+repeat+tag+side word+next
        verb+marker+previous verb+marker+repeat""",
}

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_COLUMNS = {name: column for column, name in enumerate(ATTRIBUTES)}


def templates_without(ideas: str | Sequence[str] = ()) -> list[str]:
    """The templates of all ideas but those named."""
    ideas = [ideas] if isinstance(ideas, str) else ideas
    if unknown := set(ideas) - set(TEMPLATES):
        raise InputError(f"unknown idea {min(unknown)!r}; choose from {', '.join(TEMPLATES)}")
    if set(ideas) == set(TEMPLATES):
        raise InputError("without any of the ideas there are no features")
    return [name for idea in TEMPLATES if idea not in ideas for name in TEMPLATES[idea].split()]


def feature_keys(rows: Sequence[tuple[str, ...]], templates: Sequence[str]) -> NDArray[np.uint64]:
    """A 64-bit key for each template and row, the same on every machine and in every release."""
    values = list(chain.from_iterable(rows))
    codes = {value: crc32(value.encode(errors="replace")) for value in set(values)}
    flat = np.fromiter(map(codes.__getitem__, values), np.uint64, len(values))
    columns = np.ascontiguousarray(flat.reshape(len(rows), len(ATTRIBUTES)).T)
    keys = np.empty((len(templates), len(rows)), np.uint64)
    for key, template in zip(keys, templates, strict=True):
        key[:] = crc32(template.encode()) << 32
        for name in template.split("+"):
            key ^= columns[_COLUMNS[name]]
            key *= _MULTIPLIER
    return keys


def feature_values(row: tuple[str, ...], template: str) -> list[str]:
    """The values that a template joins for one candidate."""
    return [row[_COLUMNS[name]] for name in template.split("+")]


class KeyIndex:
    """Finds keys among sorted known ones by their leading bits, faster than a binary search."""

    _SHIFT = np.uint64(46)

    def __init__(self, known: NDArray[np.uint64]) -> None:
        self._known = np.append(known, np.uint64(2**64 - 1))
        self._starts = np.searchsorted(known, np.arange(1 << 18, dtype=np.uint64) << self._SHIFT)

    def find(self, keys: NDArray[np.uint64]) -> NDArray[np.intp]:
        """The place of each key, or the number of known keys for a new one."""
        flat = keys.ravel()
        places = self._starts.take((flat >> self._SHIFT).astype(np.intp))
        behind = np.flatnonzero(self._known.take(places) < flat)
        while len(behind):
            places[behind] += 1
            behind = behind[self._known.take(places[behind]) < flat[behind]]
        places[self._known.take(places) != flat] = len(self._known) - 1
        return places.reshape(keys.shape)
