"""A parsed sentence's roles as whole phrases, the way that props files of text have them."""

from collections.abc import Iterable

from srlbook.corpus.parses import Parse
from srlbook.corpus.props import VERB, Block, Frame, Span
from srlbook.corpus.records import Proposition
from srlbook.syntax.phrases import find_phrases


def phrase_block(parse: Parse, propositions: Iterable[Proposition]) -> Block:
    """The sentence with a row for each word of its CoNLL-U, and a frame for each proposition."""
    rows = parse.origins if parse.lines else range(len(parse.spans))
    frames = []
    for each in propositions:
        verb = rows[each.predicate]
        # Where the input keeps a pronoun on its verb, the pronoun has no row of its own.
        spans = [
            Span(argument.role, rows[tokens[0]], rows[tokens[-1]] + 1)
            for argument, tokens in find_phrases(each, parse)
            if rows[argument.token] != verb
        ]
        spans = sorted([Span(VERB, verb, verb + 1), *spans], key=lambda span: span.start)
        frames.append(Frame(verb, each.lemma, tuple(spans)))
    return Block(rows[-1] + 1 if rows else 0, tuple(frames))
