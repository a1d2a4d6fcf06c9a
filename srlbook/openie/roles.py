"""The default extractor: triples built from predicates and their roles, and from appositions."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from srlbook.corpus.parses import Parse
from srlbook.corpus.records import ROOT, Sentence
from srlbook.openie.candidates import PREPOSITIONS, Candidate, Proposal
from srlbook.openie.settings import UNRATED_SCORE
from srlbook.syntax.clauses import (
    ARTICLES,
    chain_of,
    dependents,
    first_verb,
    is_finite,
    is_relative,
    noun_phrase,
    referent,
    subject_of,
    top_of,
    without_asides,
)
from srlbook.syntax.commitment import Commitment, commitment, presupposition, quotes, reports
from srlbook.syntax.words import plain
from srlbook.text.results import LabelledSentence, Phrase, Predicate

#: Roles that belong to the relation or to the discourse, and so are no argument of a triple.
_NO_ARGUMENT = ("AM-NEG", "AM-DIS", "AM-REC", "AM-ADV", "C-")
_NOBODY = {"nenhum", "nenhuma", "ninguem", "nada"}


def role_triples(labelled: LabelledSentence) -> list[Proposal]:
    """For each predicate, triples from its subject to each other argument; then the appositions."""
    sentence = labelled.parse.sentence
    found: list[Proposal] = []
    absorbed: set[int] = set()
    # From the right, since (Ana, quer vender, o barco) makes (Ana, quer, vender o barco) needless.
    for predicate in reversed(labelled.predicates):
        if top_of(sentence, predicate.token) in absorbed:
            continue
        if proposals := list(_proposals(labelled.parse, predicate)):
            found[:0] = proposals
            absorbed.update(chain_of(sentence, predicate.token)[1:])
    return [*found, *_appositions(sentence)]


def _proposals(parse: Parse, predicate: Predicate) -> Iterator[Proposal]:
    sentence, verb = parse.sentence, predicate.token
    chain, stance = chain_of(sentence, verb), commitment(sentence, verb)
    subject = _subject(sentence, predicate, chain[-1])
    # "um barco vendido por Ana" ("a boat sold by Ana") and a bare infinitive make no statement.
    states = is_finite(sentence, chain[-1]) or dependents(sentence, chain[-1], "nsubj", "aux")
    if subject is None or not states:
        return
    first = noun_phrase(sentence, subject, verb)
    # "Nenhum aluno que faltou" ("no pupil who was absent") does not say that none was absent.
    if plain(sentence.forms[first[0]]) in _NOBODY and first[0] not in stance.cues:
        return
    group = _relation(sentence, predicate, chain, stance, first)
    if first.start < group.stop and group.start < first.stop:
        return
    if said := _said(sentence, verb, group, first):
        yield Proposal(Candidate(first, group, said), stance, UNRATED_SCORE)
        return
    phrases = {
        each.token: each
        for each in _arguments(sentence, predicate)
        if _is_argument(sentence, each)
        and each.token not in (*group, *first, stance.source)
        and not (each.replaces is not None and each.role.startswith("AM"))
    }
    seconds = {
        head: without_asides(sentence, _outside(each.tokens, head, group, first), head)
        for head, each in phrases.items()
    }
    # "deu-lhe" ("gave him") stays one word.
    while seconds.keys() - {group.stop} and _is_hyphenated(parse, group.stop):
        seconds.pop(group.stop, None)
        group = range(group.start, group.stop + 1)
    wholes = list(_wholes(sentence, first, group, seconds, phrases))
    if stance.negated:
        # What did not happen in May may have happened in June, so nothing may be left out or split.
        wholes = sorted(wholes, key=lambda each: len(each[0].rel))[-1:]
    for whole, head in wholes:
        shown = _with_preposition(sentence, whole, head)
        for item in [shown] if stance.negated else _items(sentence, whole, head):
            yield Proposal(item, stance, shown)


def _wholes(
    sentence: Sentence,
    first: range,
    group: range,
    seconds: dict[int, range],
    phrases: dict[int, Phrase],
) -> Iterator[tuple[Candidate, int]]:
    """A triple for each second argument, with that argument's head.

    The relation takes in what follows the verb, for as long as one argument touches the next.
    """
    reach = group.stop
    for number, head in enumerate(sorted(seconds, key=lambda head: (head < group.start, head))):
        second = seconds[head]
        if reach <= second.start and set(sentence.tags[reach : second.start]) <= {"ADV"}:
            yield Candidate(first, range(group.start, second.start), second), head
            reach = second.stop
        elif number == 0 or not phrases[head].role.startswith("AM"):
            yield Candidate(first, group, second), head


def _arguments(sentence: Sentence, predicate: Predicate) -> list[Phrase]:
    """A predicate's arguments, and the objects and obliques of its tree that have no role."""
    found = predicate.as_read()
    covered = {token for each in (*found, *predicate.arguments) for token in each.tokens}
    for head in dependents(sentence, predicate.token, "obj", "iobj", "obl"):
        words = [token for token in sentence.subtree(head) if sentence.tags[token] != "PUNCT"]
        if head in words and covered.isdisjoint(words):
            role = "A1" if sentence.functions[head] == "obj" else "AM"
            found.append(Phrase(role, "", 0, 0, None, head, range(words[0], words[-1] + 1)))
    return found


def _is_hyphenated(parse: Parse, token: int) -> bool:
    spans = parse.spans
    return token < len(spans) and parse.between(spans[token - 1][1], spans[token][0]) == "-"


def _is_argument(sentence: Sentence, phrase: Phrase) -> bool:
    role, head = phrase.role, phrase.token
    if role.startswith(_NO_ARGUMENT) or is_relative(sentence, head):
        return False
    is_adverb = sentence.tags[head] == "ADV" and not dependents(sentence, head, "obl", "nmod")
    return not (is_adverb and role.startswith("AM"))


def _said(sentence: Sentence, verb: int, *others: range) -> range | None:
    """The words of the clause that a verb's subject says, denies or thinks, if there is one."""
    clauses = dependents(sentence, verb, "ccomp") if reports(sentence, verb) else []
    beside = (sentence.heads[verb], *sentence.children[verb])
    for clause in clauses or [each for each in beside if quotes(sentence, verb, each)]:
        own = sentence.subtree(clause, without={verb})
        run = _outside(range(own[0], own[-1] + 1), clause, *others)
        if words := [token for token in run if sentence.tags[token] != "PUNCT"]:
            return (
                None if any(clause in each for each in others) else range(words[0], words[-1] + 1)
            )
    return None


def _subject(sentence: Sentence, predicate: Predicate, top: int) -> int | None:
    """The subject in the tree, or else a core argument that the labeller found elsewhere."""
    found = subject_of(sentence, top)
    if found is None:
        core = (each.token for each in predicate.arguments if each.role in ("A0", "A1"))
        shared = (each for each in core if top not in (each, *sentence.ancestors(each)))
        found = next((referent(sentence, each) for each in shared), None)
    if found is None or is_relative(sentence, found) or sentence.tags[found] in ("VERB", "AUX"):
        return None
    return None if sentence.forms[found].lower() in ("se", *ARTICLES) else found


def _relation(
    sentence: Sentence, predicate: Predicate, chain: Sequence[int], stance: Commitment, first: range
) -> range:
    """The run from a verb back over its auxiliaries, the verbs it completes, and its hedges."""
    verb = predicate.token
    needed = [verb, *chain[1:], *(each.token for each in predicate.arguments if "NEG" in each.role)]
    for top in chain:
        needed += [*dependents(sentence, top, "expl"), min(verb, first_verb(sentence, top))]
    start = min(needed)
    hedges = [cue for cue in stance.cues if first.stop <= cue < start < first.stop + 6]
    start = min([start, *(cue for cue in hedges if sentence.tags[cue] != "VERB")])
    while (
        start
        and start - 1 not in first
        and (
            start - 1 in stance.cues
            or (sentence.tags[start - 1] == "ADV" and sentence.heads[start - 1] in chain)
        )
    ):
        start -= 1
    return range(start, max(needed) + 1)


def _outside(tokens: range, head: int, *others: range) -> range:
    """The part of a phrase that is on its head's side of the other parts."""
    start = max([tokens.start, *(each.stop for each in others if each.stop <= head)])
    return range(start, min([tokens.stop, *(each.start for each in others if each.start > head)]))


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


def _appositions(sentence: Sentence) -> Iterator[Proposal]:
    """A name and a description that a comma sets side by side: *Lúcia, a professora*."""
    for token, head in enumerate(sentence.heads):
        if sentence.functions[token] != "appos" or not ROOT < head < token:
            continue
        if {sentence.tags[head], sentence.tags[token]} == {"PROPN", "NOUN"}:
            first, second = noun_phrase(sentence, head, token), noun_phrase(sentence, token, head)
            if sentence.forms[first.stop : second.start] == (",",):
                stance = presupposition(sentence, head)
                yield Proposal(Candidate(first, (), second), stance, UNRATED_SCORE)
