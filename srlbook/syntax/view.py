"""One view of a parsed sentence, whichever scheme its tree follows.

In PropBank.Br's trees prepositions and auxiliaries are heads. In Universal Dependencies content
words are, and a copula hangs on its complement. This module is the only place where features
meet that difference: they ask for a phrase's content word and marker, and for a verb's clause.
"""

from typing import NamedTuple

from srlbook.corpus.records import ROOT, Sentence
from srlbook.syntax.clauses import feature, helped_chain

#: How many heads above its clause a predicate's arguments are looked for.
MAX_CLIMB = 5

#: The functions that mean the same in both schemes. Features see the others under their own names.
KINDS = {
    **dict.fromkeys(["SUBJ", "nsubj", "nsubj:pass", "csubj", "csubj:pass"], "subject"),
    **dict.fromkeys(["ACC", "obj", "ccomp", "ccomp:speech", "xcomp"], "object"),
    **dict.fromkeys(["PIV", "DAT", "SA", "OA", "SC", "OC", "iobj", "obl:arg"], "complement"),
    **dict.fromkeys(["PASS", "obl:agent"], "agent"),
    **dict.fromkeys(["ADVL", "PRED", "obl", "advmod", "advcl"], "adjunct"),
    **dict.fromkeys(["CJT", "conj"], "conjunct"),
    **dict.fromkeys(["SUB", "COM", "PRT-AUX", "case", "mark"], "marker"),
    **dict.fromkeys(["aux", "aux:pass", "cop"], "auxiliary"),
    **dict.fromkeys([">N", "det", "nummod"], "determiner"),
    **dict.fromkeys(["N<", "N<PRED", "acl", "acl:relcl", "amod", "nmod"], "modifier"),
    **dict.fromkeys(["PU", "punct"], "punctuation"),
    **dict.fromkeys(["CO", "cc"], "coordinator"),
}
_VERB_FORMS = {"v-fin": "Fin", "v-inf": "Inf", "v-pcp": "Part", "v-ger": "Ger"}
_RELATIVES = {"que", "qual", "o_qual", "quem", "onde"}
_NEVER_ARGUMENTS = {"punctuation", "auxiliary", "marker"}


class Clause(NamedTuple):
    """A predicate with its auxiliaries and all that depends on any of them."""

    predicate: int
    #: The token through which the clause hangs in the tree.
    top: int
    auxiliaries: list[int]
    dependents: list[int]
    #: What a copula links its subject to, in a scheme that makes it the copula's head.
    complement: int | None


class Reach(NamedTuple):
    """A token that may head an argument, and the functions that lead up to it from the clause."""

    token: int
    route: tuple[str, ...] = ()
    #: Whether the clause depends on the token, as a participle does on its noun.
    governs: bool = False


class View:
    """A sentence's words and tree, and answers about them that do not depend on the scheme."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.heads, self.functions = sentence.heads, sentence.functions
        self.children = sentence.children
        self.kinds = [KINDS.get(function, "other") for function in sentence.functions]
        self._content_heads = sentence.scheme == "ud"

    def word(self, token: int) -> str:
        """The form in lower case, without the hyphen that joins a clitic."""
        return self.sentence.forms[token].lower().strip("-")

    def lemma(self, token: int) -> str:
        return self.sentence.lemmas[token].lower()

    def verb_form(self, token: int) -> str:
        """``Fin``, ``Inf``, ``Part`` or ``Ger``; empty for a word that is no verb."""
        if self._content_heads:
            return feature(self.sentence, token, "VerbForm")
        return _VERB_FORMS.get(self.sentence.tags[token], "")

    def number(self, token: int) -> str:
        """``S`` for singular, ``P`` for plural, or empty."""
        morph = self.sentence.morphs[token]
        if self._content_heads:
            return feature(self.sentence, token, "Number")[:1]
        return morph.partition("|")[2].partition("|")[0][-1:]

    def content(self, token: int) -> int:
        """The phrase's content word: the noun under a preposition, the verb under an auxiliary."""
        while not self._content_heads:
            for child in self.children[token]:
                if self.functions[child] in ("P<", "MV", "AUX", "A<ARG"):
                    token = child
                    break
            else:
                break
        return token

    def marker(self, token: int) -> str:
        """The prepositions and conjunctions that introduce the phrase, such as ``para que``."""
        words = []
        if self.sentence.tags[token] == "prp":
            words.append(self.word(token))
            token = next((c for c in self.children[token] if self.functions[c] == "P<"), token)
        for child in self.children[token]:
            if self.kinds[child] == "marker" and child < token:
                words.append(self.word(child))
                words += [
                    self.word(c) for c in self.children[child] if self.functions[c] == "fixed"
                ]
        return " ".join(words)

    def edges(self, token: int) -> tuple[int, int]:
        """The first and last token of the phrase."""
        first = last = token
        while (below := self.children[first]) and below[0] < first:
            first = below[0]
        while (below := self.children[last]) and below[-1] > last:
            last = below[-1]
        return first, last

    def clause(self, predicate: int) -> Clause:
        """The clause of a verb."""
        top, complement = predicate, None
        if self._content_heads:
            top, *modals = helped_chain(self.sentence, predicate)
            complement = None if top == predicate else top
            below = [child for child in self.children[top] if child != predicate]
            auxiliaries = [child for child in below if self.kinds[child] == "auxiliary"]
            if complement is not None:
                below += [complement, *self.children[predicate]]
            # Modal and aspectual verbs are heads even here: "não pode vender" (cannot sell).
            for modal in modals:
                others, top = [child for child in self.children[modal] if child != top], modal
                auxiliaries[:0] = [*(c for c in others if self.kinds[c] == "auxiliary"), top]
                below += others
        else:
            auxiliaries, below = [], list(self.children[predicate])
            while self.functions[top] in ("MV", "AUX") and self.heads[top] != ROOT:
                top = self.heads[top]
                auxiliaries.insert(0, top)
                below += self.children[top]
        dependents = sorted(set(below) - {predicate, *auxiliaries})
        return Clause(predicate, top, auxiliaries, dependents, complement)

    def voice(self, clause: Clause) -> str:
        """``active``, ``passive``, or ``participle`` for one that has no auxiliary."""
        if self.verb_form(clause.predicate) != "Part":
            return "active"
        if not clause.auxiliaries:
            return "participle"
        return "active" if self.lemma(clause.auxiliaries[-1]) in ("ter", "haver") else "passive"

    def antecedent(self, token: int, clause: Clause) -> int:
        """The noun that a relative pronoun stands for; any other token stands for itself."""
        head = self.heads[clause.top]
        relative = self.kinds[clause.top] == "modifier" and self.lemma(token) in _RELATIVES
        return head if relative and head != ROOT else token

    def candidates(self, clause: Clause) -> list[Reach]:
        """The tokens that may head an argument of the clause, in sentence order.

        These are its own dependents and, further up, what it can share with another verb: any
        subject, the object and earlier adjuncts of the nearest verbs, and a noun that it modifies.
        """
        kinds = self.kinds
        found = {
            token: Reach(token)
            for token in clause.dependents
            if kinds[token] not in _NEVER_ARGUMENTS or token == clause.complement
        }
        has_subject = any(
            kinds[token] == "subject" and token != clause.complement for token in found
        )
        below, route = clause.top, tuple[str, ...]()
        while (head := self.heads[below]) != ROOT and len(route) < MAX_CLIMB:
            route = (*route, self.functions[below])
            near, joined = len(route) <= 2, kinds[below] == "conjunct"
            if not has_subject and near and kinds[below] == "modifier":
                found[head] = Reach(head, route, governs=True)
            for token in self.children[head]:
                if token == below:
                    continue
                if kinds[token] == "subject":
                    shared = not has_subject or len(route) == 1
                elif kinds[token] == "adjunct":
                    shared = near and token < clause.predicate and (joined or not has_subject)
                elif kinds[token] in ("object", "complement"):
                    shared = len(route) == 1 and token < clause.predicate and not has_subject
                else:
                    shared = False
                if shared:
                    found[token] = Reach(token, route)
            below = head
        return sorted(found.values())
