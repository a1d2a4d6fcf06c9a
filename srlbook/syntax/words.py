"""The word lists of ``words.toml``, and the spelling in which they are looked up."""

import tomllib
import unicodedata
from functools import cache, lru_cache
from pathlib import Path


@lru_cache(maxsize=50_000)
def plain(word: str) -> str:
    """A word in lower case and without accents."""
    letters = unicodedata.normalize("NFD", word.lower())
    return "".join(each for each in letters if not unicodedata.combining(each))


@cache
def word_lists(section: str) -> dict[str, frozenset[str]]:
    """The `plain` entries of each list in a section."""
    lists = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))[section]
    return {
        name: frozenset(" ".join(plain(entry).split()) for entry in entries.split(","))
        for name, entries in lists.items()
    }


@cache
def effects(section: str) -> dict[str, str]:
    """For each entry of a section, the name of the first list that has it."""
    lists = reversed(word_lists(section).items())
    return {entry: name for name, entries in lists for entry in entries}
