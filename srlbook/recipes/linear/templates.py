"""The features of the ``linear`` recipe: conjunctions of attributes, hashed a batch at a time."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from srlbook.errors import InputError
from srlbook.recipes.candidates import Row
from srlbook.recipes.linear.attributes import ATTRIBUTES

#: The templates in groups. ``a+b`` is the conjunction of two attributes.
TEMPLATES = {
    "basic": """function function+side function+tag function+word function+marker tag+side word
        marker function+marker+side function+distance verb""",
    "content word": """content function+content marker+content function+content_tag
        function+marker+content_tag marker+shape function+shape marker+determiner
        marker+content+modifier marker+content+determiner marker+modifier""",
    "voice": """function+voice function+voice+side function+se function+auxiliaries
        function+marker+voice function+verb_form+side function+word+valency verb+relation
        verb+relation+marker verb+relation+valency""",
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
    "shared arguments": """function+rivals rivals+clause+verb_form function+head function+agreement
        function+clause_marker rivals+agreement rivals+clause+clause_marker rivals+governor
        rivals+valency rivals+distance rivals+commas rivals+noun_class function+clause""",
}

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def choose_templates(extra: Sequence[str] = (), without: Sequence[str] = ()) -> list[str]:
    """The templates of all groups but those named, and the extra ones."""
    if unknown := set(without) - set(TEMPLATES):
        raise InputError(f"unknown group {min(unknown)!r}; choose from {', '.join(TEMPLATES)}")
    if unknown := {name for each in extra for name in each.split("+")} - set(ATTRIBUTES):
        raise InputError(f"unknown attribute {min(unknown)!r}; choose from {', '.join(ATTRIBUTES)}")
    kept = [
        name for group in TEMPLATES if group not in without for name in TEMPLATES[group].split()
    ]
    if not kept and not extra:
        raise InputError("there are no features left to learn from")
    return list(dict.fromkeys([*kept, *extra]))


def feature_keys(rows: Sequence[Row], templates: Sequence[str]) -> NDArray[np.uint64]:
    """A 64-bit key for each template and row, the same on every machine and in every release."""
    columns = {}
    for name in {name for template in templates for name in template.split("+")}:
        values = [row[name] for row in rows]
        codes = {value: crc32(value.encode(errors="replace")) for value in set(values)}
        columns[name] = np.fromiter(map(codes.__getitem__, values), np.uint64, len(values))
    keys = np.empty((len(templates), len(rows)), np.uint64)
    for key, template in zip(keys, templates, strict=True):
        key[:] = crc32(template.encode()) << 32
        for name in template.split("+"):
            key ^= columns[name]
            key *= _MULTIPLIER
    return keys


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
