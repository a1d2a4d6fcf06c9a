"""A parsed sentence tied to the characters it came from, with joined words taken apart.

Some parsers keep *do* ("of the") and *disse-lhe* ("told him") as one token and others split them.
`assemble` splits whatever is still joined, so that features always meet the same words.
"""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple
from unicodedata import normalize

from srlbook.corpus.contractions import CONTRACTIONS
from srlbook.corpus.records import ROOT, Sentence

#: Where something starts and ends among the characters of the input.
Offsets = tuple[int, int]

#: The endings of the future and the conditional, which follow a pronoun set inside the verb.
ENDING = "-(?:ei|ás|á|emos|eis|ão|ias?|íamos|íeis|iam)"
PRONOUN = "-(?:[mts]e|lhes?|[nv]os?|(?:lh|[lnm])?[oa]s?)"
_CLITICS = re.compile(f"(.*?[^\\W\\d])((?:{PRONOUN}){{1,2}})({ENDING})?", re.IGNORECASE)
_ENDING = re.compile(ENDING + r"\b", re.IGNORECASE)
_INSIDE = re.compile(rf"(?:{PRONOUN}\b){{1,2}}", re.IGNORECASE)
#: Word processors and PDFs have two more hyphens than a keyboard.
HYPHENS = str.maketrans("\u2010\u2011", "--")
_PLAIN_VOWELS = str.maketrans("áêíô", "aeio")
_PERSONS = {"me": "eu", "te": "tu", "se": "se", "nos": "nós", "vos": "vós"}
_NOT_CONTRACTIONS = {"NOUN", "PROPN", "VERB", "AUX", "ADJ", "NUM"}


class Word(NamedTuple):
    """A token, as the tokeniser cuts it and then a parser or a CoNLL-U file fills it in.

    ``head`` is an index into the same sentence, or `ROOT`. ``shown`` is what a parser reads in
    place of ``form``: a joined pronoun has its hyphen, and an emoji is empty.
    """

    form: str
    lemma: str = ""
    tag: str = "X"
    morph: str = "-"
    head: int = ROOT
    function: str = "dep"
    span: Offsets = (0, 0)
    shown: str = ""


@dataclass(frozen=True)
class Parse:
    """A sentence, its text, and where the text and each word lie in the input.

    The two words of a contraction share one span. ``origins`` gives, for each word, the index of
    the parser's token that it came from. ``lines`` holds any CoNLL-U it was read from.
    """

    sentence: Sentence
    text: str
    start: int
    spans: tuple[Offsets, ...]
    origins: tuple[int, ...]
    lines: tuple[str, ...] = ()

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def between(self, start: int, end: int) -> str:
        """The text between two offsets of the input."""
        return self.text[start - self.start : end - self.start]

    def extent(self, words: Sequence[int]) -> Offsets:
        """Where a run of words lies. A run that ends in *dar-lhe-ei* takes in the ending."""
        start, end = self.spans[words[0]][0], self.spans[words[-1]][1]
        return start, end + (len(words) > 1 and ending_length(self.text, end - self.start))

    def as_written(self, words: Sequence[int]) -> str:
        """The text of a run of words. A verb that has a pronoun inside it comes whole."""
        start, end = self.extent(words)
        if found := _INSIDE.match(self.text, end - self.start):
            ending = ending_length(self.text, found.end())
            end += ending and len(found[0]) + ending
        return self.between(start, end)


def spaced(sentence: Sentence, start: int = 0) -> Parse:
    """A sentence that has no text of its own, written with a space between its tokens."""
    starts = accumulate((len(form) + 1 for form in sentence.forms), initial=start)
    spans = tuple((at, at + len(form)) for at, form in zip(starts, sentence.forms, strict=False))
    return Parse(sentence, " ".join(sentence.forms), start, spans, tuple(range(len(spans))))


def ending_length(text: str, position: int) -> int:
    """The length of the verb's ending that follows a pronoun here: 3 in *dar-lhe-ei*, or else 0."""
    if text[position : position + 1] not in "-\u2010\u2011":
        return 0
    rest = text[position : position + 8].translate(HYPHENS)
    found = _ENDING.match(normalize("NFC", rest))
    if not found:
        return 0
    return len(found[0] if rest.startswith(found[0]) else normalize("NFD", found[0]))


def split_clitics(form: str) -> list[str]:
    """A verb and its pronouns: *dar-lhe-ei* gives *darei* and *lhe*. Other words stay whole."""
    found = _CLITICS.fullmatch(form) if len(form) < 60 else None
    if not found or not (found[2].islower() or form.isupper()):
        return [form]
    verb, pronouns = found[1], found[2].split("-")[1:]
    if found[3]:
        verb = infinitive(verb) + found[3][1:]
    return [verb, *pronouns]


def infinitive(stem: str) -> str:
    """The infinitive whose *r* was lost before *-lo*: *vendê* gives *vender*."""
    return stem if stem[-1] in "rR" else stem[:-1] + stem[-1].translate(_PLAIN_VOWELS) + "r"


def clitic_spans(text: str, start: int, count: int) -> list[Offsets]:
    """The spans of the ``count`` words in a verb written with its pronouns, without the hyphens.

    The ending of *dar-lhe-ei* is in none of them. Text of another shape is one span for all.
    """
    parts = [found.span() for found in re.finditer(r"[^-\s]+", text.translate(HYPHENS))]
    if parts and ending_length("-" + text[parts[-1][0] :], 0):
        parts.pop()
    if len(parts) < count:
        return [(start, start + len(text))] * count
    parts[: len(parts) - count + 1] = [(0, parts[-count][1])]
    return [(start + first, start + last) for first, last in parts]


def assemble(words: Sequence[Word], text: str, start: int, whole: Container[int] = ()) -> Parse:
    """The parse that the words make. Those whose index is in ``whole`` are never split."""
    split: list[Word] = []
    origins, moved = [], {ROOT: ROOT}
    for index, word in enumerate(words):
        parts, main = None, 0
        if index in whole:
            pass
        elif word.form.lower() in CONTRACTIONS:
            parts, main = _contraction(index, words)
        elif "-" in word.form and word.tag in ("VERB", "AUX"):
            parts = _verb_and_pronouns(index, word, text, start)
        moved[index] = len(split) + main
        if parts:
            split += parts
            origins += [index] * len(parts)
        else:
            split.append(word)
            origins.append(index)
    columns = list(zip(*split, strict=True)) or [()] * len(Word._fields)
    forms, lemmas, tags, morphs, heads, functions, spans, _ = columns
    heads = tuple([moved[head] for head in heads])
    sentence = Sentence(forms, lemmas, tags, morphs, heads, functions, scheme="ud")
    return Parse(sentence, text, start, spans, tuple(origins))


def _contraction(index: int, words: Sequence[Word]) -> tuple[list[Word] | None, int]:
    """The two words of a contraction, and which of them takes over its place in the tree."""
    form, _, tag, morph, head, function, span, _ = words[index]
    first, second = CONTRACTIONS[form.lower()]
    pronoun = tag == "PRON" and first == "em" and second in ("o", "a", "os", "as")
    if tag in _NOT_CONTRACTIONS or (pronoun and "PronType=Dem" not in morph):
        return None, 0
    written = first.capitalize() if form[0].isupper() else first
    lemma = _LEMMAS[second]
    if tag in ("ADP", "SCONJ") or function in ("case", "mark", "fixed"):
        noun = index if head == ROOT else head
        if function == "fixed" and words[noun].head > index:
            noun = words[noun].head  # In "apesar do frio" the article belongs to "frio".
        marker = "SCONJ" if tag == "SCONJ" else "ADP"
        return [
            Word(written, first, marker, "-", head, function, span),
            Word(second, lemma, "DET", morph, noun, "det", span),
        ], 0
    owner = head if function == "det" and head != ROOT else index
    return [
        Word(written, first, "ADP", "-", owner, "case", span),
        Word(second, lemma, tag, morph, head, function, span),
    ], 1


def _lemma(word: str) -> str:
    """The lemma of a contraction's second word: the masculine singular, if it is no *ele*."""
    if word in ("aqui", "aí", "ali", "isto", "isso", "aquilo") or word.startswith("el"):
        return word
    stem = word.removesuffix("s")
    if stem in ("um", "un", "uma"):
        return "um"
    return stem[:-1] + ("o" if stem[:-1] in ("", "outr") else "e")


_LEMMAS = {second: _lemma(second) for _, second in CONTRACTIONS.values()}


def _verb_and_pronouns(index: int, word: Word, text: str, start: int) -> list[Word] | None:
    verb, *pronouns = split_clitics(word.form)
    if not pronouns:
        return None
    written = text[word.span[0] - start : word.span[1] - start]
    spans = clitic_spans(written, word.span[0], 1 + len(pronouns))
    lemma = split_clitics(word.lemma.partition(" ")[0])[0]
    parts = [word._replace(form=verb, lemma=lemma, span=spans[0])]
    head = word.head if word.tag == "AUX" and word.head != ROOT else index
    for pronoun, span in zip(pronouns, spans[1:], strict=True):
        dative = pronoun.lower().startswith("lhe")
        function = "iobj" if dative else "expl" if pronoun.lower() == "se" else "obj"
        morph = f"Case={'Dat' if dative else 'Acc'}|PronType=Prs"
        lemma = _PERSONS.get(pronoun.lower(), "ele")
        parts.append(Word(pronoun, lemma, "PRON", morph, head, function, span))
    return parts
