"""Drawings of a sentence: its roles and its two trees.

Each function returns a pyplot figure as large as its content. Given a `Proposition`, a tree also
shows the predicate and the roles; given a `Sentence`, the syntax alone. ``highlight`` boxes tokens:
a collection of indices, or a mapping from index to colour.
"""

import textwrap
from collections.abc import Collection, Iterable, Mapping
from itertools import accumulate, groupby
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

from srlbook.corpus.constituents import constituent_tree
from srlbook.corpus.records import ROOT, Proposition, Sentence
from srlbook.errors import InputError
from srlbook.report.canvas import LABEL, WORD, box, canvas, width, write
from srlbook.report.style import COLOURS
from srlbook.scoring.spans import span_block
from srlbook.text.display import role_colour
from srlbook.text.results import LabelledSentence, Phrase

Highlight = Collection[int] | Mapping[int, str]

PREDICATE = "V"
_GREY = "#595959"
#: In points: between words, between the lines under a word, and the width at which words wrap.
_GAP, _LINE, _PAGE = 10, 15, 440


class _Word(NamedTuple):
    """``phrase`` is where the word's phrase starts, which keeps neighbours of one role apart."""

    form: str
    role: str
    phrase: int


class _Columns:
    """The tokens as trees show them: a word above its part of speech and its role."""

    def __init__(self, item: Sentence | Proposition, highlight: Highlight) -> None:
        self.roles: dict[int, str] = {}
        if isinstance(item, Proposition):
            self.roles = {item.predicate: PREDICATE, **{a.token: a.role for a in item.arguments}}
            item = item.sentence
        self.sentence = item
        self.colours = (
            highlight
            if isinstance(highlight, Mapping)
            else dict.fromkeys(highlight, COLOURS["sky"])
        )
        self.widths = [
            _GAP + max(width(form), width(tag, LABEL), width(self.roles.get(token, ""), LABEL))
            for token, (form, tag) in enumerate(zip(item.forms, item.tags, strict=True))
        ]
        #: From a word's baseline to the lowest thing under it.
        self.depth = _LINE * (2 if self.roles else 1)

    def centres(self) -> list[float]:
        return [e - w / 2 for e, w in zip(accumulate(self.widths), self.widths, strict=True)]

    def draw(self, axes: Axes, token: int, x: float, y: float) -> None:
        frame = box(self.colours[token]) if token in self.colours else None
        write(axes, x, y, self.sentence.forms[token], bbox=frame)
        write(axes, x, y + _LINE - 2, self.sentence.tags[token], LABEL, color=_GREY)
        if role := self.roles.get(token):
            write(axes, x, y + 2 * _LINE - 2, role, LABEL, bbox=box(role_colour(role)))


def _line(axes: Axes, *points: tuple[float, float]) -> None:
    axes.plot(*zip(*points, strict=True), color=COLOURS["grey"], linewidth=0.8)


def _label(axes: Axes, x: float, y: float, text: str) -> None:
    """Small text that interrupts the line on which it sits."""
    write(axes, x, y + 3, text, LABEL, bbox={"facecolor": "white", "edgecolor": "none", "pad": 1})


def _by_head(proposition: Proposition) -> list[_Word]:
    forms = proposition.sentence.forms
    phrases = [("", 0)] * len(forms)
    phrases[proposition.predicate] = (PREDICATE, 0)
    for role, start, end in span_block(proposition).frames[0].spans:
        phrases[start:end] = [(role, start)] * (end - start)
    return [_Word(form, *phrase) for form, phrase in zip(forms, phrases, strict=True)]


def _by_offset(sentence: LabelledSentence, phrases: Iterable[Phrase]) -> list[_Word]:
    words, done = [], 0
    for phrase in phrases:
        start, end = (max(done, place - sentence.start) for place in (phrase.start, phrase.end))
        words += [_Word(form, "", 0) for form in sentence.text[done:start].split()]
        words += [_Word(form, phrase.role, start) for form in sentence.text[start:end].split()]
        done = end
    return words + [_Word(form, "", 0) for form in sentence.text[done:].split()]


def draw_roles(
    item: Proposition | LabelledSentence | Iterable[LabelledSentence], gloss: str | None = None
) -> Figure:
    """The sentence with each argument boxed and labelled, above a translation.

    It takes a proposition, or what `srlbook.label` returns, which is drawn once for each predicate.
    """
    if isinstance(item, Proposition):
        rows = [_by_head(item)]
    else:
        rows = [
            _by_offset(sentence, phrases)
            for sentence in ([item] if isinstance(item, LabelledSentence) else item)
            for phrases in [each.in_order() for each in sentence.predicates] or [[]]
        ]
    if not rows:
        raise InputError("there is no sentence to draw")

    lines: list[list[_Word]] = []
    for row in rows:
        used = float("inf")
        for word in row:
            room = max(width(word.form), width(word.role, LABEL)) + _GAP / 2
            if used + room > _PAGE:
                lines.append([])
                used = 0
            lines[-1].append(word)
            used += room

    pieces, right = [], 0.0
    for number, line in enumerate(lines):
        x = 0.0
        for (role, _), run in groupby(line, key=lambda word: (word.role, word.phrase)):
            text = " ".join(word.form for word in run)
            room = max(width(text), width(role, LABEL)) + (_GAP / 2 if role else 0)
            pieces.append((text, role, x, 14 + 40 * number, room))
            x += room + _GAP / 2
        right = max(right, x)

    english = textwrap.wrap(f"“{gloss}”", 72) if gloss else []
    bottom = 40 * len(lines) - 6
    figure, axes = canvas(max([right, *map(width, english)]), bottom + _LINE * len(english) + 4)
    for text, role, x, y, room in pieces:
        write(axes, x + room / 2, y, text)
        if role:
            style = box(role_colour(role))
            style["boxstyle"] = "round,pad=0,rounding_size=4"
            axes.add_patch(FancyBboxPatch((x, y - 13), room, 19, **style))
            write(axes, x + room / 2, y + 17, role, LABEL, weight="bold")
    for number, text in enumerate(english, 1):
        write(axes, 0, bottom + _LINE * number, text, ha="left", style="italic", color=_GREY)
    return figure


def draw_arcs(item: Sentence | Proposition, highlight: Highlight = ()) -> Figure:
    """The dependency tree as arrows above the sentence, each from a head to its dependent."""
    words = _Columns(item, highlight)
    heads, functions = words.sentence.heads, words.sentence.functions
    for token, function in enumerate(functions):
        words.widths[token] = max(words.widths[token], width(function, LABEL) + 2 * _GAP)
    x = words.centres()

    # Shortest first, each arc goes one level above the highest that it overlaps.
    levels: dict[int, int] = {}
    skyline = [0] * len(heads)
    attached = [token for token, head in enumerate(heads) if head != ROOT]
    for token in sorted(attached, key=lambda token: abs(token - heads[token])):
        left, right = sorted((token, heads[token]))
        levels[token] = max(skyline[left:right]) + 1
        skyline[left:right] = [levels[token]] * (right - left)

    top = max(skyline) + 1
    figure, axes = canvas(sum(words.widths), words.depth, -_LINE * (top + 1.5))
    for token, head in enumerate(heads):
        words.draw(axes, token, x[token], 0)
        y = -_LINE * (levels.get(token, top) + 1)
        if head == ROOT:
            start = x[token]
            _line(axes, (start, y), (start, -_LINE))
        else:
            start = x[head] + (4 if token > head else -4)
            _line(axes, (start, -_LINE + 2), (start, y), (x[token], y), (x[token], -_LINE))
        axes.plot(x[token], -_LINE, marker="v", markersize=3.5, color=COLOURS["grey"])
        _label(axes, (start + x[token]) / 2, y, functions[token])
    return figure


def draw_dependencies(item: Sentence | Proposition, highlight: Highlight = ()) -> Figure:
    """The dependency tree with its root on top, and each word's dependents in a row below it."""
    words = _Columns(item, highlight)
    sentence = words.sentence
    downwards = list(sentence.children[ROOT])
    for token in downwards:
        downwards.extend(sentence.children[token])

    # A word is centred over the room that its dependents need.
    room = [0.0] * (len(sentence) + 1)
    below = room.copy()
    for token in reversed(downwards):
        own = max(words.widths[token], width(sentence.functions[token], LABEL) + _GAP)
        room[token] = max(own, below[token])
        below[sentence.heads[token]] += room[token]
    step = words.depth + 3 * _LINE
    place = {ROOT: (below[ROOT] / 2, -step)}
    for head in (ROOT, *downwards):
        edge = place[head][0] - below[head] / 2
        for token in sentence.children[head]:
            place[token] = (edge + room[token] / 2, place[head][1] + step)
            edge += room[token]

    figure, axes = canvas(
        below[ROOT], max(y for _, y in place.values()) + words.depth, -1.6 * _LINE
    )
    for token, head in enumerate(sentence.heads):
        x, y = place[token]
        words.draw(axes, token, x, y)
        write(axes, x, y - _LINE, sentence.functions[token], LABEL, weight="bold")
        if head != ROOT:
            above = place[head][1] + _LINE * (2 if head in words.roles else 1) + 3
            fork = y - 2.3 * _LINE
            ends = (place[head][0], above), (place[head][0], fork), (x, fork), (x, y - 1.6 * _LINE)
            _line(axes, *ends)
    return figure


def draw_constituents(item: Sentence | Proposition, highlight: Highlight = ()) -> Figure:
    """The constituent tree above the sentence. Only PropBank.Br's scheme has one."""
    words = _Columns(item, highlight)
    if not words.sentence.brackets:
        raise InputError("this sentence has no constituent tree; draw its dependencies instead")
    tree = constituent_tree(words.sentence)
    step = 2 * _LINE

    # Where each branch of a phrase ends. Children come after their parent, so go backwards.
    branches: list[list[tuple[float, float]]] = [[] for _ in range(len(tree.labels) + 1)]
    for phrase, x in zip(tree.phrase_of, words.centres(), strict=True):
        branches[phrase].append((x, -WORD - 2))
    nodes = []
    for phrase in reversed(range(len(tree.labels))):
        xs, ys = zip(*branches[phrase], strict=True)
        x, y = (min(xs) + max(xs)) / 2, min(ys) - step + WORD
        nodes.append((phrase, x, y))
        branches[tree.parents[phrase]].append((x, y - WORD))

    figure, axes = canvas(sum(words.widths), words.depth, min(y for _, y in branches[ROOT]))
    for token, x in enumerate(words.centres()):
        words.draw(axes, token, x, 0)
    for phrase, x, y in nodes:
        write(axes, x, y, tree.labels[phrase], LABEL + 1, weight="bold")
        for end_x, end_y in branches[phrase]:
            _line(axes, (x, y + 3), (x, y + 9), (end_x, y + 9), (end_x, end_y))
    return figure
