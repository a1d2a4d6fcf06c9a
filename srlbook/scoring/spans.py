"""The spans of arguments whose roles are given on heads, derived from the dependency tree."""

from itertools import groupby

from srlbook.corpus.props import Block, Frame, Span
from srlbook.corpus.records import Proposition

_PUNCTUATION = {"pu", "PUNCT"}


def span_block(proposition: Proposition) -> Block:
    """A proposition as a block of its own, with each role on all the words of its argument.

    An argument is its head with all that depends on it, except other arguments and the branch
    that leads to the predicate, so spans never overlap. Punctuation is dropped from the ends of a
    span. Where the words fall into several runs, those after the first continue it (``C-A1``).
    Spans that the proposition's file gave are kept as they are.
    """
    sentence, predicate = proposition.sentence, proposition.predicate
    if annotated := getattr(proposition, "spans", ()):
        return Block(len(sentence), (Frame(predicate, proposition.lemma, annotated),))
    heads = {argument.token for argument in proposition.arguments}
    excluded = {*heads, predicate, *sentence.ancestors(predicate)}
    spans = []
    for role, head, _ in proposition.arguments:
        tokens = sentence.subtree(head, excluded) if head != predicate else [head]
        for _, run in groupby(enumerate(tokens), key=lambda pair: pair[1] - pair[0]):
            words = [at for _, at in run if at == head or sentence.tags[at] not in _PUNCTUATION]
            if words:
                spans.append(Span(role, words[0], words[-1] + 1))
                role = "C-" + role.removeprefix("C-")
    spans.sort(key=lambda span: span.start)
    return Block(len(sentence), (Frame(predicate, proposition.lemma, tuple(spans)),))
