"""Universal Propositions, and other roles on UD's trees, rewritten as CoNLL-U with roles."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from srlbook.corpus.columns import Columns, Lines, comment_value, sentence_lines
from srlbook.corpus.conllu import COLUMNS, annotate, declared_columns, escaped, named_rows
from srlbook.errors import InputError, Skip
from srlbook.files import read_lines

Row = dict[str, str]

#: What version 2 of UD renamed.
_RENAMED = {"dobj": "obj", "name": "flat:name", "mwe": "fixed", "neg": "advmod"} | {
    f"{function}pass": f"{function}:pass" for function in ("nsubj", "csubj", "aux")
}


def from_columns(block: Lines, table: Columns, first_version: bool = False) -> Lines:
    """A sentence with a column for each predicate. UD 1's relations are brought up to date."""
    tags = dict(zip(table["ID"], table["POS"], strict=True))
    rows = {}
    for number, *cells in zip(table.lines, *table.values(), strict=True):
        row = rows[number] = dict(zip(table, cells, strict=True))
        row |= {"UPOS": row["POS"], "FEATS": row["FEAT"]}
        if first_version:
            row["UPOS"] = "CCONJ" if row["POS"] == "CONJ" else row["POS"]
            row["DEPREL"] = _RENAMED.get(row["DEPREL"], row["DEPREL"])
            if tags.get(row["HEAD"]) in ("VERB", "ADJ", "ADV") and row["DEPREL"].startswith("nmod"):
                row["DEPREL"] = "obl"
    marked = []
    for token, name, spans in table.predicates():
        if wide := [start for role, start, end in spans if end > start + 1]:
            raise table.error(wide[0], "this layout has roles on heads, not on spans")
        marked.append((str(token + 1), name, [(role, str(at + 1)) for role, at, _ in spans]))
    return _with_roles(block, rows, marked)


def from_stand_off(blocks: Iterable[Lines], source: str, skip: Skip) -> Iterator[Lines]:
    """The sentences of Universal Propositions 2.0, joined to their treebank's unless they are."""
    names: list[str] = []
    treebanks: dict[str, dict[str | None, Lines]] = {}
    for block in blocks:
        names = declared_columns(block) or names
        own = rows = named_rows(block, names, source)
        if "FORM" not in names:
            origin = (comment_value((line for _, line in block), "source_sent_id") or "").split()
            if len(origin) != 4:
                cause = "has no FORM, UPOS, HEAD, DEPREL, and no source_sent_id to name its tree"
                raise InputError(cause, source, block[0][0])
            file, key = Path(origin[2]).name, origin[3]
            if file not in treebanks:
                treebanks[file] = _treebank(file, source)
            first, block = block[0][0], treebanks[file].get(key, [])
            rows = named_rows(block, COLUMNS, file)
            if _word_ids(rows) != _word_ids(own):
                cause = f"skipped {key}, which is missing or has other words in {file}"
                skip(InputError(f"{cause}; the roles are for UD's release 2.9", source, first))
                continue
        marked = []
        for number, row in own.items():
            if (sense := row.get("UP:PRED", row.get("UP:PREDS", "_"))) != "_":
                cell = row.get("UP:ARGHEADS", "_")
                roles = re.findall(r"([\w-]+):(\d+)", cell)
                written = "|".join(f"{role}:{at}" for role, at in roles if at in _word_ids(own))
                if cell != (written or "_") or row["ID"] not in _word_ids(own):
                    cause = f"expected roles and words' IDs, as in A0:1|A1:4; found {cell!r}"
                    raise InputError(cause, source, number)
                marked.append((row["ID"], sense, roles))
        joined = _with_roles(block, rows, marked)
        yield joined if rows is own else [(min(own), line) for _, line in joined]


def _word_ids(rows: dict[int, Row]) -> list[str]:
    return [row["ID"] for row in rows.values() if row["ID"].isdecimal()]


def _treebank(file: str, source: str) -> dict[str | None, Lines]:
    """The sentences of a file that is in the source's folder, or in a folder next to that."""
    folder = Path(source).absolute().parent
    nearby = (folder / file, *(each / file for each in sorted(folder.parent.glob("*/"))))
    path = next(filter(os.path.isfile, nearby), None)
    if path is None:
        cause = f"Universal Propositions 2.0 has no words; put its treebank, {file}, beside it"
        raise InputError(cause, source)
    blocks = sentence_lines(read_lines(path), str(path))
    return {comment_value((line for _, line in each), "sent_id"): each for each in blocks}


def _with_roles(
    block: Lines, rows: dict[int, Row], marked: list[tuple[str, str, list[tuple[str, str]]]]
) -> Lines:
    """The block's comments, and its rows with each predicate's ID, sense and roles in MISC."""
    by_id = {row["ID"]: row for row in rows.values()}

    def add(word: str, key: str, value: str) -> None:
        entries.setdefault(word, {}).setdefault(key, []).append(value)

    entries: dict[str, dict[str, list[str]]] = {}
    for verb, name, _ in marked:
        lemma = by_id[verb].get("LEMMA", "_")
        add(verb, "Pred", escaped(by_id[verb]["FORM"] if lemma == "_" else lemma))
        if "." in name:
            add(verb, "Sense", escaped(name))
    for verb, _, roles in marked:
        for role, word in roles:
            if word != verb:  # Here a predicate is never its own argument.
                add(word, "Roles", f"{verb}:{role}")
    cells = {n: "\t".join(row.get(each, "_") for each in COLUMNS) for n, row in rows.items()}
    return [(n, annotate(cells.get(n, line), entries)) for n, line in block]
