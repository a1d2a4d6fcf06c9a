"""What the judge knows of a triple: named numbers in three groups, of which most are 0 or 1.

``words`` needs only the tagger, ``tree`` the parser, and ``roles`` the role labeller.
Saved judges weigh these facts by name, so what a name means must never change.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from math import log1p

from srlbook.corpus.records import ROOT, Sentence
from srlbook.openie.candidates import Candidate
from srlbook.syntax.clauses import AUXILIARIES, chain_of, dependents, is_relative, top_of
from srlbook.text.results import LabelledSentence

GROUPS = ("words", "tree", "roles")
Evidence = dict[str, float]
_Facts = Iterator[str | tuple[str, float]]
_OPEN_CLASSES = {"NOUN", "PROPN", "VERB", "ADJ", "NUM"}
_NEGATIONS = {"não", "nunca", "jamais", "nem", "tampouco"}
_VERBS = ("VERB", "AUX")


def evidence(
    triple: Candidate,
    labelled: LabelledSentence,
    proposed: Iterable[Candidate] = (),
    groups: Container[str] = GROUPS,
) -> Evidence:
    """A triple's facts in some groups. Only ``roles`` reads what the roles have ``proposed``."""
    sentence = labelled.parse.sentence
    if not all(triple):
        return {f"words:no {name}": 1 for name, part in triple._asdict().items() if not part}
    verbs = [each for each in triple.rel if sentence.tags[each] in _VERBS] or [triple.rel[0]]
    heads = _head(sentence, triple.arg1), _head(sentence, triple.arg2)
    sources = (
        _words(sentence, triple, verbs[0]),
        _tree(sentence, triple, verbs[0], *heads),
        _roles(labelled, triple, proposed, *heads),
    )
    found: Evidence = {}
    for group, facts in zip(GROUPS, sources, strict=True):
        for fact in facts if group in groups else ():
            if isinstance(fact, str):
                found[f"{group}:{fact}"] = 1
            else:
                found[f"{group}:{fact[0]}"] = fact[1]
    return found


def _head(sentence: Sentence, part: Sequence[int]) -> int:
    """The first token of a part whose head is outside it, a content word if there is one."""
    tops = [token for token in part if sentence.heads[token] not in part]
    content = (t for t in tops if sentence.tags[t] in _OPEN_CLASSES or sentence.tags[t] == "PRON")
    return next(content, tops[0])


def _kind(sentence: Sentence, token: int) -> str:
    """A function word itself, the class of any other."""
    if not 0 <= token < len(sentence):
        return "edge"
    tag = sentence.tags[token]
    return tag if tag in _OPEN_CLASSES or tag == "DET" else sentence.forms[token].lower()


def _form(sentence: Sentence, verb: int) -> str:
    return sentence.morphs[verb].partition("VerbForm=")[2][:3] or "none"


def _words(sentence: Sentence, triple: Candidate, verb: int) -> _Facts:
    tags = sentence.tags
    for name, part in zip(Candidate._fields, triple, strict=True):
        first, last = part[0], part[-1]
        yield f"{name} length", log1p(len(part)) / 2
        yield f"{name} skips", log1p(last - first + 1 - len(part)) / 2
        yield f"{name} starts with {tags[first]}"
        yield f"{name} ends in {_kind(sentence, last)}"
        yield f"{name} follows {_kind(sentence, first - 1)}"
        yield f"{name} precedes {_kind(sentence, last + 1)}"
        yield from (f"{name} holds {tag}" for tag in {tags[token] for token in part})
        yield from (f"{name} skips {tags[t]}" for t in range(first, last) if t not in part)
    for name, left, right in (("left", *triple[:2]), ("right", *triple[1:])):
        gap = range(left[-1] + 1, right[0])
        yield f"{name} gap", log1p(len(gap)) / 2
        yield f"{name} gap {'reversed' if right[0] <= left[-1] else 'open' if gap else 'closed'}"
        yield from (f"{name} gap holds {tag}" for tag in {tags[token] for token in gap})
    form = _form(sentence, verb)
    yield f"verb is {form}"
    yield f"finite verbs {min(2, sum('=Fin' in sentence.morphs[token] for token in triple.rel))}"
    yield "arg2 has a noun", any(tags[token] in _OPEN_CLASSES for token in triple.arg2)
    yield "arg1 has a noun", any(tags[token] in _OPEN_CLASSES for token in triple.arg1)
    yield (
        "all gaps",
        log1p(max(0, triple.arg2[-1] + 1 - triple.arg1[0] - sum(map(len, triple)))) / 2,
    )
    yield f"verb is {form} after {tags[verb - 1] if verb else 'edge'}"
    yield f"verb lemma {sentence.lemmas[verb].lower()}"
    yield "verbs before", log1p(sum(tag in _VERBS for tag in tags[: triple.arg1[0]])) / 2
    yield "position", log1p(triple.arg1[0]) / 3
    yield "words after", log1p(len(sentence) - triple.arg2[-1] - 1) / 3


def _nearest_subject(sentence: Sentence, verb: int) -> int | None:
    """A bolder guess than `subject_of`: the first subject or modified noun on the way up."""
    for token in (top := top_of(sentence, verb), *sentence.ancestors(top)):
        own = dependents(sentence, token, "nsubj", "csubj")
        function, head = sentence.functions[token], sentence.heads[token]
        shares = head != ROOT and function.startswith(("acl", "amod", "conj", "xcomp", "advcl"))
        if not shares or (own and not is_relative(sentence, own[0])):
            break
        if function.startswith(("acl", "amod")):
            return head
    return own[0] if own else None


def _negations(sentence: Sentence, top: int) -> list[int]:
    verbs = (top, *dependents(sentence, top, *AUXILIARIES))
    below = (child for verb in verbs for child in sentence.children[verb])
    return [each for each in below if sentence.forms[each].lower() in _NEGATIONS]


def _looks_asserted(sentence: Sentence, top: int) -> bool:
    """A rough sign for the judge. What is given as true is decided by `commitment`."""

    def marks(token: int) -> set[str]:
        return {sentence.forms[each].lower() for each in dependents(sentence, token, "mark", "cc")}

    function, head = sentence.functions[top], sentence.heads[top]
    verbs = " ".join(sentence.morphs[v] for v in (top, *dependents(sentence, top, *AUXILIARIES)))
    conditional = any(marks(each) & {"se", "caso"} for each in dependents(sentence, top, "advcl"))
    if conditional or marks(top) & {"se", "caso", "sem", "para", "ou"}:
        return False
    if head == ROOT:
        return "?" not in sentence.forms[-1]
    if function == "conj":
        governed = _negations(sentence, head) or sentence.functions[head] == "xcomp"
        return _looks_asserted(sentence, head) and ("=Fin" in verbs or not governed)
    return not (
        function.startswith("ccomp") and ("Mood=Sub" in verbs or _negations(sentence, head))
    )


def _place_of_subject(
    sentence: Sentence, subject: int | None, arg1: Sequence[int], head: int, verb: int
) -> str:
    if subject is None:
        return "absent"
    if subject in arg1:
        return "arg1" if subject == head else "inside arg1"
    way_up = [head, *sentence.ancestors(head)]
    if subject not in way_up:
        return "after" if subject > verb else "elsewhere"
    # "Lúcia, a professora" and "Ana e Rui" can stand in for the subject; "de Ana" cannot.
    steps = {sentence.functions[token] for token in way_up[: way_up.index(subject)]}
    return "renamed by arg1" if steps <= {"appos", "conj", "flat:name"} else "above arg1"


def _tree(sentence: Sentence, triple: Candidate, verb: int, first: int, second: int) -> _Facts:
    heads, functions = sentence.heads, sentence.functions
    chain = chain_of(sentence, verb)
    top, subject = chain[-1], _nearest_subject(sentence, verb)
    inside = {*triple.arg1, *triple.rel, *triple.arg2}
    where = _place_of_subject(sentence, subject, triple.arg1, first, verb)
    yield f"subject is {where}"
    yield f"subject is {where}, clause is {functions[top]}"
    yield f"clause is {functions[top]}"
    yield "subject fits", where in ("arg1", "inside arg1", "renamed by arg1")
    yield "loose pieces", log1p(sum(heads[token] not in inside for token in inside) - 1)
    yield "arg2 is under the verb", chain[0] in (second, *sentence.ancestors(second))
    yield "clause depth", log1p(len(sentence.ancestors(top))) / 2
    yield "unasserted", not _looks_asserted(sentence, top)
    yield "negation left out", any(t not in inside for t in _negations(sentence, top))
    for name, head in (("arg1", first), ("arg2", second)):
        above = heads[head]
        link = "rel" if above in triple.rel else "top" if head == chain[0] else "other"
        yield f"{name} is {functions[head]}"
        yield f"{name} is {functions[head]} of {link}"
        yield f"{name} hangs on {link}"
        yield f"{name} head is {sentence.tags[head]}"
    if "Number=" in sentence.morphs[first] and "Number=" in sentence.morphs[verb]:
        yield (
            "disagrees in number",
            ("=Plur" in sentence.morphs[first]) != ("=Plur" in sentence.morphs[verb]),
        )
    for name, part in zip(Candidate._fields, triple, strict=True):
        yield f"{name} pieces", log1p(sum(heads[token] not in part for token in part) - 1)
        yield from (f"{name} has a {functions[token]}" for token in part)
        yield from (f"{name} has a loose {functions[t]}" for t in part if heads[t] not in inside)
        for token in part:
            for child in sentence.children[token]:
                if child not in inside and functions[child] != "punct":
                    yield f"{name} leaves out {functions[child]}"


def _share(part: Sequence[int], other: Sequence[int]) -> float:
    """The tokens in both as a share of those in either."""
    shared = len({*part} & {*other})
    return shared / (len(part) + len(other) - shared)


def _roles(
    labelled: LabelledSentence, triple: Candidate, proposed: Iterable[Candidate], *heads: int
) -> _Facts:
    predicates = [each for each in labelled.predicates if each.token in triple.rel]
    yield f"predicates {min(2, len(predicates))}"
    inside, roles = {*triple.arg1, *triple.rel, *triple.arg2}, []
    phrases = [phrase for each in predicates for phrase in each.arguments]
    for name, part, head in zip(("arg1", "arg2"), triple[::2], heads, strict=True):
        holder = next((phrase for phrase in phrases if head in phrase.tokens), None)
        fit = "none" if not holder else "head" if holder.token in part else "piece"
        roles.append(holder.role[:2] if holder and fit == "head" else fit)
        yield f"{name} is {fit} of an argument"
        if holder:
            yield f"{name} is {fit} of {holder.role}"
            yield f"{name} confidence as {fit}", holder.score or 0
            yield f"{name} covers", _share(part, holder.tokens)
    yield f"roles {roles[0]} and {roles[1]}"
    yield from (f"leaves out {each.role}" for each in phrases if each.token not in inside)
    rivals = [each for each in proposed if _share(each.rel, triple.rel)]
    yield "has a rival", bool(rivals)
    if rivals:
        rest = [*triple.rel, *triple.arg2]
        yield "same subject", max(_share(each.arg1, triple.arg1) for each in rivals)
        yield "same remainder", max(_share([*each.rel, *each.arg2], rest) for each in rivals)
