"""The second extractor: triples built from predicates and their semantic roles."""

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise

from srlbook.corpus.parses import Parse
from srlbook.corpus.records import Argument, Proposition, Sentence
from srlbook.openie.triples import PREPOSITIONS, Candidate
from srlbook.openie.old import (
    AUXILIARIES,
    chain_of,
    dependents,
    is_asserted,
    is_relative,
    negations,
    referent,
    subject_of,
)
from srlbook.syntax.phrases import find_phrases
from srlbook.text.results import LabelledSentence

#: Roles that belong to the relation or to the discourse, and so are no argument of a triple.
_NO_ARGUMENT = ("AM-NEG", "AM-DIS", "AM-REC", "AM-ADV", "C-")
_ASIDE_MARKS = {",", "(", "-", "–", "—", "--", ":", ";"}


def role_triples(labelled: LabelledSentence) -> dict[Candidate, Candidate]:
    """For each predicate, triples from its subject to each of its other arguments.

    A list such as *pão e leite* ("bread and milk") gives a triple for each item. Each triple is
    mapped to the whole that it was taken from, which is itself where there was no list.
    """
    sentence = labelled.parse.sentence
    wholes: list[tuple[Candidate, int]] = []
    absorbed: set[int] = set()
    # From the right, since (Ana, quer vender, o barco) makes (Ana, quer, vender o barco) needless.
    for proposition in reversed(labelled.propositions):
        chain = chain_of(sentence, proposition.predicate)
        if triples := list(_triples(proposition, labelled.parse, chain, absorbed)):
            wholes[:0] = triples
            absorbed.update(chain[:-1])
    return {
        item: _with_preposition(sentence, whole, head)
        for whole, head in wholes
        for item in _items(sentence, whole, head)
    }


def _triples(
    proposition: Proposition, parse: Parse, chain: Sequence[int], absorbed: Container[int]
) -> Iterator[tuple[Candidate, int]]:
    """One predicate's triples, each with the head of its second argument."""
    sentence = proposition.sentence
    subject, group = _subject(proposition, chain[0]), _verb_group(proposition, chain)
    if subject is None or subject in group or not is_asserted(sentence, chain[-1]):
        return
    arguments = {subject: Argument("", subject)}
    for role, token, _ in proposition.arguments:
        head = referent(sentence, token, chain[-1])
        if head not in group and head not in absorbed and _is_argument(sentence, role, head):
            arguments.setdefault(head, Argument(role, head))
    if any(head not in (subject, group.stop) for head in arguments):
        while _is_hyphenated(parse, group.stop):  # "deu-lhe" ("gave him") stays one word.
            arguments.pop(group.stop, None)
            group = range(group.start, group.stop + 1)
    phrases = {
        head: _without_asides(sentence, _outside(tokens, head, group), head)
        for (_, head, _), tokens in find_phrases(
            proposition.with_arguments(arguments.values()), parse
        )
    }
    if not (first := phrases.pop(subject, None)):
        return
    while first.start < subject and sentence.tags[first.start] in ("ADP", "SCONJ"):
        first = first[1:]
    # The relation takes in what follows the verb, for as long as one argument touches the next.
    reach = group.stop
    for number, head in enumerate(sorted(phrases, key=lambda head: head < group.start)):
        second = phrases[head]
        if head > group.start and set(sentence.tags[reach : second.start]) <= {"ADV"}:
            yield Candidate(first, range(group.start, second.start), second), head
            reach = second.stop
        elif number == 0 or not arguments[head].role.startswith("AM"):
            yield Candidate(first, group, second), head


def _is_hyphenated(parse: Parse, token: int) -> bool:
    spans = parse.spans
    return token < len(spans) and parse.between(spans[token - 1][1], spans[token][0]) == "-"


def _is_argument(sentence: Sentence, role: str, head: int) -> bool:
    if role.startswith(_NO_ARGUMENT) or is_relative(sentence, head):
        return False
    is_adverb = sentence.tags[head] == "ADV" and not dependents(sentence, head, "obl", "nmod")
    return not (is_adverb and role.startswith("AM"))


def _subject(proposition: Proposition, top: int) -> int | None:
    """The core argument that is the clause's own subject, or else one that it shares."""
    sentence = proposition.sentence
    core = [
        token for role, token, _ in proposition.arguments if role[1:].isdigit() and token != top
    ]
    own = [token for token in core if token in dependents(sentence, top, "nsubj", "csubj")]
    shared = [token for token in core if top not in sentence.ancestors(token)]
    found = next(iter(own + shared), None)
    if found is not None and is_relative(sentence, found):
        found = subject_of(sentence, proposition.predicate)
    return None if found is None or is_relative(sentence, found) else found


def _verb_group(proposition: Proposition, chain: Sequence[int]) -> range:
    """The run from the verb to its auxiliaries, negation, reflexive and the verbs it completes."""
    sentence, verb = proposition.sentence, proposition.predicate
    needed = [verb, *chain[1:]]
    needed += [token for role, token, _ in proposition.arguments if role == "AM-NEG"]
    for top in chain:
        needed += negations(sentence, top) + dependents(sentence, top, "expl")
        needed += [each for each in dependents(sentence, top, *AUXILIARIES) if each < verb]
    return range(min(needed), max(needed) + 1)


def _outside(tokens: range, head: int, group: range) -> range:
    """The part of a phrase that is on its head's side of the verb group."""
    if head < group.start:
        return range(tokens.start, min(tokens.stop, group.start))
    return range(max(tokens.start, group.stop), tokens.stop)


def _without_asides(sentence: Sentence, tokens: range, head: int) -> range:
    """The phrase up to the first comma, dash or bracket that opens a remark and not a conjunct."""
    for token in range(head + 1, tokens.stop - 1):
        if sentence.forms[token] in _ASIDE_MARKS:
            opened = [each for each in (token + 1, *sentence.ancestors(token + 1)) if each > token]
            if sentence.functions[opened[-1]] != "conj":
                return range(tokens.start, token)
    return tokens


def _items(sentence: Sentence, whole: Candidate, head: int) -> Iterator[Candidate]:
    """A triple for each thing that the second argument lists."""
    arg1, rel, arg2 = first = _with_preposition(sentence, whole, head)
    heads = [each for each in dependents(sentence, head, "conj") if each in arg2]
    links = {
        sentence.forms[link].lower()
        for each in (head, *heads)
        for link in dependents(sentence, each, "cc", "case")
    }
    # "A ou B" asserts neither, and "entre A e B" ("between") says nothing of A alone.
    if not heads or "e" not in links or "entre" in links or sentence.tags[head] == "VERB":
        yield first
        return
    edges = [arg2[0], *(max(head + 1, sentence.subtree(each)[0]) for each in heads), arg2[-1] + 1]
    for start, stop in pairwise(edges):
        words = [t for t in range(start, stop) if sentence.tags[t] not in ("PUNCT", "CCONJ")]
        if words:
            has_own = start != arg2[0] and _is_preposition(sentence, words[0])
            yield Candidate(arg1, whole.rel if has_own else rel, range(words[0], words[-1] + 1))


def _with_preposition(sentence: Sentence, triple: Candidate, head: int) -> Candidate:
    """The triple with the second argument's preposition in the relation, if the two touch."""
    arg1, rel, arg2 = triple
    while rel[-1] + 1 == arg2[0] < head and _is_preposition(sentence, arg2[0]):
        rel, arg2 = range(rel[0], arg2[0] + 1), arg2[1:]
    return Candidate(arg1, rel, arg2)


def _is_preposition(sentence: Sentence, token: int) -> bool:
    return (
        sentence.tags[token] in ("ADP", "SCONJ") and sentence.forms[token].lower() in PREPOSITIONS
    )
