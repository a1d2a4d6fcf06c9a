"""The paper's extractor: ReVerb's pattern of word classes, adapted to Portuguese."""

import re
from bisect import bisect_left, bisect_right

from srlbook.corpus.records import Sentence
from srlbook.openie.candidates import PREPOSITIONS, Candidate, Proposal
from srlbook.syntax.commitment import commitment

#: One letter for each word class, so that patterns over words are regular expressions.
_LETTERS = {
    **{"VERB": "V", "AUX": "V", "ADV": "R", "ADP": "P", "DET": "D", "ADJ": "J"},
    **{"NOUN": "N", "NUM": "N", "SYM": "N", "PROPN": "E", "PRON": "O"},
}
_CLITICS = {"se", "me", "te", "lhe", "lhes", "nos", "vos", "lo", "la", "los", "las"}
#: A verb with its adverbs and clitics (c), and maybe words up to a preposition (P, or d for *de*).
#: The outer repetition merges adjacent matches.
_RELATION = re.compile(r"(?:R?c{0,2}Vc*R?(?:[NEJRDO]*[Pd])?)+")
#: Portuguese says with *de* what English says by compounding, so those phrases belong to the noun.
_NOUN_PHRASE = re.compile(r"D*J*[NE][NEJ]*(?:dD*J*[NE][NEJ]*)*|D*O")


def _letter(form: str, tag: str, morph: str) -> str:
    if tag == "PRON" and (form in _CLITICS or "Case=Acc" in morph):
        return "c"
    if "PronType=Rel" in morph:
        return "-"
    if tag in ("ADP", "SCONJ") and form == "de":
        return "d"
    # Before an infinitive, UD tags a preposition as a conjunction.
    return "P" if tag == "SCONJ" and form in PREPOSITIONS else _LETTERS.get(tag, "-")


def pattern_triples(sentence: Sentence, names_only: bool = False) -> list[Proposal]:
    """Each longest match of the pattern, between the nearest noun phrase on either side.

    With ``names_only``, as in the paper, only phrases that hold a proper name count.
    """
    letters = "".join(map(_letter, map(str.lower, sentence.forms), sentence.tags, sentence.morphs))
    relations = [range(*found.span()) for found in _RELATION.finditer(letters)]
    phrases = [
        found for found in _NOUN_PHRASE.finditer(letters) if "E" in found[0] or not names_only
    ]
    ends = [found.end() for found in phrases]
    triples = []
    for relation in relations:
        before, after = bisect_right(ends, relation.start), bisect_left(ends, relation.stop + 1)
        if before and after < len(phrases):
            # In "é a capital de Angola" the phrase begins inside the relation.
            second = range(max(relation.stop, phrases[after].start()), ends[after])
            if "E" in letters[second.start : second.stop] or not names_only:
                triple = Candidate(range(*phrases[before - 1].span()), relation, second)
                verb = letters.rindex("V", relation.start, relation.stop)
                triples.append(Proposal(triple, commitment(sentence, verb), triple))
    return triples
