"""Scores for roles found in raw text, against a corpus that has other tokens and other trees.

Predictions are tied to the gold by characters alone and written back on the corpus's own tokens,
so the usual scorer applies, with every gold argument in the denominator. One that could not be
aligned, or whose predicate was not found, is missed. Verbs that the corpus leaves out are ignored.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from srlbook.corpus.parses import Offsets as Characters
from srlbook.corpus.parses import Parse
from srlbook.corpus.props import Block, Frame, Span
from srlbook.corpus.records import ROOT, Argument, Proposition, Sentence, sentence_groups
from srlbook.experiments.raw_text.transfer import counterparts
from srlbook.experiments.raw_text.treebank import align
from srlbook.scoring import Score, Settings, score, score_blocks, span_block
from srlbook.syntax.view import View
from srlbook.text.results import LabelledSentence, Predicate


class Outcome(NamedTuple):
    """Scores on heads and on derived spans, and two percentages of predicates.

    ``found`` is of the gold ones, and ``unscored`` of the predicted ones that the corpus leaves
    out. ``strict`` takes the content word from the corpus's own tree, not from the UD tree's
    phrase. ``predicted`` holds the predictions on the corpus's tokens, for `srlbook.compare`.
    """

    heads: Score
    strict: Score
    spans: Score
    found: float
    unscored: float
    predicted: list[Proposition]


class TextBenchmark:
    """Gold propositions, and their sentences joined by spaces into one running ``text``.

    ``references`` gives each gold sentence's UD tree and spelling; see `reference_parses`.
    """

    def __init__(self, gold: Sequence[Proposition], references: dict[Sentence, Parse]) -> None:
        self.gold = list(gold)
        self.references: dict[Sentence, Parse] = {}
        start = 0
        for sentence in dict.fromkeys(each.sentence for each in gold):
            if sentence in references:
                self.references[sentence] = _moved(references[sentence], start)
                start = self.references[sentence].end + 1
        self.text = " ".join(parse.text for parse in self.references.values())

    def score(self, labelled: Iterable[LabelledSentence], syntax: str = "predicted") -> Outcome:
        """The scores of sentences whose offsets refer to `text`."""
        found = {(p.start, p.end): (p, each.parse) for each in labelled for p in each.predicates}
        places = sorted(found)
        loose, strict, blocks, hits = [], [], [], 0
        for gold in self.gold:
            predicate = None
            if reference := self.references.get(gold.sentence):
                verb, heads = counterparts(gold, reference.sentence)
                if verb is not None and places:
                    place = places[
                        bisect_right(places, (reference.spans[verb][0], len(self.text))) - 1
                    ]
                    predicate, parse = (
                        found[place] if _covers(place, reference.spans[verb]) else (None, reference)
                    )
            if predicate is None or reference is None:
                loose.append(gold.with_arguments([]))
                strict.append(loose[-1])
                blocks.append(Block(len(gold.sentence), (Frame(gold.predicate, gold.lemma),)))
                continue
            hits += 1
            spans = [
                [reference.spans[word] for word in words]
                for words in align(gold.sentence, reference.sentence)
            ]
            view = View(gold.sentence)
            by_phrase = {
                argument.token: [reference.spans[word]] for word, argument in heads.items()
            }
            by_tree = {a.token: spans[view.content(a.token)] for a in gold.arguments}
            loose.append(_on_heads(gold, predicate, parse, by_phrase))
            strict.append(_on_heads(gold, predicate, parse, by_tree))
            blocks.append(_on_spans(gold, predicate, spans))
        return Outcome(
            score(self.gold, loose, syntax=syntax),
            score(self.gold, strict, syntax=syntax),
            score_blocks(
                list(map(span_block, self.gold)),
                blocks,
                Settings("span", syntax),
                sentence_groups(self.gold),
            ),
            100 * hits / len(self.gold),
            100 * (1 - hits / max(len(found), 1)),
            loose,
        )


def _moved(parse: Parse, start: int) -> Parse:
    """The same parse at another offset."""
    by = start - parse.start
    return replace(parse, start=start, spans=tuple((a + by, b + by) for a, b in parse.spans))


def _covers(outer: Characters, inner: Characters) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _on_heads(
    gold: Proposition, predicate: Predicate, parse: Parse, contents: dict[int, list[Characters]]
) -> Proposition:
    """Each prediction on the gold head whose content word it covers, or else on a spare token."""
    taken = {gold.predicate, *(argument.token for argument in gold.arguments)}
    spare = (token for token in range(len(gold.sentence)) if token not in taken)
    contents, arguments = dict(contents), []
    for phrase in predicate.arguments:
        head = parse.spans[phrase.token]
        covered = (
            token for token, words in contents.items() if any(_covers(head, word) for word in words)
        )
        token = next(covered, None)
        if token is None:
            token = next(spare, gold.predicate)
        contents.pop(token, None)
        arguments.append(Argument(phrase.role, token, phrase.score))
    return gold.with_arguments(arguments)


def _on_spans(gold: Proposition, predicate: Predicate, spans: list[list[Characters]]) -> Block:
    """Each predicted phrase as the run of the corpus's tokens that it touches."""
    runs, free = [], 0
    for phrase in predicate.arguments:
        touched = [
            token
            for token, words in enumerate(spans)
            if token >= free and any(_covers((phrase.start, phrase.end), word) for word in words)
        ]
        # A phrase within a token that is taken already is wrong, and must still count.
        if touched := touched or list(range(free, len(spans)))[:1]:
            runs.append(Span(phrase.role, touched[0], touched[-1] + 1))
            free = touched[-1] + 1
    return Block(len(gold.sentence), (Frame(gold.predicate, gold.lemma, tuple(runs)),))


def attachment_scores(
    references: Sequence[Parse], predicted: Sequence[Parse]
) -> list[tuple[int, int, int, int]]:
    """By sentence: its words, the parser's words, and the right tags and labelled heads.

    Words are UD's, punctuation included, and are matched by their characters, so errors in
    tokenising count. Subtypes of relations are ignored, as in the CoNLL 2018 shared task.
    """
    counts = []
    for reference, parse in zip(references, predicted, strict=True):
        gold, found = _arcs(reference), _arcs(_moved(parse, reference.start))
        pairs = [(gold[word], found[word]) for word in gold.keys() & found.keys()]
        tags = sum(a[0] == b[0] for a, b in pairs)
        arcs = sum(a[1:] == b[1:] for a, b in pairs)
        counts.append((len(gold), len(found), tags, arcs))
    return counts


def _arcs(parse: Parse) -> dict[object, tuple[str, object, str]]:
    sentence, spans = parse.sentence, parse.spans
    names = [(span, word > 0 and spans[word - 1] == span) for word, span in enumerate(spans)]
    return {
        name: (tag, None if head == ROOT else names[head], function.partition(":")[0])
        for name, tag, head, function in zip(
            names, sentence.tags, sentence.heads, sentence.functions, strict=True
        )
    }
