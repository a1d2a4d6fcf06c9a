"""The network applied to passages of text and to given trees, with every word's offsets."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import chain, pairwise
from typing import Any, NamedTuple

from srlbook.corpus.parses import Parse, Word, assemble, ending_length
from srlbook.corpus.records import Argument, Proposition, Sentence
from srlbook.errors import InputError, Skip, warn
from srlbook.syntax.phrases import balanced
from srlbook.text.decoding import Frame
from srlbook.text.network import Network, Tree, load_network
from srlbook.text.passages import Passage, readable_stretches
from srlbook.text.results import LabelledSentence
from srlbook.text.tokens import is_picture
from srlbook.text.words import join, words_of

#: Where punctuation or a line break allows an end, the network need not be sure of it.
_STARTS = 0.25


class Unparsed(NamedTuple):
    """A sentence's tokens, with their passage and that passage's index in its batch."""

    number: int
    passage: Passage
    tokens: Sequence[Word]

    def parse(self, words: Sequence[Word]) -> Parse:
        """The parse that the tokens make, once they are filled in as ``words``."""
        text, offset = self.passage.text, self.passage.start
        if not words:
            return assemble([], "", offset)
        start, end = words[0].span[0] - offset, words[-1].span[1] - offset
        return assemble(words, text[start : end + ending_length(text, end)], offset + start)


def split(
    batch: Sequence[Passage], lines: bool = False, skip: Skip = warn, clitics: bool = True
) -> list[Unparsed]:
    """The sentences of the passages. The default network decides what punctuation leaves open."""
    stretches = [
        (number, stretch)
        for number, passage in enumerate(batch)
        for stretch in readable_stretches(passage, lines, skip, clitics)
    ]
    doubtful = [words_of(each.tokens) for _, each in stretches if each.openings]
    chances = iter(load_network().starts(doubtful) if doubtful else ())
    sentences = []
    for number, (tokens, openings) in stretches:
        starts: Any = next(chances) if openings else None
        edges = [0, *(at for at in openings if at and starts[at] > _STARTS), len(tokens)]
        sentences += [Unparsed(number, batch[number], tokens[a:b]) for a, b in pairwise(edges)]
    return sentences


def parse_and_label(sentences: Sequence[Unparsed], network: Network) -> list[LabelledSentence]:
    """Each sentence with the network's own tree, predicates, roles and phrases."""
    analyses = network.analyse([words_of(each.tokens) for each in sentences])
    labelled = []
    for each, (lemmas, tags, morphs, tree, frames) in zip(sentences, analyses, strict=True):
        forms, spans = [token.form for token in each.tokens], [token.span for token in each.tokens]
        words = map(Word, forms, lemmas, tags, morphs, tree.heads, tree.functions, spans)
        parse, propositions, runs = each.parse([*words]), [], []
        for place, frame in zip(tree.predicates, frames, strict=True):
            verb = bisect_left(parse.origins, place)
            arguments = _arguments(frame, parse.sentence, parse.origins)
            propositions.append(Proposition(parse.sentence, verb, lemmas[place], arguments))
            runs.append(_runs(frame, propositions[-1], parse.origins))
        labelled.append(LabelledSentence.of(parse, propositions, runs))
    return labelled


def label_trees(
    sentences: Sequence[tuple[Parse, Sequence[Proposition]]], network: Network
) -> list[LabelledSentence]:
    """The given predicates of parsed sentences with their roles. Phrases follow the given trees."""
    if any(parse.sentence.scheme != "ud" for parse, _ in sentences):
        cause = "the shipped models read Universal Dependencies trees and cannot label"
        raise InputError(f"{cause} PropBank.Br trees; name a model that was trained on those")
    joined, trees = [join(parse) for parse, _ in sentences], []
    for each, (parse, given) in zip(joined, sentences, strict=True):
        functions = [parse.sentence.functions[top] for top in each.tops]
        trees.append(Tree(each.heads, functions, [each.places[one.predicate] for one in given]))
    analyses, labelled = network.analyse([each.forms for each in joined], trees), []
    for each, (parse, given), analysis in zip(joined, sentences, analyses, strict=True):
        found = (_arguments(frame, parse.sentence, each.places) for frame in analysis.frames)
        labelled.append(LabelledSentence.of(parse, map(Proposition.with_arguments, given, found)))
    return labelled


def _arguments(frame: Frame, sentence: Sentence, places: Sequence[int]) -> tuple[Argument, ...]:
    """A frame's arguments on the words of a sentence, which ``places`` maps to the network's."""
    arguments = []
    for (role, place, score), _ in frame:
        head = bisect_left(places, place)
        while sentence.heads[head] > head and places[sentence.heads[head]] == place:
            head = sentence.heads[head]  # The role of "nela" ("in her") is that of "ela".
        arguments.append(Argument(role, head, score))
    return tuple(arguments)


def _runs(frame: Frame, proposition: Proposition, places: Sequence[int]) -> list[range]:
    """The words of each argument, with no emoji or unpaired punctuation at the ends."""
    sentence, edges = proposition.sentence, []
    for (_, words), (_, head, _) in zip(frame, proposition.arguments, strict=True):
        first, last = bisect_left(places, words[0]), bisect_right(places, words[-1]) - 1
        while first < head and _is_sign(sentence, first):
            first += 1
        while last > head and _is_sign(sentence, last):
            last -= 1
        edges.append((first, last))
    barred, runs = {proposition.predicate, *chain(*edges)}, list[range]()
    for first, last in edges:
        first, last = balanced(sentence, first, last, barred, runs[-1].stop if runs else 0)
        runs.append(range(first, last + 1))
    return runs


def _is_sign(sentence: Sentence, word: int) -> bool:
    return sentence.tags[word] == "PUNCT" or bool(is_picture(sentence.forms[word]))
