"""Train the shipped labeller on PropBank.Br's training set, carried over to UD trees.

    python -m srlbook.experiments.raw_text.train_labeler srlbook/models/labeler.srl

A labeller that has only seen correct trees trusts the parser too much, so each sentence is also
given with a parser's tree. The shipped parser has seen most of these sentences and makes too few
errors on them. Two others, each trained without half of the articles, parse that half. They take
about 12 minutes each the first time, and are then kept in the cache.
"""

import argparse
import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from srlbook.cache import cache_folder
from srlbook.corpus.parses import Parse
from srlbook.corpus.records import Proposition, Sentence
from srlbook.corpus.splits import load_splits
from srlbook.experiments.raw_text.passives import passive, reduced_passive
from srlbook.experiments.raw_text.train_parser import CONFIG, Schedule, half_of, train_parser
from srlbook.experiments.raw_text.transfer import carry_all, reference_parses
from srlbook.experiments.raw_text.treebank import read_treebank
from srlbook.labeler import RoleLabeler
from srlbook.text.parser import Parser, load_parser

CROSS_SCHEDULE = Schedule(20, (18, 19, 20))


def cross_parser(half: int) -> Parser:
    """A parser that has seen no article of this half. It is trained unless the cache has it."""
    version = hashlib.sha256(CONFIG.read_bytes()).hexdigest()[:12]
    folder = cache_folder() / "cross-parsers" / f"{version}-{CROSS_SCHEDULE.horizon}-{half}"
    if not folder.exists():
        rest = [parse for parse in read_treebank("train") if half_of(parse) != half]
        nlp = train_parser(rest, CROSS_SCHEDULE)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as scratch:
            nlp.to_disk(Path(scratch, "parser"))
            Path(scratch, "parser").rename(folder)
    return load_parser(folder)


def parse_again(references: Iterable[Parse], cross: bool = True) -> dict[Sentence, Parse]:
    """For each sentence, the tree of a parser that has not seen it, or else the shipped one's."""
    groups: dict[int | None, list[Parse]] = {}
    for parse in dict.fromkeys(references):
        groups.setdefault(half_of(parse) if cross else None, []).append(parse)
    parsed: dict[Sentence, Parse] = {}
    for half, parses in groups.items():
        parser = load_parser() if half is None else cross_parser(half)
        trees = parser.parse_sentences([parse.text for parse in parses])
        parsed.update(zip((parse.sentence for parse in parses), trees, strict=True))
    return parsed


def training_data(gold: Sequence[Proposition], parsed: dict[Sentence, Parse]) -> list[Proposition]:
    """The propositions on their UD trees, on the ``parsed`` ones, and rewritten as passives."""
    rewritten = [*map(passive, gold), *map(reduced_passive, gold)]
    return [*gold, *carry_all(gold, parsed), *filter(None, rewritten)]


def train_labeler(recipe: str = "linear") -> RoleLabeler:
    """A labeller for raw text, trained on PropBank.Br's development and validation parts."""
    splits = load_splits("full")
    references = reference_parses(splits.training, splits.is_propbank)
    gold = carry_all(splits.training, references)
    return RoleLabeler(recipe).fit(training_data(gold, parse_again(references.values())))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train a labeller for raw text on PropBank.Br.")
    parser.add_argument("output", type=Path, help="the file to write the model to")
    parser.add_argument("--recipe", choices=["linear", "encoder"], default="linear")
    args = parser.parse_args()
    train_labeler(args.recipe).save(args.output)
