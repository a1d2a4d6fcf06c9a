"""From text to Universal Dependencies trees, with the shipped spaCy pipeline or another."""

import re
import threading
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any
from unicodedata import normalize

import numpy as np
import spacy
from spacy.attrs import DEP, HEAD, LEMMA, MORPH, POS, SENT_START
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model, NumpyOps

from srlbook.corpus.parses import PRONOUN, Parse, Word, assemble, ending_length
from srlbook.corpus.records import ROOT
from srlbook.errors import InputError, Skip, warn
from srlbook.text.passages import Passage, Stretch, passages, readable_stretches
from srlbook.text.tokens import without_capitals
from srlbook.text.verbs import SHIPPED_PARSER, Lexicon

#: Sentences that go through the network together. More are no faster and take more memory.
_BATCH = 64


class Parser:
    """A spaCy pipeline behind this package's tokeniser and sentence rules."""

    def __init__(self, nlp: Language) -> None:
        self.nlp = nlp
        self._busy = threading.Lock()
        # spaCy's own Portuguese pipelines were trained with pronouns left on their verbs.
        self.splits_clitics = bool(nlp.meta.get("splits_clitics"))
        self.lexicon = Lexicon.from_meta(nlp.meta)
        # NumPy's matrix product is up to three times as fast as the one that spaCy brings.
        ops = NumpyOps(use_blis=False)
        for _, component in nlp.pipeline:
            model = getattr(component, "model", None)
            for layer in model.walk() if isinstance(model, Model) else ():
                if type(layer.ops) is NumpyOps:
                    layer.ops = ops

    def parse(self, text: str, lines: bool = False) -> list[Parse]:
        """The sentences of a text. With ``lines`` each line is one, even a blank line."""
        parsed = self.parse_passages(list(passages([text], lines)), lines)
        return [parse for each in parsed for parse in each]

    def parse_sentences(self, texts: Sequence[str]) -> list[Parse]:
        """One parse for each text, with offsets that count from its own start."""
        parsed = self.parse_passages([Passage(text, 0, 1) for text in texts], lines=True)
        return [parse for (parse,) in parsed]

    def parse_passages(
        self, batch: Sequence[Passage], lines: bool = False, skip: Skip = warn
    ) -> list[list[Parse]]:
        """The sentences of each passage, but for those that are too long and go to ``skip``."""
        pending = [
            (number, self._as_shown(stretch))
            for number, passage in enumerate(batch)
            for stretch in readable_stretches(passage, lines, skip, self.splits_clitics)
        ]
        parsed: list[list[Parse]] = [[] for _ in batch]
        # Without the zone, spaCy would keep every word that it has ever seen. Leaving a zone
        # frees the words in it, so threads must take turns.
        with self._busy, self.nlp.memory_zone():
            docs = self.nlp.pipe((self._doc(stretch) for _, stretch in pending), batch_size=_BATCH)
            for (number, stretch), doc in zip(pending, docs, strict=True):
                parsed[number] += _sentences(batch[number], stretch, doc, self.lexicon)
        return parsed

    def _as_shown(self, stretch: Stretch) -> Stretch:
        """The stretch with the stand-ins for rare verb forms."""
        words = self.lexicon.with_stand_ins(
            without_capitals([token.shown for token in stretch.tokens])
        )
        tokens = [
            token if token.shown == word else token._replace(shown=word)
            for token, word in zip(stretch.tokens, words, strict=True)
        ]
        return Stretch(tokens, stretch.openings)

    def _doc(self, stretch: Stretch) -> Doc:
        shown = [index for index, token in enumerate(stretch.tokens) if token.shown]
        doc = Doc(self.nlp.vocab, words=[stretch.tokens[index].shown for index in shown])
        starts = [0 if index in stretch.openings else -1 for index in shown]
        starts[:1] = [1] * bool(starts)
        column: Any = np.array(starts, dtype=np.int64).view(np.uint64)
        return doc.from_array([SENT_START], column)


@cache
def load_parser(name: str | Path | None = None) -> Parser:
    """The shipped parser, or the spaCy pipeline with this package name or in this folder."""
    try:
        nlp = spacy.load(name or SHIPPED_PARSER, exclude=["ner"])
    except (OSError, ValueError, ImportError) as error:
        cause = f"cannot be loaded as a spaCy pipeline: {str(error).strip().splitlines()[0]}"
        raise InputError(cause, name or SHIPPED_PARSER) from error
    if not any("token.dep" in nlp.get_pipe_meta(pipe).assigns for pipe in nlp.pipe_names):
        raise InputError("this spaCy pipeline has no dependency parser", name)
    return Parser(nlp)


def analyses(doc: Doc) -> list[tuple[str, str, str, int, str]]:
    """For each token its lemma, tag, morphology, head (itself, for a root) and function."""
    strings = doc.vocab.strings
    table = doc.to_array([LEMMA, POS, MORPH, DEP, HEAD])
    heads = (table[:, 4].view(np.int64) + np.arange(len(doc))).tolist()
    return [
        (
            strings[lemma],
            strings[tag] or "X",
            strings[morph].strip("_") or "-",
            head,
            strings[function],
        )
        for (lemma, tag, morph, function), head in zip(table[:, :4].tolist(), heads, strict=True)
    ]


def _sentences(passage: Passage, stretch: Stretch, doc: Doc, lexicon: Lexicon) -> Iterator[Parse]:
    tokens = stretch.tokens
    shown = [index for index, token in enumerate(tokens) if token.shown]
    found = dict(zip(shown, analyses(doc), strict=True))
    starts = [shown[each.start] for each in doc.sents] if stretch.openings else []
    edges = [0, *(start for start in starts if start in stretch.openings), len(tokens)]
    for first, last in pairwise(edges):
        # An emoji, which the parser never saw, hangs on the word before it.
        rows = [
            (*found[index][:3], shown[found[index][3]] - first, found[index][4])
            if index in found
            else (tokens[index].form, "SYM", "-", max(index - first - 1, 0), "discourse")
            for index in range(first, last)
        ]
        yield to_parse(tokens[first:last], rows, passage, lexicon)


def to_parse(
    tokens: Sequence[Word],
    rows: Sequence[tuple[str, str, str, int, str]],
    passage: Passage,
    lexicon: Lexicon,
) -> Parse:
    """One tree over the tokens, from their `analyses` with heads counted from the first of them."""
    if not tokens:
        return assemble([], "", passage.start)
    roots = [
        index for index, row in enumerate(rows) if row[3] == index or not 0 <= row[3] < len(rows)
    ]
    root = next((index for index in roots if rows[index][1] not in ("PUNCT", "SYM")), roots[0])
    words, clauses = [], _clause_heads(rows)
    for index, (token, (lemma, tag, morph, head, function)) in enumerate(
        zip(tokens, rows, strict=True)
    ):
        if index == root:
            head, function = ROOT, "root"
        elif function == "ROOT" or index in roots:
            head, function = root, {"PUNCT": "punct", "SYM": "discourse"}.get(tag, "parataxis")
        if token.form.lower() not in token.shown.lower():  # The lemma is that of a stand-in.
            lemma = ""
        if index in clauses and token.form.islower() and lexicon.is_new(token.form):
            tag = "VERB"  # Of a word that is new to both, the tree is a better judge than the tag.
        if tag in ("VERB", "AUX") and lexicon.verbs:
            lemma = lexicon.lemma(token.form, lemma)
        if not lemma:
            lemma = token.form
        words.append(Word(token.form, lemma, tag, morph, head, function, token.span))
    start, end = tokens[0].span[0], tokens[-1].span[1]
    end += ending_length(passage.text, end - passage.start)
    return assemble(words, passage.text[start - passage.start : end - passage.start], start)


def _clause_heads(rows: Sequence[tuple[str, str, str, int, str]]) -> set[int]:
    """The words that are not tagged as verbs, but have an object or an auxiliary and no copula."""
    heads = {row[3] for row in rows if row[4] in ("obj", "aux", "aux:pass")}
    heads -= {row[3] for row in rows if row[4] == "cop"}
    return {head for head in heads if 0 <= head < len(rows) and rows[head][1] != "AUX"}


def parses_of(doc: Doc, lexicon: Lexicon) -> list[Parse]:
    """The sentences of a document that some spaCy pipeline has parsed already."""
    found, passage, parses = analyses(doc), Passage(doc.text, 0, 1), []
    for sentence in doc.sents:
        kept = {token.i: n for n, token in enumerate(t for t in sentence if not t.is_space)}
        tokens, rows = [], []
        for index in kept:
            token, (lemma, tag, morph, head, function) = doc[index], found[index]
            hyphen = bool(re.fullmatch(PRONOUN, token.lower_))
            form = normalize("NFC", token.text)
            span = (token.idx + hyphen, token.idx + len(token))
            tokens.append(Word(form[hyphen:], span=span, shown=form))
            while head not in kept and head != found[head][3]:  # It hangs on white space.
                head = found[head][3]
            rows.append((lemma, tag, morph, kept.get(head, ROOT), function))
        if tokens:
            parses.append(to_parse(tokens, rows, passage, lexicon))
    return parses
