"""Matching predicted arguments with gold ones, by the rules of the CoNLL-2005 shared task.

An argument is correct if its role and all its pieces are. ``C-A1`` is a further piece of the last
``A1`` before it, or an ``A1`` if there is none. The predicate's own span, ``V``, is counted apart.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

import numpy as np

from srlbook.corpus.props import VERB, Block, Frame, head_block
from srlbook.corpus.records import Proposition, sentence_groups
from srlbook.errors import InputError
from srlbook.scoring.resampling import RESAMPLES, Comparison, paired_test, sum_by_group
from srlbook.scoring.results import Score, Settings
from srlbook.scoring.spans import span_block
from srlbook.scoring.srl_eval import NONE

Pieces = tuple[tuple[int, int], ...]
BLOCKS = {"head": head_block, "span": span_block}


def score(
    gold: Iterable[Proposition],
    predicted: Iterable[Proposition],
    match: Literal["head", "span"] = "head",
    syntax: str = "gold",
    *,
    corpus: str | None = None,
    split: str | None = None,
    seed: int = 0,
    resamples: int = RESAMPLES,
) -> Score:
    """The score of predicted propositions against the gold ones, taken in pairs.

    ``match="head"`` compares the tokens that carry the roles. ``match="span"`` compares all the
    words of each argument, which `span_block` derives from each side's own tree. ``syntax``,
    ``corpus`` and ``split`` say what was scored, and only travel with the result.
    """
    if match not in BLOCKS:
        raise InputError(f"match must be 'head' or 'span', not {match!r}")
    gold, predicted = list(gold), list(predicted)
    result = score_blocks(
        [BLOCKS[match](proposition) for proposition in gold],
        [BLOCKS[match](proposition) for proposition in predicted],
        Settings(match, syntax, corpus, split, seed, resamples),
        groups=sentence_groups(gold),
    )
    check_words(gold, predicted)
    return result


def compare(
    gold: Iterable[Proposition],
    first: Iterable[Proposition],
    second: Iterable[Proposition],
    match: Literal["head", "span"] = "head",
    *,
    seed: int = 0,
    resamples: int = RESAMPLES,
) -> Comparison:
    """The F1 of the first predictions less that of the second, with a `paired_test` by sentence."""
    gold = list(gold)
    one, other = (score(gold, predicted, match).by_sentence for predicted in (first, second))
    return paired_test(one, other, seed=seed, resamples=resamples)


def score_blocks(
    gold: Sequence[Block],
    predicted: Sequence[Block],
    settings: Settings,
    groups: Sequence[int] | None = None,
    source: str | None = None,
) -> Score:
    """The score of the blocks of one props file against those of another.

    Blocks with the same number in ``groups`` count as one sentence in resampling; by default each
    is its own. ``source`` names the predictions in errors.
    """
    _check_alignment(gold, predicted, source)
    confusion: Counter[tuple[str, str]] = Counter()
    rows, row_groups = [], []
    warnings: list[str] = []
    for number, blocks in enumerate(zip(gold, predicted, strict=True)):
        for truth, guess in _paired_frames(*blocks, number, warnings):
            pairs = [(truth.get(pieces, NONE), guess.get(pieces, NONE)) for pieces in truth | guess]
            confusion.update(pairs)
            correct = sum(expected == found != VERB for expected, found in pairs)
            excess = sum(role != VERB for role in guess.values()) - correct
            missed = sum(role != VERB for role in truth.values()) - correct
            rows.append((correct, excess, missed))
            row_groups.append(number if groups is None else groups[number])
    by_proposition = np.array(rows, dtype=np.int64).reshape(-1, 3)
    by_sentence = sum_by_group(by_proposition, row_groups)
    return Score(confusion, by_proposition, by_sentence, len(gold), settings, tuple(warnings))


def check_words(
    gold: Sequence[Proposition], predicted: Sequence[Proposition], source: str | None = None
) -> None:
    """Refuse predictions for other words than the gold's."""
    for number, (truth, guess) in enumerate(zip(gold, predicted, strict=False), 1):
        if truth.sentence.forms == guess.sentence.forms:
            continue
        for expected, found in zip(truth.sentence.forms, guess.sentence.forms, strict=False):
            if expected != found:
                cause = (
                    f"proposition {number} has the word {found!r}, but the gold has {expected!r}"
                )
                raise InputError(cause, source)


def _check_alignment(gold: Sequence[Block], predicted: Sequence[Block], source: str | None) -> None:
    if not any(block.frames for block in gold):
        raise InputError("nothing to score: the gold has no propositions")
    for number, (truth, guess) in enumerate(zip(gold, predicted, strict=False), 1):
        if truth.length != guess.length:
            cause = f"sentence {number} has {guess.length} tokens, but {truth.length} in the gold"
            raise InputError(cause, source, guess.line)
    if len(gold) != len(predicted):
        cause = f"predictions for {len(predicted):,} sentences, but the gold has {len(gold):,}"
        raise InputError(cause, source)


def _paired_frames(
    gold: Block, predicted: Block, number: int, warnings: list[str]
) -> Iterator[tuple[dict[Pieces, str], dict[Pieces, str]]]:
    """Both sides' arguments for each gold predicate. The warnings are those of ``srl-eval.pl``."""
    truths, guesses = (
        {each.predicate: each for each in block.frames} for block in (gold, predicted)
    )
    for position in sorted(truths | guesses):
        truth, guess = truths.get(position), guesses.get(position)
        if truth and guess and truth.lemma == guess.lemma:
            yield _arguments(truth), _arguments(guess)
            continue
        if truth is None:
            fault = (
                f"verb {guesses[position].lemma} at position {position} : "
                "found predicted prop without its gold reference! Skipping prop!"
            )
        elif guess is None:
            fault = (
                f"verb {truth.lemma} at position {position} : "
                "missing predicted prop! Counting all arguments as missed!"
            )
        else:
            fault = (
                f"props do not match : expecting {truth.lemma} at position {position}, found "
                f"{guess.lemma} at position {position}! Counting all gold arguments as missed!"
            )
        warnings.append(f"WARNING : sentence {number} : {fault}")
        if truth:
            yield _arguments(truth), {}


def _arguments(frame: Frame) -> dict[Pieces, str]:
    """The role of each argument, by its pieces."""
    arguments: list[tuple[str, list[tuple[int, int]]]] = []
    latest: dict[str, list[tuple[int, int]]] = {}
    for label, start, end in frame.spans:
        role = label.removeprefix("C-")
        if role == label or role not in latest:
            latest[role] = []
            arguments.append((role, latest[role]))
        latest[role].append((start, end))
    return {tuple(pieces): role for role, pieces in arguments}
