"""Which words of a Universal Dependencies tree are predicates."""

from srlbook.corpus.records import ROOT, Proposition, Sentence
from srlbook.syntax.auxiliaries import is_auxiliary
from srlbook.text.network import load_network

_NO_CLAUSE = {"fixed", "flat", "flat:name", "flat:foreign", "compound", "discourse", "case", "mark"}
_VERBS = ("VERB", "AUX")


def predicate_words(sentence: Sentence) -> list[int]:
    """The predicates from left to right.

    A chain of verbs such as *pode ter sido vendido* ("may have been sold") has one, its last verb.
    A copula is a predicate, and so is a participle that heads a clause.
    """
    verbs = (token for token, tag in enumerate(sentence.tags) if tag in _VERBS)
    return [token for token in verbs if _is_predicate(sentence, token)]


def find_predicates(sentence: Sentence) -> list[Proposition]:
    """A proposition without arguments for each of the `predicate_words`."""
    return [Proposition(sentence, at, _lemma(sentence, at)) for at in predicate_words(sentence)]


def _lemma(sentence: Sentence, token: int) -> str:
    """The parser's lemma, unless it is no infinitive, as with *disse-lhar* for *disse-lhe*."""
    form, lemma = sentence.forms[token], sentence.lemmas[token].lower()
    if lemma.endswith("r") and lemma.count("-") <= form.count("-"):
        return lemma
    return load_network().lemmatiser.lemma(form, "VERB")


def _is_predicate(sentence: Sentence, token: int) -> bool:
    function, head = sentence.functions[token], sentence.heads[token]
    if function in ("cop", "aux", "aux:pass") and head != ROOT:
        if sentence.tags[head] == "VERB":  # Only "o plano é vender" has a copula before a verb.
            participle = "=Part" in sentence.morphs[head] or "=Ger" in sentence.morphs[head]
            return function == "cop" and not participle
        chain = [
            c
            for c in sentence.children[head]
            if sentence.functions[c] in ("cop", "aux", "aux:pass")
        ]
        return function == "cop" or (
            token == chain[-1] and "cop" not in [sentence.functions[c] for c in chain]
        )
    if function in _NO_CLAUSE or (function == "amod" and not sentence.children[token]):
        return False
    return not is_auxiliary(sentence, token)
