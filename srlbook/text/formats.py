"""The formats that ``srlbook label`` writes, each as a function from a sentence to its lines."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from srlbook.corpus.conllu import Note, format_conllu
from srlbook.corpus.propbank import format_propbank
from srlbook.corpus.props import format_props, head_block, phrase_block
from srlbook.text.display import PAGE_END, as_html, as_table, page_start, printable, safe
from srlbook.text.documents import Document
from srlbook.text.results import LabelledSentence

_SENTENCE_ID = re.compile(r"^#\s*sent_id\s*=", re.MULTILINE)


def to_table(sentence: LabelledSentence) -> str:
    """The readable table, and a blank line."""
    return as_table(sentence) + "\n\n"


def to_props(sentence: LabelledSentence) -> str:
    """CoNLL-2005 props: whole phrases, or for PropBank.Br's input the heads it is scored on."""
    parse = sentence.parse
    if parse.sentence.scheme == "propbank":
        return "".join(format_props(head_block(each)) for each in sentence.propositions)
    roles = ([(one.role, one.tokens) for one in each.arguments] for each in sentence.predicates)
    verbs = zip(sentence.propositions, roles, strict=True)
    return format_props(phrase_block(parse, verbs)) if parse.spans else ""


def to_conllu(sentence: LabelledSentence) -> str:
    """CoNLL-U with the roles, and how the text stands to each event, in its MISC column."""
    notes = []
    for each in sentence.predicates:
        notes += [Note(each.token, "Negated", "Yes")] if each.negated else []
        notes += [Note(each.token, "Status", each.status)] if each.status else []
        notes += [Note(each.token, "Source", "", each.source.token)] if each.source else []
        notes += [Note(one.token, "Understood", one.role, each.token) for one in each.understood]
    return format_conllu(sentence.parse, sentence.propositions, notes)


def to_propbank(sentence: LabelledSentence) -> str:
    """PropBank.Br's ten columns, one block for each proposition."""
    return "".join(map(format_propbank, sentence.propositions))


FORMATS: dict[str, Callable[[LabelledSentence], str]] = {
    "table": to_table,
    "props": to_props,
    "conllu": to_conllu,
    "html": as_html,
    "propbank": to_propbank,
}


def with_headings(results: Iterable[tuple[Document, str]], to: str) -> Iterator[str]:
    """A whole output from its sentences: the page around them, and each document's own fields."""
    yield page_start() if to == "html" else ""
    last, number = None, 0
    for document, text in results:
        if text and document is not last:
            last = document
            yield _heading(document.merged({}, "label_"), to)
        if text and to == "conllu":
            number += 1
            yield "" if _SENTENCE_ID.search(text) else f"# sent_id = {number}\n"
        yield text
    yield PAGE_END * (to == "html")


def _heading(fields: dict[Any, Any], to: str) -> str:
    shown = {name: value for name, value in fields.items() if value not in (None, "")}
    line = ", ".join(f"{name}: {value}" for name, value in shown.items())
    if not line or to in ("props", "propbank"):
        return ""
    if to == "html":
        return f'<h2 style="font-size:1em;overflow-wrap:anywhere">{safe(line)}</h2>\n'
    if to == "table":
        return f"[{printable(line)}]\n"
    # A file of CoNLL-U has its own comments, which may open a document already.
    comments = (printable(f"# meta::{name} = {value}").rstrip() for name, value in shown.items())
    return "\n".join(["# newdoc", *comments, ""]) if len(fields) > ("file" in fields) else ""
