"""Labelled sentences for people to read: a table for the terminal, and HTML.

The text is the user's own, so neither lets it pass as anything but text.
"""

import re
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from srlbook.text.results import LabelledSentence, Phrase, Predicate

#: What each role usually means. A2 to A5 depend on the verb.
MEANINGS = {
    "A0": "agent",
    "A1": "theme",
    **dict.fromkeys(["A2", "A3", "A4", "A5"], "complement"),
    "AM-ADV": "adverbial",
    "AM-CAU": "cause",
    "AM-DIR": "direction",
    "AM-DIS": "connective",
    "AM-EXT": "extent",
    "AM-LOC": "place",
    "AM-MNR": "manner",
    "AM-NEG": "negation",
    "AM-PNC": "purpose",
    "AM-PRD": "predicative",
    "AM-REC": "reciprocal",
    "AM-TMP": "time",
}
# Okabe and Ito's colours, drawn as a tint and a rule so that they suit light and dark pages.
_COLOURS = {"V": "#777777", "A0": "#0072B2", "A1": "#E69F00", "A2": "#009E73"}
_OTHER_CORE, _ADJUNCT = "#56B4E9", "#CC79A7"
#: A sentence longer than this is shown whole once, and then so far around each predicate's phrases.
_REPEATED, _CONTEXT = 600, 120
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

PAGE_START = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Semantic roles</title>
</head>
<body style="font-family:system-ui,sans-serif;max-width:52em;margin:2em auto;padding:0 1em">
<h1>Semantic roles</h1>
<p>Each line shows one predicate, in bold with its lemma, and its arguments. Point at a phrase for
the meaning of its role and its score.</p>
"""
PAGE_END = "</body>\n</html>\n"


def printable(text: str) -> str:
    """The text on one line, with control characters spelt out so that no terminal obeys them."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], re.sub(r"\s+", " ", text))


def role_colour(role: str) -> str:
    """The colour of a role in every drawing. Modifiers share one, and so do A3 to A5."""
    role = role.removeprefix("C-")
    return _COLOURS.get(role, _ADJUNCT if role.startswith("AM") else _OTHER_CORE)


def _meaning(role: str) -> str:
    return "continued" if role.startswith("C-") else MEANINGS.get(role, "")


def as_table(sentence: "LabelledSentence") -> str:
    """The sentence, then each predicate with a line for each of its arguments."""
    lines = [printable(sentence.text)]
    for predicate in sentence.predicates:
        lines.append("  " + printable(f"{predicate.text} ({predicate.lemma})"))
        for role, text, _, _, score, _, _ in predicate.arguments:
            shown = "" if score is None else f"{score:.2f}"
            lines.append(
                f"    {printable(role):<7} {_meaning(role):<11} {shown:<4}  {printable(text)}"
            )
    return "\n".join(lines if sentence.predicates else [*lines, "  (no predicate)"])


def as_html(sentence: "LabelledSentence") -> str:
    """The sentence once for each predicate, with that predicate's phrases marked."""
    rows = [_row(sentence, each) for each in sentence.predicates]
    if not rows or len(sentence.text) > _REPEATED:
        rows.insert(0, safe(sentence.text))
    body = "".join(f'<div style="margin:.25em 0">{row or "&nbsp;"}</div>' for row in rows)
    style = "line-height:2.1;overflow-wrap:anywhere;"
    style += "margin:.8em 0;padding-left:.7em;border-left:3px solid #8886"
    # The classes keep MathJax from reading "R$ 5 e US$ 1" as a formula.
    return f'<div lang="pt" class="tex2jax_ignore mathjax_ignore" style="{style}">{body}</div>\n'


def safe(text: str) -> str:
    """The text as HTML. No formula can start at a dollar sign that has an element to itself."""
    return escape(printable(text)).replace("$", "<span>$</span>")


def _row(sentence: "LabelledSentence", predicate: "Predicate") -> str:
    phrases = predicate.in_order()
    position, end = sentence.start, sentence.end
    if len(sentence.text) > _REPEATED:
        gaps = [position + gap.start() for gap in re.finditer(r"\s", sentence.text)]
        position = max((at for at in gaps if at < phrases[0].start - _CONTEXT), default=position)
        end = min((at for at in gaps if at > phrases[-1].end + _CONTEXT), default=end)
    parts = ["…" * (position > sentence.start)]
    for phrase in phrases:
        parts += [safe(sentence.parse.between(position, phrase.start)), _mark(phrase, predicate)]
        position = phrase.end
    return "".join(
        [*parts, safe(sentence.parse.between(position, end)), "…" * (end < sentence.end)]
    )


def _mark(phrase: "Phrase", predicate: "Predicate") -> str:
    colour, is_verb = role_colour(phrase.role), phrase.token == predicate.token
    title = "predicate" if is_verb else _meaning(phrase.role)
    title += "" if phrase.score is None else f", score {phrase.score:.2f}"
    style = f"background:{colour}30;border-bottom:2px solid {colour};padding:.15em .3em"
    text = f"<b>{safe(phrase.text)}</b>" if is_verb else safe(phrase.text)
    tag = safe(predicate.lemma if is_verb else phrase.role)
    small = f'<small style="font-size:.7em;font-weight:600;white-space:nowrap">&nbsp;{tag}</small>'
    return f'<span style="{style}" title="{title}">{text}{small}</span>'
