"""Train the shipped parser on UD Bosque's train part, in about 20 minutes of one core.

    python -m srlbook.experiments.raw_text.train_parser srlbook/models/parser

The network and the optimiser are in ``parser.cfg``. The loop is here because ``spacy train`` cannot
hide rare words, and multiplies matrices with a slower library. The result is the mean of two
epochs' weights. They were chosen on the European half of UD Bosque's dev part; the Brazilian half,
which holds PropBank.Br's test sentences, had no say.
"""

import argparse
import random
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import fix_random_seed, use_ops
from tqdm import trange

from srlbook.corpus.conllu import comment, written_tokens
from srlbook.corpus.parses import PRONOUN, Parse, Word
from srlbook.corpus.records import ROOT
from srlbook.experiments.raw_text.treebank import read_treebank
from srlbook.text.verbs import Lexicon

CONFIG = Path(__file__).with_name("parser.cfg")
_SENTENCES_PER_DOC = 3
_WARM_UP = 0.03  # A share of the schedule's epochs.


class Schedule(NamedTuple):
    """The epoch at which the learning rate would reach zero, and those whose weights are averaged.

    Epochs count from 1, and training stops after the last of those averaged.
    """

    horizon: int
    averaged: tuple[int, ...]


SHIPPED_SCHEDULE = Schedule(55, (20, 25))


def half_of(parse: Parse) -> int | None:
    """Which half, 0 or 1, of the Brazilian articles a sentence is in; None for a European one."""
    found = re.match(r"CF(\d+)", comment(parse, "sent_id") or "")
    return int(found[1]) % 2 if found else None


def joined_words(parse: Parse) -> list[Word]:
    """The sentence in the parser's tokens: contractions joined, pronouns with their hyphen.

    A contraction takes the place of whichever of its words is higher in the tree.
    """
    sentence = parse.sentence
    groups: list[tuple[str, Sequence[int]]] = []
    for words, span in written_tokens(parse):
        if len(words) == 2 and parse.spans[words[0]] != parse.spans[words[1]]:
            groups += [
                (sentence.forms[words[0]], words[:1]),
                ("-" + sentence.forms[words[1]], words[1:]),
            ]
        else:
            groups.append((parse.between(*span), words))
    group_of = {ROOT: ROOT} | {word: n for n, (_, words) in enumerate(groups) for word in words}
    joined = []
    for form, members in groups:
        top = min(members, key=lambda word: len(sentence.ancestors(word)))
        lemma = " ".join(sentence.lemmas[word] for word in members)
        tag, morph = sentence.tags[top], sentence.morphs[members[-1]]
        head, function = group_of[sentence.heads[top]], sentence.functions[top]
        joined.append(Word(form, lemma, tag, morph, head, function, parse.spans[top]))
    return joined


def _varied(words: list[Word], last: bool, rng: random.Random) -> list[Word]:
    """The sentence as other people type: in other quotes, in capitals, or without its full stop."""
    unused = all(word.head != len(words) - 1 for word in words)
    if rng.random() < 0.05 and last and len(words) > 2 and words[-1].form == "." and unused:
        words = words[:-1]
    quotes = dict(zip("«»", rng.choice(["«»", "“”", '""']), strict=True))
    if rng.random() < 0.02:
        return [word._replace(form=word.form.upper()) for word in words]
    return [word._replace(form=quotes.get(word.form, word.form)) for word in words]


def _example(nlp: Language, sentences: Sequence[list[Word]]) -> Example:
    words = [word for sentence in sentences for word in sentence]
    heads: list[int] = []
    for sentence in sentences:
        heads += [
            len(heads) + (n if word.head == ROOT else word.head) for n, word in enumerate(sentence)
        ]
    forms = [word.form for word in words]
    gold = Doc(
        nlp.vocab,
        words=forms,
        lemmas=[word.lemma for word in words],
        pos=[word.tag for word in words],
        morphs=[word.morph.strip("-") for word in words],
        heads=heads,
        deps=["ROOT" if word.head == ROOT else word.function for word in words],
    )
    return Example(Doc(nlp.vocab, words=forms), gold)


def _noisy_example(
    nlp: Language, sentences: Sequence[list[Word]], counts: Counter[str], rng: random.Random
) -> Example:
    example = _example(nlp, [_varied(each, each is sentences[-1], rng) for each in sentences])
    for token in example.predicted:  # Rare words stand in for those never seen.
        if rng.random() < 0.5 / (0.5 + counts[token.lower_]):
            token.norm_ = f"?{rng.randrange(20_000)}"
    return example


def train_parser(parses: Sequence[Parse], schedule: Schedule = SHIPPED_SCHEDULE) -> Language:
    """A pipeline trained on the parses."""
    config = spacy.util.load_config(CONFIG)
    fix_random_seed(config["system"]["seed"])
    rng = random.Random(config["system"]["seed"])
    with use_ops("numpy", use_blis=False):
        nlp = spacy.util.load_model_from_config(config, auto_fill=True)
        settings = nlp.config.interpolate()["training"]
        tools = spacy.registry.resolve({key: settings[key] for key in ("optimizer", "batcher")})
        optimizer, epochs = tools["optimizer"], max(schedule.averaged)
        sentences = [joined_words(parse) for parse in parses]
        counts = Counter(word.form.lower() for words in sentences for word in words)
        examples = [_example(nlp, [words]) for words in sentences]
        nlp.initialize(lambda: examples, sgd=optimizer)
        peak, seen, snapshots = optimizer.learn_rate, 0, []
        for epoch in trange(epochs, desc="Training the parser", unit="epoch", disable=None):
            rng.shuffle(sentences)
            docs = spacy.util.minibatch(sentences, _SENTENCES_PER_DOC)
            for batch in tools["batcher"](_noisy_example(nlp, doc, counts, rng) for doc in docs):
                seen += sum(map(len, batch))
                done = seen / (schedule.horizon * counts.total())
                rate = min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
                optimizer.learn_rate = peak * max(rate, 0.01)
                nlp.update(batch, drop=settings["dropout"], sgd=optimizer)
            if epoch + 1 in schedule.averaged:
                snapshots.append([layer.get_param(name).copy() for layer, name in _parameters(nlp)])
        for (layer, name), *values in zip(_parameters(nlp), *snapshots, strict=True):
            layer.set_param(name, sum(values) / len(values))
    return describe(nlp, parses)


def _parameters(nlp: Language) -> list[tuple[Any, str]]:
    pipes: list[Any] = [pipe for _, pipe in nlp.pipeline]
    layers = {layer.id: layer for pipe in pipes for layer in pipe.model.walk()}.values()
    return [
        (layer, name) for layer in layers for name in layer.param_names if layer.has_param(name)
    ]


def describe(nlp: Language, parses: Sequence[Parse]) -> Language:
    """The pipeline with its name, terms and lexicon, and a tokeniser that parts clitics."""
    suffixes = [*(nlp.Defaults.suffixes or ()), rf"(?<=[^\W\d]){PRONOUN}"]
    tokenizer: Any = nlp.tokenizer
    tokenizer.suffix_search = spacy.util.compile_suffix_regex(suffixes).search
    nlp.meta.update(
        name="srlbook_bosque",
        version="1.0.0",
        description="Sentences, morphology, lemmas and dependencies for Portuguese",
        license="CC BY-SA 4.0",
        sources=[{"name": "UD Portuguese Bosque, train part", "license": "CC BY-SA 4.0"}],
        splits_clitics=True,
        lexicon=Lexicon.of(parse.sentence for parse in parses).to_meta(),
    )
    return nlp


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train the shipped parser on UD Bosque.")
    parser.add_argument("output", type=Path, help="the folder to write the pipeline to")
    output = parser.parse_args().output
    train_parser(read_treebank("train")).to_disk(output)
