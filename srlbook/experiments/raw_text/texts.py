"""The sentences that the networks learn from: with trees, and as plain text for the student."""

import random
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from srlbook.corpus.parses import Parse
from srlbook.corpus.records import ROOT, Sentence
from srlbook.corpus.splits import load_splits
from srlbook.downloads import fetch
from srlbook.experiments.raw_text.transfer import reference_parses
from srlbook.experiments.raw_text.treebank import read_treebank
from srlbook.text.passages import passages, stretches
from srlbook.text.tokens import tokenize
from srlbook.text.words import join, words_of

Words = tuple[str, ...]

NOVELS = ("POR0025_ManMRod_Rosa", "POR0021_ConFic_Eleicao", "POR0051_RauBra_Humus")
#: How many tweets are learned with their trees, whose conventions differ a little from Bosque's.
_TWEETS = 1_500
_LONGEST = 70
#: The dependents that a sentence keeps when it is cut down to its main clause.
_ESSENTIAL = {"nsubj", "obj", "iobj", "obl", "cop", "aux", "expl", "det", "case", "flat", "nummod"}


@cache
def references(part: str) -> dict[Sentence, Parse]:
    """UD Bosque's tree for each sentence in a part of PropBank.Br."""
    return reference_parses(getattr(load_splits("full"), part), in_treebank=True)


def newspapers() -> list[Parse]:
    """Bosque's train part and PropBank.Br's development part, less validation and test."""
    held_out = {each.text for part in ("validation", "test") for each in references(part).values()}
    parses = dict.fromkeys([*references("development").values(), *read_treebank("train")])
    return [parse for parse in parses if parse.text not in held_out]


def tweets() -> list[Parse]:
    """The tweets that are learned with their trees."""
    return read_treebank("train", "dantestocks")[:_TWEETS]


def plain_sentences() -> list[Words]:
    """Text for the teacher to label: news and blogs, their main clauses, tweets and novels."""
    news = [parse for part in ("train", "dev", "test") for parse in read_treebank(part, "gsd")]
    texts = [parse.text for parse in news + read_treebank("train", "dantestocks")[_TWEETS:]]
    for novel in NOVELS:
        paragraphs = ElementTree.parse(fetch(f"text/{novel}.xml")).iterfind("{*}text//{*}p")
        texts += [" ".join("".join(each.itertext()).split()) for each in paragraphs]
    sentences = [words for text in texts for words in _cut(text)] + [*map(_main_clause, news[::3])]
    return [words for words in dict.fromkeys(sentences) if 1 < len(words) <= _LONGEST]


def practice_sentences() -> list[Words]:
    """Model-written questions, commands, reviews and notes, with and without their stop."""
    lines = Path(__file__).with_name("practice.txt").read_text("utf-8").splitlines()
    whole = [words_of(tokenize(line)) for line in lines]
    return whole + [words[:-1] for words in whole if len(words) > 2]


def _cut(text: str) -> Iterator[Words]:
    """The sentences of a text, in the network's words."""
    for passage in passages([text]):
        for stretch in stretches(passage, tokenize(passage.text, passage.start)):
            yield words_of(stretch.tokens)


def _main_clause(parse: Parse) -> Words:
    """A short sentence made from a long one. Newspapers have few, and people type many."""
    sentence, joined = parse.sentence, join(parse)
    kept = sentence.children[ROOT][:1]
    for word in kept:
        below = sentence.children[word]
        kept += [each for each in below if sentence.functions[each].split(":")[0] in _ESSENTIAL]
    first, *rest = (joined.forms[place] for place in sorted({joined.places[each] for each in kept}))
    return (first[0].upper() + first[1:], *rest, ".")


def unseen(treebank: str, count: int, seed: int) -> list[Parse]:
    """Sentences drawn from a treebank's test part, without those that PropBank.Br trains on."""
    seen = {each.text for each in references("development").values()}
    parses = [each for each in read_treebank("test", treebank) if each.text not in seen]
    return random.Random(seed).sample(parses, min(count, len(parses)))
