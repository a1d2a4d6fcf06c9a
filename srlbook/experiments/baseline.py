"""Alva-Manchego's (2013) rule baseline for A0, A1 and AM-NEG, as far as public sources give it."""

from collections.abc import Iterable

from srlbook.corpus.constituents import Constituents, constituent_tree
from srlbook.corpus.records import ROOT, Argument, Proposition, Sentence

_CLAUSES = frozenset({"FCL", "ICL", "ACL"})


def label_by_rules(propositions: Iterable[Proposition]) -> list[Proposition]:
    """The propositions with the arguments that four rules find.

    1. The first *não* (not) in the verb's clause is AM-NEG.
    2. The nearest noun phrase to the left of the verb phrase is A0 and the first to the right A1,
       climbing the tree until there is one.
    3. With no A0, a *que* (that, who) before the verb in its clause is A0.
    4. A0 and A1 change places for a participle under *ser* or *estar* (be).
    """
    return [each.with_arguments(_arguments(each.sentence, each.predicate)) for each in propositions]


def _arguments(sentence: Sentence, verb: int) -> list[Argument]:
    tree = constituent_tree(sentence)
    above = [tree.phrase_of[verb]]
    while tree.parents[above[-1]] != ROOT:
        above.append(tree.parents[above[-1]])
    clause = range(*tree.spans[next((p for p in above if tree.category(p) in _CLAUSES), above[-1])])
    negations = [token for token in clause if sentence.forms[token].lower() == "não"]
    relatives = [t for t in clause if t < verb and sentence.forms[t].lower() == "que"]
    left, right = (_noun_beside(sentence, tree, above, side) for side in (-1, 1))
    auxiliaries = sentence.lemmas[tree.spans[above[0]][0] : verb]
    passive = sentence.tags[verb] == "v-pcp" and not {"ser", "estar"}.isdisjoint(auxiliaries)
    before, after = ("A1", "A0") if passive else ("A0", "A1")
    found = {before: left or relatives[-1:], after: right, "AM-NEG": negations[:1]}
    roles = {token: role for role, tokens in found.items() for token in tokens}
    return [Argument(role, token) for token, role in roles.items()]


def _noun_beside(sentence: Sentence, tree: Constituents, above: list[int], side: int) -> list[int]:
    """The token, if any, that heads the nearest noun phrase among the sisters on one side."""
    children = tree.children()
    for phrase in above:
        sisters = children[tree.parents[phrase]][::side]
        for sister in sisters[sisters.index(phrase) + 1 :]:
            if tree.category(sister) == "NP":
                span = range(*tree.spans[sister])
                return [next(token for token in span if sentence.heads[token] not in span)]
    return []
