"""CoNLL-U files, with semantic roles in the MISC column.

A predicate has ``Pred=vender``. The word that heads an argument has ``Roles=2:A0,7:A1``: for each
of its roles, the ID of the predicate and the role. To other tools it is still plain CoNLL-U.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple
from unicodedata import normalize

from srlbook.corpus.columns import TOO_LONG, Lines, comment_value, sentence_lines
from srlbook.corpus.parses import Offsets, Parse, Word, assemble, clitic_spans
from srlbook.corpus.records import MAX_SENTENCE_LENGTH, Annotated, Argument, Proposition, tree_fault
from srlbook.errors import InputError, Skip, refuse
from srlbook.files import PathName, read_lines, source_name

COLUMNS: Sequence[str] = (
    *("ID", "FORM", "LEMMA", "UPOS", "XPOS"),
    *("FEATS", "HEAD", "DEPREL", "DEPS", "MISC"),
)
_NEEDED = ("ID", "FORM", "UPOS", "HEAD", "DEPREL")
#: UD's tags, with the CONJ of its first version and spaCy's SPACE.
TAGS = frozenset(
    {"ADJ", "ADP", "ADV", "AUX", "CCONJ", "CONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON"}
    | {"PROPN", "PUNCT", "SCONJ", "SPACE", "SYM", "VERB", "X"}
)
_ID = re.compile(r"([0-9]{1,6})(?:([-.])([0-9]{1,6}))?")
_ROLE = re.compile(r"([0-9]{1,6}):([\w-]+)")
_ESCAPES = {"%": "%25", "|": "%7C", " ": "%20"}
#: The entries that are written in MISC: a predicate's, and then an argument's.
_KEYS = ("Pred", "Sense", "Negated", "Status", "Source", "Roles", "Understood")


class Note(NamedTuple):
    """An entry in the MISC of one word. Its value is written after the ID of any ``other`` word."""

    token: int
    key: str
    value: str
    other: int | None = None


def read_conllu(path: PathName, *more: PathName, encoding: str | None = None) -> list[Proposition]:
    """The propositions of CoNLL-U files with roles, as ``srlbook label --to conllu`` writes."""
    return [
        proposition
        for each in (path, *more)
        for _, propositions in iter_conllu(each, encoding)
        for proposition in propositions
    ]


def iter_conllu(
    path: PathName, encoding: str | None = None
) -> Iterator[tuple[Parse, list[Proposition]]]:
    """Each sentence of a file, lazily, with the propositions marked in it, if any.

    Offsets count in the text that the sentences make when written one to a line.
    """
    return parse_conllu_sentences(read_lines(path, encoding), source_name(path))


def parse_conllu_sentences(
    lines: Iterable[str], name: str, skip: Skip = refuse
) -> Iterator[tuple[Parse, list[Proposition]]]:
    """What `iter_conllu` gives, from lines. ``name`` stands for them in messages."""
    return parse_blocks(sentence_lines(lines, name), name, skip)


def parse_blocks(
    blocks: Iterable[Lines], name: str, skip: Skip = refuse
) -> Iterator[tuple[Parse, list[Proposition]]]:
    """A malformed sentence goes to ``skip``. Of CoNLL-U Plus, only CoNLL-U's columns are kept."""
    start, columns = 0, COLUMNS
    for block in blocks:
        columns = declared_columns(block) or columns
        if lacking := [each for each in _NEEDED if each not in columns]:
            cause = f"this CoNLL-U Plus has no {', '.join(lacking)}; join it to its treebank"
            raise InputError(cause, name, block[0][0])
        try:
            parse, propositions = parse_block(block, start, name, columns)
        except InputError as error:
            skip(error)
        else:
            yield parse, propositions
            start = parse.end + 1


def declared_columns(block: Lines) -> list[str]:
    """The columns that CoNLL-U Plus names above a sentence, which are then taken off its lines."""
    declared = comment_value((line for _, line in block), "global.columns")
    if declared:
        block[:] = [each for each in block if not re.match(r"#\s*global\.columns", each[1])]
    return (declared or "").split()


def named_rows(block: Lines, columns: Sequence[str], name: str) -> dict[int, dict[str, str]]:
    """The cells of each line that is no comment, by the line's number and the column's name."""
    rows = (each for each in block if each[1][0] != "#")
    return {n: dict(zip(columns, _cells(line, columns, name, n), strict=True)) for n, line in rows}


def _cells(line: str, columns: Sequence[str], name: str, number: int) -> list[str]:
    row = [cell.strip() for cell in line.split("\t")] if "\t" in line else line.split()
    if len(row) != len(columns) or not all(row):
        cause = f"expected {len(columns)} CoNLL-U columns, found {sum(map(bool, row))}"
        raise InputError(cause, name, number)
    return row


def parse_block(
    block: Lines, start: int, name: str, columns: Sequence[str] = COLUMNS
) -> tuple[Parse, list[Proposition]]:
    """One sentence, whose text begins at the offset ``start``, and its propositions."""
    rows: list[list[str]] = []
    lines, numbers = [], []
    tokens: list[tuple[list[str], int]] = []  # A written token's row, and how many words it has.
    covered, joined = 0, set[int]()
    for number, line in block:
        if line.startswith("#"):
            lines.append(line)
            continue
        row = _cells(line, columns, name, number)
        if columns != COLUMNS:
            row = [row[columns.index(each)] if each in columns else "_" for each in COLUMNS]
        lines.append("\t".join(row))
        found = _ID.fullmatch(row[0])
        if found and found[2] == ".":  # An empty node, which only enhanced graphs use.
            continue
        if not found or int(found[1]) != len(rows) + 1:
            cause = f"expected word ID {len(rows) + 1}, found {row[0]!r}"
            raise InputError(cause + " (is a blank line missing?)" * (row[0] == "1"), name, number)
        if found[2]:
            if covered > len(rows) or int(found[3]) <= len(rows) + 1:
                raise InputError(f"the range {row[0]} is empty or overlaps another", name, number)
            covered = int(found[3])
            tokens.append((row, covered - len(rows)))
            joined.update(range(len(rows), min(covered, MAX_SENTENCE_LENGTH)))
            continue
        if not re.fullmatch("[0-9]{1,6}", row[6]):
            cause = f"expected a number in HEAD, found {row[6]!r}; the sentence must be parsed"
            raise InputError(cause, name, number)
        if blank := [COLUMNS[column] for column in (3, 7) if row[column] == "_"]:
            cause = f"{blank[0]} is empty; the sentence must be tagged and parsed, or given as text"
            raise InputError(cause, name, number)
        if row[3] not in TAGS:
            raise InputError(f"expected a universal tag in UPOS, found {row[3]!r}", name, number)
        rows.append(row)
        numbers.append(number)
        if len(rows) > covered:
            tokens.append((row, 1))
    if not rows or covered > len(rows):
        raise InputError("the sentence ends before its words do", name, block[-1][0])
    if len(rows) > MAX_SENTENCE_LENGTH:
        raise InputError(TOO_LONG, name, block[0][0])
    if fault := tree_fault([int(row[6]) - 1 for row in rows]):
        raise InputError(fault[1], name, numbers[fault[0]])
    text, spans = _locate(tokens, comment_value(lines, "text") or "", start)
    words = [
        Word(
            r[1],
            r[1] if r[2] == "_" else r[2],
            r[3],
            "-" if r[5] == "_" else r[5],
            int(r[6]) - 1,
            r[7],
            span,
        )
        for r, span in zip(rows, spans, strict=True)
    ]
    parse = replace(assemble(words, text, start, joined), lines=tuple(lines))
    return parse, _propositions(parse, rows, numbers, name)


def _locate(
    tokens: list[tuple[list[str], int]], stated: str, start: int
) -> tuple[str, list[Offsets]]:
    """The text, which is the stated one if the tokens spell it, and each word's span."""
    text = stated
    forms = [row[1] for row, _ in tokens]
    if "".join(stated.split()) != "".join(forms):
        text = "".join(row[1] + " " * ("SpaceAfter=No" not in row[9]) for row, _ in tokens).rstrip()
    spans: list[Offsets] = []
    position = 0
    for row, count in tokens:
        first = text.index(row[1], position)
        position = first + len(row[1])
        if count > 1 and "-" in row[1]:
            spans += clitic_spans(row[1], start + first, count)
        else:
            spans += [(start + first, start + position)] * count
    return text, spans


def _propositions(
    parse: Parse, rows: list[list[str]], numbers: list[int], name: str
) -> list[Proposition]:
    marked = [(index, _misc(row[9])) for index, row in enumerate(rows) if row[9] != "_"]
    lemmas = {index: misc["Pred"] for index, misc in marked if misc.get("Pred")}
    arguments: dict[int, list[Argument]] = {index: [] for index in lemmas}
    for index, misc in marked:
        for entry in misc["Roles"].split(",") if "Roles" in misc else []:
            found = _ROLE.fullmatch(entry)
            if not found or int(found[1]) - 1 not in lemmas:
                cause = (
                    f"expected the ID of a word with Pred= and a role, as in 2:A0; found {entry!r}"
                )
                raise InputError(cause, name, numbers[index])
            predicate = int(found[1]) - 1
            # A role that a token bears towards itself is that of the pronoun joined to it.
            words = _words_of(parse, index)
            token = words[-1] if index == predicate else _main_word(parse, words)
            if index == predicate and len(words) == 1:
                raise InputError("a predicate cannot be its own argument", name, numbers[index])
            arguments[predicate].append(Argument(found[2], token))
    senses = {index: _unescape(misc["Sense"]) for index, misc in marked if misc.get("Sense")}
    propositions: list[Proposition] = []
    for index, lemma in lemmas.items():
        given = (
            parse.sentence,
            parse.origins.index(index),
            _unescape(lemma),
            tuple(arguments[index]),
        )
        propositions.append(
            Annotated(*given, senses[index]) if index in senses else Proposition(*given)
        )
    return propositions


def _words_of(parse: Parse, origin: int) -> range:
    first = parse.origins.index(origin)
    return range(first, first + parse.origins.count(origin))


def _main_word(parse: Parse, words: range) -> int:
    """Of the words that one token was split into, the one that the others depend on."""
    return next(word for word in words if parse.sentence.heads[word] not in words)


def _misc(cell: str) -> dict[str, str]:
    return dict(item.partition("=")[::2] for item in cell.split("|"))


def escaped(value: str) -> str:
    """A value as MISC can hold it."""
    return value.translate(str.maketrans(_ESCAPES))


def _unescape(value: str) -> str:
    for plain, code in reversed(_ESCAPES.items()):
        value = value.replace(code, plain)
    return value


def format_conllu(
    parse: Parse, propositions: Iterable[Proposition] = (), notes: Iterable[Note] = ()
) -> str:
    """A sentence with its roles and any further ``notes`` in MISC, ending in a blank line.

    One that was read from CoNLL-U keeps its comments, tokens and numbering.
    """
    lines = parse.lines or _lines_of(parse)
    ids = [str(at + 1) for at in (parse.origins if parse.lines else range(len(parse.spans)))]
    own: list[Note] = []
    for each in propositions:
        own.append(Note(each.predicate, "Pred", escaped(each.lemma)))
        own += [Note(token, "Roles", role, each.predicate) for role, token, _ in each.arguments]
    added: dict[str, dict[str, list[str]]] = {}
    for token, key, value, other in sorted([*own, *notes], key=lambda note: _KEYS.index(note.key)):
        entry = value if other is None else f"{ids[other]}:{value}".removesuffix(":")
        added.setdefault(ids[token], {}).setdefault(key, []).append(entry)
    return "".join(annotate(line, added) + "\n" for line in lines) + "\n" * bool(lines)


def annotate(line: str, entries: dict[str, dict[str, list[str]]]) -> str:
    """A line with the entries for its ID in MISC, in place of ours. A predicate keeps its sense."""
    if line.startswith("#"):
        return line
    *row, cell = line.split("\t")
    own = entries.get(row[0], {})
    if "Pred" in own and "Sense" in (old := _misc(cell)):
        own = {"Pred": own["Pred"], "Sense": [old["Sense"]]} | own
    ours = _KEYS if "Pred=" in cell else _KEYS[-2:]
    misc = [item for item in cell.split("|") if item != "_" and item.partition("=")[0] not in ours]
    misc += [f"{key}={','.join(values)}" for key, values in own.items()]
    return "\t".join([*row, "|".join(misc) or "_"])


def written_tokens(parse: Parse) -> list[tuple[range, Offsets]]:
    """The tokens as they are written, each with its words: *do* and *disse-lhe* have two."""
    spans, firsts = parse.spans, []
    for word, span in enumerate(spans):
        if not word or (
            span != spans[word - 1]
            and not parse.between(spans[word - 1][1], span[0])
            .strip()
            .endswith(("-", "\u2010", "\u2011"))
        ):
            firsts.append(word)
    tokens = []
    for first, after in zip(firsts, [*firsts[1:], len(spans)], strict=False):
        start, limit = spans[first][0], spans[after][0] if after < len(spans) else parse.end
        tokens.append(
            (range(first, after), (start, start + len(parse.between(start, limit).rstrip())))
        )
    return tokens


def _lines_of(parse: Parse) -> Sequence[str]:
    sentence, lines, text = parse.sentence, [], ""
    for words, (start, end) in written_tokens(parse):
        space = end == parse.end or parse.between(end, end + 1).isspace()
        misc = "_" if space else "SpaceAfter=No"
        form = sentence.forms[words[0]]
        if len(words) > 1:
            form = normalize("NFC", "".join(parse.between(start, end).split()))
            lines.append("\t".join([f"{words[0] + 1}-{words[-1] + 1}", form, *"_______", misc]))
        text += form + " " * space
        for word in words:
            morph = "|".join(sorted(sentence.morphs[word].split("|"), key=str.lower))
            row = [
                str(word + 1),
                sentence.forms[word],
                sentence.lemmas[word],
                sentence.tags[word],
                "_",
            ]
            row += ["_" if morph == "-" else morph, str(sentence.heads[word] + 1)]
            lines.append(
                "\t".join([*row, sentence.functions[word], "_", "_" if len(words) > 1 else misc])
            )
    return [f"# text = {text.rstrip()}", *lines] if lines else []
