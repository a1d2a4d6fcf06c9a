"""Labelled sentences for people to read: a table for the terminal, and HTML.

The text is the user's own, so neither lets it pass as anything but text.
"""

import re
from html import escape
from typing import Protocol

from srlbook.corpus.parses import Parse
from srlbook.text.records import Phrase, Predicate

# Okabe and Ito's colours, drawn as a tint and a rule so that they suit light and dark pages.
_COLOURS = {"V": "#777777", "A0": "#0072B2", "A1": "#E69F00", "A2": "#009E73"}
_OTHER_CORE, _ADJUNCT = "#56B4E9", "#CC79A7"
#: A sentence longer than this is shown whole once, and then so far around each predicate's phrases.
_REPEATED, _CONTEXT = 600, 120
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

_SMALL = "font-size:.7em;font-weight:600;white-space:nowrap"
_STATUSES = {
    "negated": "the text has it not happening",
    "reported": "it is given on someone's word",
    "possible": "it may or may not be so",
    "unasserted": "it is asked, ordered, wished, tried or supposed",
}


class Labelled(Protocol):
    """A sentence with its predicates."""

    @property
    def parse(self) -> Parse: ...
    @property
    def predicates(self) -> tuple[Predicate, ...]: ...


def page_start() -> str:
    """A page of its own up to its first sentence, with a legend."""
    colours = {
        "verb, with its lemma": "V",
        **{role: role for role in ("A0", "A1", "A2")},
        "A3 to A5": "A3",
        "AM: time, place, manner and the like": "AM",
    }
    roles = (f'<span style="{_style(role)}">{name}</span>' for name, role in colours.items())
    statuses = (f"<li>{_badge(name)} {meaning}</li>" for name, meaning in _STATUSES.items())
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Semantic roles</title>
</head>
<body style="font-family:system-ui,sans-serif;max-width:52em;margin:2em auto;padding:0 1em">
<h1>Semantic roles</h1>
<section aria-label="Legend">
<p>Each line shows one verb and its arguments. What A0 to A5 mean depends on the verb: point at a
phrase for the name of its role and its score. A dashed one is understood, not written with it.</p>
<p style="line-height:2.1">{" ".join(roles)}</p>
<p>The writer asserts an event unless its verb has one of these marks:</p>
<ul style="line-height:1.6">{"".join(statuses)}</ul>
</section>
<hr>
"""


PAGE_END = "</body>\n</html>\n"


def printable(text: str) -> str:
    """The text on one line, with control characters spelt out so that no terminal obeys them."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], re.sub(r"\s+", " ", text))


def role_colour(role: str) -> str:
    """The colour of a role in every drawing. Modifiers share one, and so do A3 to A5."""
    role = role.removeprefix("C-")
    return _COLOURS.get(role, _ADJUNCT if role.startswith("AM") else _OTHER_CORE)


def _marks(predicate: Predicate) -> list[str]:
    """How the text stands to an event: nothing if it asserts that it happened."""
    marks = ["negated"] if predicate.negated else []
    if predicate.status not in (None, "asserted"):
        marks.append(
            f"{predicate.status}" + (f" by {predicate.source.text}" if predicate.source else "")
        )
    return marks


def stance(predicate: Predicate) -> str:
    """What follows a verb in a table, such as `` [negated, reported by Ana]``."""
    return f" [{', '.join(marks)}]" if (marks := _marks(predicate)) else ""


def as_table(sentence: Labelled) -> str:
    """The sentence, then each predicate with a line for each of its arguments."""
    lines = [printable(sentence.parse.text)]
    for each in sentence.predicates:
        lines.append("  " + printable(f"{each.text} ({each.lemma}){stance(each)}"))
        phrases = each.arguments + each.understood
        width = max([18, *(len(phrase.name) for phrase in phrases)])
        for at, phrase in enumerate(phrases):
            score = "" if phrase.score is None else f"{phrase.score:.2f}"
            text = printable(phrase.text) + " [understood]" * (at >= len(each.arguments))
            lines.append(
                f"    {printable(phrase.role):<7} {phrase.name:<{width}} {score:<4}  {text}"
            )
    return "\n".join(lines if sentence.predicates else [*lines, "  (no predicate)"])


def as_html(sentence: Labelled) -> str:
    """The sentence once for each predicate, with that predicate's phrases marked."""
    rows = [_row(sentence.parse, each) for each in sentence.predicates]
    if not rows or len(sentence.parse.text) > _REPEATED:
        rows.insert(0, safe(sentence.parse.text))
    body = "".join(f'<div style="margin:.25em 0">{row or "&nbsp;"}</div>' for row in rows)
    style = "line-height:2.1;overflow-wrap:anywhere;"
    style += "margin:.8em 0;padding-left:.7em;border-left:3px solid #8886"
    # The classes keep MathJax from reading "R$ 5 e US$ 1" as a formula.
    return f'<div lang="pt" class="tex2jax_ignore mathjax_ignore" style="{style}">{body}</div>\n'


def safe(text: str) -> str:
    """The text as HTML. No formula can start at a dollar sign that has an element to itself."""
    return escape(printable(text)).replace("$", "<span>$</span>")


def _row(parse: Parse, predicate: Predicate) -> str:
    phrases, apart = predicate.in_order(), list[Phrase]()
    for each in predicate.understood:  # One that lies inside another phrase follows the sentence.
        inside = any(each.start < other.end and other.start < each.end for other in phrases)
        (apart if inside else phrases).append(each)
    phrases.sort(key=lambda each: each.start)
    position, end = parse.start, parse.end
    if len(parse.text) > _REPEATED:
        gaps = [position + gap.start() for gap in re.finditer(r"\s", parse.text)]
        position = max((at for at in gaps if at < phrases[0].start - _CONTEXT), default=position)
        end = min((at for at in gaps if at > phrases[-1].end + _CONTEXT), default=end)
    parts = ["…" * (position > parse.start)]
    for phrase in phrases:
        parts += [safe(parse.between(position, phrase.start)), _mark(phrase, predicate)]
        position = phrase.end
    parts += [safe(parse.between(position, end)), "…" * (end < parse.end)]
    return "".join([*parts, *(f" [{_mark(each, predicate)}]" for each in apart)])


def _style(role: str, rule: str = "solid") -> str:
    colour = role_colour(role)
    return f"background:{colour}30;border-bottom:2px {rule} {colour};padding:.15em .3em"


def _badge(mark: str) -> str:
    colour = "#D55E00" if mark == "negated" else "#888888"
    style = f"font-size:.7em;font-weight:600;border:1px solid {colour};background:{colour}20"
    return f'<small style="{style};border-radius:.6em;padding:0 .4em">{safe(mark)}</small>'


def _mark(phrase: Phrase, predicate: Predicate) -> str:
    if phrase.role == "V":
        badges = "".join(" " + _badge(mark) for mark in _marks(predicate))
        tag = f'<small style="{_SMALL}">&nbsp;{safe(predicate.lemma)}</small>{badges}'
        return (
            f'<span style="{_style("V")}" title="predicate"><b>{safe(phrase.text)}</b>{tag}</span>'
        )
    filled = phrase in predicate.understood
    title = escape(phrase.name) + ", understood" * filled
    title += "" if phrase.score is None else f", score {phrase.score:.2f}"
    tag = f'<small style="{_SMALL}">&nbsp;{safe(phrase.role)}</small>'
    style = _style(phrase.role, "dashed" if filled else "solid")
    return f'<span style="{style}" title="{title}">{safe(phrase.text)}{tag}</span>'
