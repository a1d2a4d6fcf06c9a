"""Trees from a spaCy pipeline, in place of the network's. This needs the extra ``spacy``."""

import re
import threading
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING
from unicodedata import normalize

from srlbook.corpus.parses import PRONOUN, Parse, Word
from srlbook.corpus.records import ROOT
from srlbook.errors import InputError
from srlbook.text.parser import Unparsed
from srlbook.text.passages import Passage

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

_BUSY = threading.Lock()


@cache
def _load(name: str) -> "Language":
    try:
        import spacy

        nlp = spacy.load(name, exclude=["ner"])
    except (OSError, ValueError, ImportError) as error:
        cause = str(error).strip().splitlines()[0]
        if getattr(error, "name", None) == "spacy":
            cause = 'it needs the extra of that name (pip install ".[spacy]")'
        raise InputError(f"cannot be loaded as a spaCy pipeline: {cause}", name) from error
    if not any("token.dep" in nlp.get_pipe_meta(pipe).assigns for pipe in nlp.pipe_names):
        raise InputError("this spaCy pipeline has no dependency parser", name)
    return nlp


def parse_with(name: str, sentences: Sequence[Unparsed]) -> list[Parse]:
    """The sentences as the pipeline with this package name, or in this folder, parses them."""
    nlp = _load(name)
    from spacy.tokens import Doc

    # Without the zone, spaCy would keep every word that it has ever seen. Leaving a zone frees the
    # words in it, so threads must take turns.
    with _BUSY, nlp.memory_zone():
        shown = ([token.shown or token.form for token in each.tokens] for each in sentences)
        docs = (
            Doc(nlp.vocab, words, sent_starts=[not at for at in range(len(words))])
            for words in shown
        )
        parsed = nlp.pipe(docs, batch_size=64)
        return [_parse(each, [*doc]) for each, doc in zip(sentences, parsed, strict=True)]


def parses_of(doc: "Doc") -> list[Parse]:
    """The sentences of a document that its pipeline has parsed already."""
    passage, parses = Passage(doc.text, 0, 1), []
    for sentence in doc.sents:
        if kept := [token for token in sentence if not token.is_space]:
            parses.append(_parse(Unparsed(0, passage, [*map(_word, kept)]), kept))
    return parses


def _word(token: "Token") -> Word:
    hyphen = bool(re.fullmatch(PRONOUN, token.lower_))
    form = normalize("NFC", token.text)
    return Word(form[hyphen:], span=(token.idx + hyphen, token.idx + len(token)), shown=form)


def _parse(sentence: Unparsed, tokens: Sequence["Token"]) -> Parse:
    """One tree, even where spaCy gives several roots or hangs a word on white space."""
    places = {token.i: place for place, token in enumerate(tokens)}
    heads = [next((places[a.i] for a in each.ancestors if a.i in places), ROOT) for each in tokens]
    roots = [place for place, head in enumerate(heads) if head == ROOT]
    root = min(roots, key=lambda place: tokens[place].pos_ in ("PUNCT", "SYM"), default=ROOT)
    words = []
    for place, (word, token, head) in enumerate(zip(sentence.tokens, tokens, heads, strict=True)):
        function = "root" if place == root else token.dep_
        if head == ROOT and place != root:
            head, function = root, "punct" if token.pos_ == "PUNCT" else "parataxis"
        lemma = token.lemma_ if token.lemma_ and word.form in token.text else word.form
        morph = str(token.morph) or "-"
        words.append(Word(word.form, lemma, token.pos_ or "X", morph, head, function, word.span))
    return sentence.parse(words)
