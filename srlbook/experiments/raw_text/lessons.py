"""Sentences with the outputs that a network should give for them."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from srlbook.corpus.parses import Parse
from srlbook.corpus.records import ROOT, Argument, Proposition, Sentence
from srlbook.experiments.raw_text.transfer import counterparts
from srlbook.experiments.raw_text.treebank import align
from srlbook.scoring import span_block
from srlbook.syntax.phrases import find_phrases
from srlbook.text.network import PREDICATE
from srlbook.text.predicates import predicate_words
from srlbook.text.spelling import rule_of
from srlbook.text.words import join

#: In place of a class's number, where nothing is known.
UNKNOWN = -100
Targets = dict[str, NDArray[Any]]


class Lesson(NamedTuple):
    """Words, with targets for each, and more for each of some predicates.

    A target has a row for each word: a class's number, or probabilities, all 0 if unknown.
    """

    words: tuple[str, ...]
    targets: Targets
    frames: dict[int, Targets]


class _Frame(NamedTuple):
    """Roles, each with its head if known and its words. Unless ``whole``, there may be more."""

    predicate: int
    phrases: list[tuple[str, int | None, range]]
    whole: bool


def gold_lessons(
    parses: Iterable[Parse],
    classes: Mapping[str, list[Any]],
    propositions: Iterable[Proposition] = (),
    references: Mapping[Sentence, Parse] | None = None,
) -> list[Lesson]:
    """The trees as lessons, with the roles of the propositions whose ``references`` they are."""
    numbers = {name: {value: n for n, value in enumerate(each)} for name, each in classes.items()}
    frames = defaultdict[Parse, list[_Frame]](list)
    for each in propositions:
        if parse := (references or {}).get(each.sentence):
            frames[parse] += _annotated(each, parse)
    return [_lesson(parse, frames[parse], numbers) for parse in parses]


def _annotated(proposition: Proposition, parse: Parse) -> Iterator[_Frame]:
    predicate, heads = counterparts(proposition, parse.sentence)
    links, phrases = align(proposition.sentence, parse.sentence), []
    for role, start, end in span_block(proposition).frames[0].spans:
        if words := [word for token in range(start, end) for word in links[token]]:
            head = next((word for word, each in heads.items() if start <= each.token < end), None)
            role = role if head is None else heads[head].role
            phrases.append((role, head, range(min(words), max(words) + 1)))
    if predicate is not None:
        yield _Frame(predicate, phrases, whole=True)


def _implied(proposition: Proposition, parse: Parse) -> _Frame:
    """The roles that the tree itself settles, in constructions that PropBank.Br seldom labels."""
    sentence, verb = parse.sentence, proposition.predicate
    function, head = sentence.functions[verb], sentence.heads[verb]
    below = {sentence.functions[each]: each for each in sentence.children[verb]}
    roles = {"A0": below.get("obl:agent"), "A1": below.get("nsubj:pass")}
    if function == "cop":
        beside = {sentence.functions[each]: each for each in sentence.children[head]}
        if "nsubj" in beside:
            roles = {"A1": beside["nsubj"], "A2": head}
    elif function == "acl" and "VerbForm=Part" in sentence.morphs[verb]:
        if head < verb and not below.keys() & {"nsubj", "nsubj:pass", "obj", "aux"}:
            roles["A1"] = head
    elif any(sentence.forms[each] == "se" and each > verb for each in below.values()):
        noun = below.get("obj", below.get("nsubj", ROOT))
        if noun > verb and sentence.tags[noun] == "NOUN":  # "Exportam-se máquinas."
            roles["A1"] = noun
    found = (Argument(role, word) for role, word in roles.items() if word is not None)
    phrases = find_phrases(proposition.with_arguments(found), parse)
    return _Frame(verb, [(each.role, each.token, words) for each, words in phrases], whole=False)


def _lesson(parse: Parse, frames: list[_Frame], numbers: Mapping[str, Mapping[Any, int]]) -> Lesson:
    sentence, (forms, heads, tops, places) = parse.sentence, join(parse)
    found = [Proposition(sentence, word, "") for word in predicate_words(sentence)]
    predicates = {each.predicate for each in found} | {each.predicate for each in frames}
    frames = [
        *filter(lambda each: each.phrases, (_implied(each, parse) for each in found)),
        *frames,
    ]
    lasts = dict(zip(places, range(len(places)), strict=True)).values()
    values: dict[str, Sequence[Any]] = {
        "tags": [sentence.tags[top] + PREDICATE * (top in predicates) for top in tops],
        "morphs": [sentence.morphs[last] for last in lasts],
        "lemmas": [
            rule_of(sentence.forms[top], sentence.lemmas[top])
            if form.endswith(sentence.forms[top]) and sentence.tags[top] != "PROPN"
            else None
            for form, top in zip(forms, tops, strict=True)
        ],
        "relations": [sentence.functions[top] for top in tops],
    }
    targets = {
        name: np.array([numbers[name].get(value, UNKNOWN) for value in column])
        for name, column in values.items()
    }
    for name in ("tags", "relations"):
        targets[name] = _certain(targets[name], len(numbers[name]))
    arcs = [word if head == ROOT else head for word, head in enumerate(heads)]
    targets["arcs"] = _certain(np.array(arcs), len(forms))
    roles = {places[each.predicate]: _roles(each, places, numbers["roles"]) for each in frames}
    return Lesson(forms, targets, roles)


def _roles(frame: _Frame, places: list[int], numbers: Mapping[str, int]) -> Targets:
    roles, members, edges = np.full((3, places[-1] + 1), 0 if frame.whole else UNKNOWN)
    for role, head, words in frame.phrases:
        inside = slice(places[words[0]], places[words[-1]] + 1)
        roles[inside], members[inside], edges[inside] = 0, numbers.get(role, UNKNOWN), 2
        edges[inside.start] = 1
        if head is not None:
            roles[places[head]] = numbers.get(role, UNKNOWN)
    return {
        "roles": _certain(roles, len(numbers)),
        "members": _certain(members, len(numbers)),
        "edges": _certain(edges, 3),
    }


def _certain(classes: NDArray[Any], size: int) -> NDArray[np.float16]:
    return (classes[:, None] == np.arange(size)).astype(np.float16)


def corrected(taught: Lesson, gold: Lesson) -> Lesson:
    """A teacher's lesson with the gold targets wherever they are known."""

    def merged(theirs: Targets, ours: Targets) -> Targets:
        known = {n: np.any(t, 1, keepdims=True) if t.ndim > 1 else t >= 0 for n, t in ours.items()}
        return theirs | {n: np.where(known[n], ours[n], theirs.get(n, ours[n])) for n in ours}

    frames = {at: merged(taught.frames.get(at, {}), each) for at, each in gold.frames.items()}
    return Lesson(gold.words, merged(taught.targets, gold.targets), taught.frames | frames)


def run_on(sentences: Sequence[tuple[str, ...]], rng: random.Random) -> Lesson:
    """Two sentences without a sure stop between them, to learn where the second starts."""
    first, second = sentences
    if first[-1] == ".":
        first = first[:-1] + rng.choice([(), (), (), ("...",), ("etc.",), (".",)])
    return Lesson(
        first + second, {"starts": (np.arange(len(first + second)) == len(first)) * 1}, {}
    )
