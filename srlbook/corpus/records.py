"""The records that every other module passes around.

Token indices start at 0 and spans are half-open, whatever a file format does.
"""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Literal, NamedTuple, Self

#: The head of a sentence's root.
ROOT = -1
#: Limits on input. The longest sentence of PropBank.Br has about a hundred tokens.
MAX_SENTENCE_LENGTH = 2_000
MAX_TREE_DEPTH = 300

#: Whose tags and trees a sentence has: PropBank.Br's (from Bosque) or Universal Dependencies'.
Scheme = Literal["propbank", "ud"]


@dataclass(frozen=True)
class Sentence:
    """A parsed sentence, one tuple a column.

    ``morphs`` holds ``|``-separated tags or ``-``. ``brackets`` is the constituent tree in
    PropBank.Br's notation, and is empty where there is none.
    """

    forms: tuple[str, ...]
    lemmas: tuple[str, ...]
    tags: tuple[str, ...]
    morphs: tuple[str, ...]
    heads: tuple[int, ...]
    functions: tuple[str, ...]
    brackets: tuple[str, ...] = ()
    scheme: Scheme = "propbank"

    def __len__(self) -> int:
        return len(self.forms)

    def __getstate__(self) -> dict[str, object]:
        # What has been looked up so far must not change a sentence's pickle, which keys the cache.
        return {column.name: getattr(self, column.name) for column in fields(self)}

    @cached_property
    def children(self) -> list[list[int]]:
        """Each token's dependents from left to right; ``children[ROOT]`` holds the roots."""
        children: list[list[int]] = [[] for _ in range(len(self) + 1)]
        for token, head in enumerate(self.heads):
            children[head].append(token)
        return children

    def ancestors(self, token: int) -> list[int]:
        """The token's head, that token's head, and so on up to the root."""
        chain = []
        while (token := self.heads[token]) != ROOT:
            chain.append(token)
        return chain

    def subtree(self, token: int, without: Container[int] = ()) -> list[int]:
        """The token and all under it, in sentence order, less the branches headed ``without``."""
        found = [token]
        for parent in found:
            found += [child for child in self.children[parent] if child not in without]
        return sorted(found)


class Argument(NamedTuple):
    """A role on the token that heads the argument. ``C-A1`` continues an earlier ``A1``."""

    role: str
    token: int
    score: float | None = None


@dataclass(frozen=True)
class Proposition:
    """One predicate of a sentence, with its arguments in sentence order."""

    sentence: Sentence = field(repr=False)
    predicate: int
    lemma: str
    arguments: tuple[Argument, ...] = ()

    def with_arguments(self, arguments: Iterable[Argument]) -> Self:
        """The same predicate with other arguments."""
        return replace(self, arguments=tuple(sorted(arguments, key=lambda found: found.token)))


class Span(NamedTuple):
    """A role on a run of tokens."""

    role: str
    start: int
    end: int


@dataclass(frozen=True)
class Annotated(Proposition):
    """A proposition whose file gives its ``sense``, such as ``vender.01``, or its roles' spans."""

    sense: str = ""
    spans: tuple[Span, ...] = field(default=(), compare=False)

    def with_arguments(self, arguments: Iterable[Argument]) -> Self:
        return replace(super().with_arguments(arguments), spans=())


def sentence_groups(propositions: Iterable[Proposition]) -> list[int]:
    """For each proposition a number, counted from 0, that it shares with those of the same text."""
    numbers: dict[tuple[str, ...], int] = {}
    return [numbers.setdefault(each.sentence.forms, len(numbers)) for each in propositions]


def tree_fault(heads: Sequence[int]) -> tuple[int, str] | None:
    """The first token that keeps ``heads`` from being a tree, with the cause; None if it is one."""
    for token, head in enumerate(heads):
        if not ROOT <= head < len(heads):
            return token, f"head {head + 1} is out of range in a sentence of {len(heads)} tokens"
    depths = {ROOT: 0}
    for token in range(len(heads)):
        trail = []
        while token not in depths:
            trail.append(token)
            if len(trail) > len(heads):
                return token, "the dependency heads form a cycle"
            token = heads[token]
        for depth, below in enumerate(reversed(trail), depths[token] + 1):
            if depth > MAX_TREE_DEPTH:
                return below, f"the tree is deeper than the limit of {MAX_TREE_DEPTH} levels"
            depths[below] = depth
    return None
