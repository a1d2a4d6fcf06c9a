"""The arguments that a reader understands, though the verb's own clause does not write them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from srlbook.corpus.records import ROOT, Argument, Proposition, Sentence
from srlbook.syntax.clauses import (
    ARTICLES,
    dependents,
    is_in,
    is_relative,
    noun_phrase,
    referent,
    subject_of,
    top_of,
    verb_group,
)


class Link(NamedTuple):
    """An understood argument, its words, and the labelled argument that gives way to it, if any."""

    argument: Argument
    tokens: range
    replaces: int | None = None


def understood(propositions: Sequence[Proposition]) -> list[list[Link]]:
    """For each labelled proposition of one sentence, the arguments that can be filled in.

    These are the antecedent of a relative pronoun, a subject that a verb takes from another, and an
    object that two joined verbs share.
    """
    if not propositions or propositions[0].sentence.scheme != "ud":
        return [[] for _ in propositions]
    sentence = propositions[0].sentence
    return [
        [
            Link(Argument(role, head), noun_phrase(sentence, head, each.predicate), replaces)
            for role, head, replaces in sorted(_links(each, propositions), key=lambda it: it[1])
        ]
        for each in propositions
    ]


def _links(
    proposition: Proposition, others: Sequence[Proposition]
) -> Iterator[tuple[str, int, int | None]]:
    sentence, verb = proposition.sentence, proposition.predicate
    roles, heads = {each.role for each in proposition.arguments}, set()
    for role, token, _ in proposition.arguments:
        heads.add(head := referent(sentence, token))
        # The "o" of "o que" ("what") names nothing.
        if head != token and sentence.forms[head].lower() not in ARTICLES:
            yield role, head, token
    if "A1" not in roles and (shared := _shared_object(proposition, others)) is not None:
        roles.add("A1")
        yield "A1", shared, None
    subject = subject_of(sentence, verb)
    if subject is None or subject in heads or is_relative(sentence, subject):
        return
    if sentence.functions[subject].startswith("csubj") or sentence.forms[subject] in ARTICLES:
        return
    role = _subject_role(sentence, verb, "A1" in roles)
    if role not in roles and sentence.heads[subject] != top_of(sentence, verb):
        yield role, subject, None
    elif sentence.functions[subject] in ("obj", "iobj"):
        # In "o juiz obrigou a loja a pagar" the shop pays, even if the labeller names the judge.
        other = subject_of(sentence, sentence.heads[subject])
        if other is not None and (role, other) in [each[:2] for each in proposition.arguments]:
            yield role, subject, other


def _subject_role(sentence: Sentence, verb: int, has_a1: bool) -> str:
    if "VerbForm=Part" in sentence.morphs[verb]:
        auxiliaries = [sentence.lemmas[each] for each in dependents(sentence, verb, "aux", "cop")]
        if not auxiliaries or auxiliaries[-1] not in ("ter", "haver"):
            return "A1"
    transitive = has_a1 and dependents(sentence, verb, "obj")
    return "A1" if is_in(sentence, verb, "subject_a1") and not transitive else "A0"


def _shared_object(proposition: Proposition, others: Sequence[Proposition]) -> int | None:
    """The object in "comprou e vendeu o barco" ("bought and sold the boat"), for either verb."""
    sentence, verb = proposition.sentence, proposition.predicate
    first = sentence.heads[verb] if sentence.functions[verb] == "conj" else verb
    if first == ROOT or not (joined := dependents(sentence, first, "conj")):
        return None
    own = dependents(sentence, verb, "obj", "expl", "ccomp", "xcomp", "aux:pass")
    if own or is_in(sentence, verb, "intransitive") or is_in(sentence, verb, "subject_a1"):
        return None
    verbs = [first, *joined]
    for other in others:
        for role, token, _ in other.arguments if other.predicate in verbs else ():
            if role == "A1" and sentence.functions[token] == "obj" and token > verb:
                last = max(each for each in verbs if each < token)
                between = set(range(verb, verb_group(sentence, last).start)) - {*verbs}
                if all(sentence.tags[each] in ("CCONJ", "PUNCT", "ADV") for each in between):
                    return token
    return None
