"""Scoring one file against another, whichever formats they have."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from srlbook.corpus.formats import NAMES, open_input
from srlbook.corpus.layouts import LAYOUTS, parse_sentences
from srlbook.corpus.parses import Parse
from srlbook.corpus.props import VERB, Block, apply_predictions, parse_props, phrase_block
from srlbook.corpus.records import Proposition, sentence_groups
from srlbook.errors import InputError
from srlbook.files import PathName, source_name, split_lines
from srlbook.resources import project_path
from srlbook.scoring.matching import BLOCKS, check_words, score_blocks
from srlbook.scoring.results import Score, Settings
from srlbook.scoring.spans import span_block
from srlbook.syntax.phrases import find_phrases


class _Roles(NamedTuple):
    """A file's propositions if it has trees, also by sentence, or else its blocks."""

    propositions: Sequence[Proposition] = ()
    sentences: Sequence[tuple[Parse, list[Proposition]]] = ()
    blocks: Sequence[Block] = ()

    def beside(self, other: "_Roles", match: str) -> Sequence[Block]:
        """The roles as blocks that are laid out like the other file's."""
        if match == "span" and self.sentences and len(self.sentences) == len(other.blocks):
            return [_phrases(*each) for each in self.sentences]
        return self.blocks or [BLOCKS[match](each) for each in self.propositions]


def score_files(
    gold: PathName,
    predicted: PathName,
    match: Literal["head", "span"] = "head",
    encoding: str | None = None,
) -> Score:
    """The score of two files, each a props file, or a corpus with trees and roles.

    ``match`` says whether roles on the heads of a tree are widened to spans first; predictions on
    heads in a props file borrow the gold's trees for that. Predictions with spans are scored by
    them, whatever ``match`` says.
    """
    truths, guesses = _read(gold, encoding), _read(predicted, encoding)
    source = source_name(predicted)
    if truths.sentences and len(truths.sentences) == len(guesses.sentences):
        # Where a corpus marks no predicate, `label` finds its own, which have no gold.
        pairs = zip(truths.sentences, guesses.sentences, strict=True)
        kept = [each for (_, marked), (_, found) in pairs if marked for each in found]
        guesses = guesses._replace(propositions=kept)
    marks_verbs, is_wide = _extent(guesses.blocks)
    is_wide |= any(getattr(each, "spans", ()) for each in guesses.propositions)
    if not truths.blocks and (is_wide or (marks_verbs and match == "span")):
        match = "span"
    elif not truths.blocks and guesses.blocks:
        guesses = _Roles(apply_predictions(guesses.blocks, truths.propositions, source))
    elif any(_extent(truths.blocks)):
        match = "span"
    elif truths.blocks and match == "span":
        raise InputError("has roles on heads, and no trees to widen them by", source_name(gold))
    check_words(truths.propositions, guesses.propositions, source)
    blocks = truths.beside(guesses, match)
    # Repeats of a sentence are resampled together, however the blocks are laid out.
    numbers = iter(sentence_groups(truths.propositions))
    groups = [min(islice(numbers, len(b.frames)), default=at) for at, b in enumerate(blocks)]
    return score_blocks(blocks, guesses.beside(truths, match), Settings(match), groups, source)


def stored_predictions(recipe: str) -> Path:
    """The props file with a recipe's predictions on PropBank.Br's test set."""
    return project_path("data", "predictions", f"{recipe}.props")


def _read(path: PathName, encoding: str | None) -> _Roles:
    (kind, blocks), name = open_input(path, encoding), source_name(path)
    lines = list(split_lines(blocks, name))
    if not any(line.strip() and line[0] != "#" for line in lines):
        raise InputError("is empty", name)
    if kind in LAYOUTS:
        sentences = list(parse_sentences(kind, lines, name))
        return _Roles([each for _, found in sentences for each in found], sentences)
    if kind not in ("props", "text"):  # Of what seems to be text, the reader names the faulty row.
        raise InputError(f"is {NAMES[kind]}, not props or a corpus with trees and roles", name)
    return _Roles(blocks=list(parse_props(lines, name)))


def _phrases(parse: Parse, propositions: Sequence[Proposition]) -> Block:
    if parse.sentence.scheme == "propbank":
        return Block(len(parse.spans), tuple(span_block(each).frames[0] for each in propositions))
    roles = ([(at.role, words) for at, words in find_phrases(each, parse)] for each in propositions)
    return phrase_block(parse, zip(propositions, roles, strict=True))


def _extent(blocks: Sequence[Block]) -> tuple[bool, bool]:
    """Whether the blocks mark their verbs, and whether any argument has several tokens."""
    spans = [span for block in blocks for frame in block.frames for span in frame.spans]
    arguments = [span for span in spans if span.role.removeprefix("C-") != VERB]
    return len(arguments) < len(spans), any(end - start > 1 for _, start, end in arguments)
