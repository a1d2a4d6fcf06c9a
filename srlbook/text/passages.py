"""A stream of text cut into passages, and a passage into the stretches that the parser reads.

Cuts depend on the text alone, never on how it arrives, so a file, a pipe and a string give the
same sentences. A blank line ends a sentence; a single line break or a new page seldom does.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from srlbook.corpus.contractions import CONTRACTIONS
from srlbook.corpus.parses import Word
from srlbook.corpus.records import MAX_SENTENCE_LENGTH
from srlbook.errors import InputError, Skip, warn
from srlbook.text.tokens import abbreviations, tokenize

#: Text that runs this far without the end of a sentence is cut wherever it has got to.
MAX_PASSAGE_LENGTH = 2_000_000
#: A paragraph longer than this is cut at the next full stop, so that memory stays bounded.
_PARAGRAPH = 10_000
_BREAK = r"(?:\r\n|\r(?!\n)|[\n\u2028\u2029\f])"
_LINE_END = re.compile(_BREAK)
_BREAKS = re.compile(r"[\r\n\f\u2028\u2029]\s*+")
_FULL_STOP = re.compile(r"(?<=[^\W\d]{5}[.!?])\s")
_ANY_STOP = re.compile(r"(?<=[.!?…\n])\s|\n")
_ITEM = re.compile(r"^[ \t]*+([-*•–—]|\d{1,2}[.)])[ \t]", re.MULTILINE)
_CLOSERS = set(")]»”’")
#: No sentence ends in one of these.
_OPEN_ENDS = {
    *CONTRACTIONS,
    *("o", "a", "os", "as", "um", "uma", "de", "em", "por", "para", "com", "sem"),
    *("e", "ou", "que", ",", ";", "("),
}


class Passage(NamedTuple):
    """Text that no sentence runs out of, with its offset and line in a file or in a table's row."""

    text: str
    start: int
    line: int
    source: str | None = None
    row: object = None

    def error(self, cause: str, offset: int) -> InputError:
        """An error that names the row, or else the line that this offset is in."""
        if self.row is not None:
            return InputError(f"row {self.row}: {cause}", self.source)
        line = self.line + self.text.count("\n", 0, offset - self.start)
        if self.source is None:
            return InputError(f"line {line}: {cause}")
        return InputError(cause, self.source, line)


class Stretch(NamedTuple):
    """Tokens between two sure sentence ends, and the indices where another may start."""

    tokens: list[Word]
    openings: list[int]


def passages(
    blocks: Iterable[str], lines: bool = False, source: str | None = None, row: object = None
) -> Iterator[Passage]:
    """The paragraphs of a text that comes in pieces or, with ``lines``, every one of its lines."""
    buffer, offset, line = "", 0, 1
    for block in chain(blocks, [None]):
        buffer += block or ""
        position = 0
        while position < len(buffer):
            cut = _cut(buffer, position, lines, final=block is None)
            end, after = cut or (len(buffer), position)
            if end - position > MAX_PASSAGE_LENGTH:
                end = after = position + MAX_PASSAGE_LENGTH
            elif cut is None:
                break
            yield Passage(buffer[position:end], offset + position, line, source, row)
            line += buffer.count("\n", position, after)
            position = after
        buffer, offset = buffer[position:], offset + position


def _cut(buffer: str, position: int, lines: bool, final: bool) -> tuple[int, int] | None:
    """Where the passage at ``position`` ends and the next starts; None until that is known."""
    if lines:
        found = _LINE_END.search(buffer, position)
    else:
        near, far = position + _PARAGRAPH, position + 2 * _PARAGRAPH
        found = next(filter(_parts_paragraphs, _BREAKS.finditer(buffer, position, far)), None)
        if not found and (final or far < len(buffer)):
            found = _FULL_STOP.search(buffer, near, far) or _ANY_STOP.search(buffer, far)
    if found and (final or found.end() < len(buffer)):
        return found.span()
    return (len(buffer), len(buffer)) if final else None


def _parts_paragraphs(gap: re.Match[str]) -> bool:
    return "\f" not in gap[0] and ("\u2029" in gap[0] or len(_LINE_END.findall(gap[0])) > 1)


def readable_stretches(
    passage: Passage, lines: bool = False, skip: Skip = warn, clitics: bool = True
) -> Iterator[Stretch]:
    """What a parser is to read of a passage. A stretch too long for a sentence goes to ``skip``.

    With ``lines`` the passage gives one stretch, which is then empty if it is too long.
    """
    tokens = tokenize(passage.text, passage.start, clitics)
    for stretch in [Stretch(tokens, [])] if lines else stretches(passage, tokens):
        if len(stretch.tokens) <= MAX_SENTENCE_LENGTH:
            yield stretch
            continue
        cause = f"skipped a sentence longer than the limit of {MAX_SENTENCE_LENGTH:,} tokens"
        skip(passage.error(f"{cause}; divide it with full stops", stretch.tokens[0].span[0]))
        if lines:
            yield Stretch([], [])


def stretches(passage: Passage, tokens: list[Word]) -> Iterator[Stretch]:
    """The passage cut where punctuation leaves no doubt. The other ends are left to the parser."""
    items = _list_items(passage)
    first, openings, previous, marker_end = 0, list[int](), None, 0
    stop, quoted = "", False  # The sign that ended the last word, and an open straight quote.
    for index, token in enumerate(tokens):
        shown, (start, end) = token.shown, token.span
        verdict = "no"
        closes = shown in _CLOSERS or (shown == '"' and quoted)
        if start in items:
            verdict, marker_end = "sure", items[start]
        elif shown and previous and not closes and (stop or shown[0].isupper()):
            gap = passage.text[previous.span[1] - passage.start : start - passage.start]
            verdict = _verdict(stop, previous.shown, gap, shown)
        if verdict == "sure" and index:
            yield from _bounded(Stretch(tokens[first:index], openings))
            first, openings = index, []
        elif verdict == "possible":
            openings.append(index - first)
        if end <= marker_end:
            previous = None
        elif shown:
            previous = token
            stop = stop if closes else shown if shown[-1] in ".!?:" else ""
            quoted ^= shown == '"' and (quoted or _touches_next(passage, token))
    if tokens:
        yield from _bounded(Stretch(tokens[first:], openings))


def _list_items(passage: Passage) -> dict[int, int]:
    """Where each bullet or number of a list starts and ends. One alone is only a wrapped line."""
    found = [each.span(1) for each in _ITEM.finditer(passage.text)]
    is_list = len(found) > 1 or (found and not passage.text[: found[0][0]].strip())
    return {passage.start + start: passage.start + end for start, end in found} if is_list else {}


def _verdict(stop: str, before: str, gap: str, after: str) -> str:
    """Whether a sentence starts at the token ``after``: ``sure``, ``possible`` or ``no``."""
    if after in (",", ";", ":", ".", "...", "!", "?"):
        return "no"
    if stop in (".", "!", "?") and (gap or after[0].isupper()):
        # After a quotation the sentence may go on, as in: «Vens?» perguntou ela.
        plain_stop = before == "." and after != "("
        return "sure" if plain_stop or after[0].isupper() or after in '"«“' else "possible"
    if stop.endswith("..") or (len(stop) > 1 and _may_close(stop, after)):
        return "no" if after[0].islower() else "possible"
    return "possible" if "\n" in gap and stop in ("", ":") and before not in _OPEN_ENDS else "no"


def _may_close(abbreviation: str, after: str) -> bool:
    """Whether an abbreviation can end a sentence. In capitals it may be a name, as *CIA* is."""
    listed = abbreviations("opening").fullmatch(abbreviation)
    acronym = abbreviation.isupper() and len(abbreviation) > 3 and not after.isupper()
    return not re.fullmatch(r"\d.*|[IVXL]+", after) and (not listed or acronym)


def _bounded(stretch: Stretch) -> Iterator[Stretch]:
    """The stretch or, if it is too long to be a sentence, its parts between possible ends."""
    if len(stretch.tokens) <= MAX_SENTENCE_LENGTH:
        yield stretch
        return
    edges = [0, *stretch.openings, len(stretch.tokens)]
    for first, last in pairwise(edges):
        yield Stretch(stretch.tokens[first:last], [])


def _touches_next(passage: Passage, token: Word) -> bool:
    end = token.span[1] - passage.start
    return bool(passage.text[end : end + 1].strip())
