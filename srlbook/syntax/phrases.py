"""From the head of each argument to its whole phrase."""

from srlbook.corpus.parses import Parse
from srlbook.corpus.records import Argument, Proposition, Sentence

#: What belongs to a clause, not to the noun or adjective that UD makes its head.
_OF_THE_CLAUSE = {
    *("nsubj", "nsubj:pass", "csubj", "cop", "aux", "aux:pass", "expl", "mark", "cc"),
    *("advcl", "parataxis", "vocative", "dislocated"),
}
_CLOSERS = {"«": "»", "“": "”", "(": ")", "[": "]", '"': '"'}
_OPENERS = {closer: opener for opener, closer in _CLOSERS.items()}


def find_phrases(proposition: Proposition, parse: Parse) -> list[tuple[Argument, range]]:
    """Each argument with its run of tokens, in sentence order.

    A phrase is the unbroken part of its head's subtree, without the predicate's branch, the other
    arguments and the punctuation at its ends. No two phrases share a character with each other or
    with the predicate, so of two arguments inside one contraction only the first is kept.
    """
    sentence, spans, predicate = proposition.sentence, parse.spans, proposition.predicate
    arguments, seen = [], {spans[predicate]}
    for argument in proposition.arguments:
        if spans[argument.token] not in seen:
            seen.add(spans[argument.token])
            arguments.append(argument)
    above = set(sentence.ancestors(predicate))
    barred = {predicate, *above, *(argument.token for argument in arguments)}
    phrases, free = [], 0
    for argument in arguments:
        head = argument.token
        below = sentence.children[head] if head in above else []
        of_clause = [child for child in below if not _modifies(sentence, child, predicate)]
        inside = set(sentence.subtree(head, barred.union(of_clause)))
        first = _reach(parse, head, -1, inside, barred)
        last = _reach(parse, head, +1, inside, barred)
        first, last = balanced(sentence, first, last, barred, free)
        phrases.append((argument, range(first, last + 1)))
        free = last + 1
    return phrases


def _modifies(sentence: Sentence, token: int, predicate: int) -> bool:
    """Whether a dependent of a word above the predicate is part of that word's own phrase."""
    function = sentence.functions[token]
    if function == "case":  # "está em casa", but not "falou de um barco vendido".
        return (
            sentence.functions[predicate] == "cop"
            and sentence.heads[predicate] == sentence.heads[token]
        )
    if function == "conj":  # "é médica e professora", but not "é médica e vive em Lisboa".
        below = {sentence.functions[child] for child in sentence.children[token]}
        return sentence.tags[token] != "VERB" and not below & {"cop", "nsubj"}
    if function == "mark":  # "o problema é que ele saiu"
        return token > predicate
    if function.startswith(("nsubj", "aux")) and sentence.tags[sentence.heads[token]] == "VERB":
        return token > predicate
    return function not in _OF_THE_CLAUSE


def _reach(parse: Parse, head: int, step: int, inside: set[int], barred: set[int]) -> int:
    """The phrase's furthest word in one direction. Punctuation is crossed, whoever it hangs on."""
    tags, functions, spans = parse.sentence.tags, parse.sentence.functions, parse.spans
    edge, token = head, head + step
    while 0 <= token < len(tags) and token not in barred:
        if tags[token] not in ("PUNCT", "pu") and (tags[token], functions[token]) != (
            "SYM",
            "discourse",
        ):
            if token not in inside:
                break
            beyond = token + step
            halved = 0 <= beyond < len(tags) and spans[beyond] == spans[token]
            if not halved and functions[token] != "cc":
                edge = token
        token += step
    return edge


def balanced(
    sentence: Sentence, first: int, last: int, barred: set[int], free: int
) -> tuple[int, int]:
    """The run with any quotation mark or bracket next to it that closes or opens one inside it."""
    forms = sentence.forms
    while first < last:
        run = forms[first : last + 1]
        before = forms[first - 1] if first > free and first - 1 not in barred else ""
        after = forms[last + 1] if last + 1 < len(forms) and last + 1 not in barred else ""
        if after in _OPENERS and _lacks(run, after, _OPENERS[after]):
            last += 1
        elif before in _CLOSERS and _lacks(run, before, _CLOSERS[before]):
            first -= 1
        else:
            break
    return first, last


def _lacks(run: tuple[str, ...], sign: str, partner: str) -> bool:
    return run.count(sign) % 2 == 1 if sign == partner else run.count(sign) < run.count(partner)
