"""A predicate with its phrases. Offsets count code points of the input and are half-open."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from srlbook.corpus.parses import Parse
from srlbook.corpus.props import VERB
from srlbook.corpus.records import Argument, Proposition
from srlbook.syntax.clauses import head_lemma, noun_phrase
from srlbook.syntax.commitment import commitment
from srlbook.syntax.phrases import find_phrases
from srlbook.syntax.understood import understood
from srlbook.text.role_names import role_name

#: For each proposition of a sentence, the words of each of its arguments.
Runs = Sequence[Sequence[range]]
#: What is written of a phrase.
PHRASE_FIELDS = ("role", "text", "start", "end", "score", "head", "name")


class Phrase(NamedTuple):
    """An argument. ``token`` is its head and ``tokens`` its words in the sentence's parse.

    ``head`` is the head's lemma, and ``name`` what the role is called for its verb. An antecedent
    ``replaces`` the argument on that token, a relative pronoun.
    """

    role: str
    text: str
    start: int
    end: int
    score: float | None
    token: int
    tokens: range
    head: str = ""
    name: str = ""
    replaces: int | None = None

    def to_dict(self) -> dict[str, Any]:
        return {field: getattr(self, field) for field in PHRASE_FIELDS}


class Predicate(NamedTuple):
    """A verb with its arguments in sentence order. They overlap neither it nor each other.

    ``negated``, ``status`` and ``source`` say how the text stands to the event, and are None for
    PropBank.Br's trees. ``understood`` has the arguments that a reader fills in.
    """

    lemma: str
    text: str
    start: int
    end: int
    token: int
    arguments: tuple[Phrase, ...]
    negated: bool | None = None
    status: str | None = None
    source: Phrase | None = None
    understood: tuple[Phrase, ...] = ()
    cues: tuple[int, ...] = ()

    def in_order(self) -> list[Phrase]:
        """The arguments and, among them, the verb itself with the role ``V``."""
        own = range(self.token, self.token + 1)
        verb = Phrase(VERB, self.text, self.start, self.end, None, self.token, own)
        return sorted([verb, *self.arguments], key=lambda phrase: phrase.token)

    def as_read(self) -> list[Phrase]:
        """The arguments and the understood ones, which relative pronouns give way to."""
        replaced = {each.replaces for each in self.understood}
        written = [each for each in self.arguments if each.token not in replaced]
        return sorted([*written, *self.understood], key=lambda phrase: phrase.token)

    def to_dict(self) -> dict[str, Any]:
        return {
            "lemma": self.lemma,
            "text": self.text,
            "start": self.start,
            "end": self.end,
            "negated": self.negated,
            "status": self.status,
            "source": self.source and self.source.text,
            "arguments": [each.to_dict() for each in self.arguments],
            "understood": [each.to_dict() for each in self.understood],
        }


def predicates_of(
    parse: Parse, propositions: Sequence[Proposition], runs: Runs | None = None
) -> tuple[Predicate, ...]:
    """A sentence's predicates. Without ``runs``, each argument's head is grown into its phrase."""
    sentence, predicates = parse.sentence, []

    def phrase(argument: Argument, tokens: range, replaces: int | None = None) -> Phrase:
        role, head, score = argument
        start, end = parse.extent(tokens)
        text, score = parse.between(start, end), score and round(score, 3)
        names = head_lemma(sentence, head), role_name(each.lemma, role)
        return Phrase(role, text, start, end, score, head, tokens, *names, replaces)

    for at, (each, links) in enumerate(zip(propositions, understood(propositions), strict=True)):
        verb = each.predicate
        pairs = zip(each.arguments, runs[at], strict=True) if runs else find_phrases(each, parse)
        start, end = parse.spans[verb]
        arguments = tuple([phrase(*pair) for pair in pairs])
        found = Predicate(each.lemma, parse.between(start, end), start, end, verb, arguments)
        if sentence.scheme == "ud":
            stance, source = commitment(sentence, verb), None
            if (who := stance.source) is not None:
                source = phrase(Argument("source", who), noun_phrase(sentence, who, verb))
            filled = tuple([phrase(*link) for link in links])
            found = Predicate(
                *found[:6], stance.negated, stance.status, source, filled, stance.cues
            )
        predicates.append(found)
    return tuple(predicates)
