"""The formats that ``srlbook label`` writes, each as a function from a sentence to its lines."""

import json
import re
from collections.abc import Callable
from typing import Any, Protocol

from srlbook.corpus.conllu import format_conllu
from srlbook.corpus.propbank import format_propbank
from srlbook.corpus.props import Block, Frame, Span, format_props, head_block
from srlbook.text.display import as_html, as_table
from srlbook.text.results import LabelledSentence

#: What JSON may leave as it is, but some readers take for a line end and terminals for a command.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029]")


class Record(Protocol):
    """Anything that can be written as a JSON object."""

    def to_dict(self) -> dict[str, Any]: ...


def to_table(sentence: LabelledSentence) -> str:
    """The readable table, and a blank line."""
    return as_table(sentence) + "\n\n"


def to_jsonl(record: Record, file: str | None = None) -> str:
    """One line of JSON, which names the ``file`` if one is given."""
    fields = ({"file": file} if file else {}) | record.to_dict()
    line = json.dumps(fields, ensure_ascii=False)
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", line) + "\n"


def to_props(sentence: LabelledSentence) -> str:
    """CoNLL-2005 props: whole phrases, or for PropBank.Br's input the heads it is scored on."""
    parse = sentence.parse
    if parse.sentence.scheme == "propbank":
        return "".join(format_props(head_block(each)) for each in sentence.propositions)
    rows = parse.origins if parse.lines else range(len(parse.spans))
    if not rows:
        return ""
    frames = []
    for each in sentence.predicates:
        # Where the input keeps a pronoun on its verb, the pronoun has no row of its own.
        phrases = [
            p for p in each.in_order() if p.token == each.token or rows[p.token] != rows[each.token]
        ]
        spans = tuple(Span(p.role, rows[p.tokens[0]], rows[p.tokens[-1]] + 1) for p in phrases)
        frames.append(Frame(rows[each.token], each.lemma, spans))
    return format_props(Block(rows[-1] + 1, tuple(frames)))


def to_conllu(sentence: LabelledSentence) -> str:
    """CoNLL-U with the roles in its MISC column."""
    return format_conllu(sentence.parse, sentence.propositions)


def to_propbank(sentence: LabelledSentence) -> str:
    """PropBank.Br's ten columns, one block for each proposition."""
    return "".join(map(format_propbank, sentence.propositions))


FORMATS: dict[str, Callable[[LabelledSentence], str]] = {
    "table": to_table,
    "jsonl": to_jsonl,
    "props": to_props,
    "conllu": to_conllu,
    "html": as_html,
    "propbank": to_propbank,
}
