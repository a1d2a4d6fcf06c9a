"""What a Universal Dependencies tree says about a verb: its group, its subject, its person."""

from itertools import takewhile

from srlbook.corpus.contractions import CONTRACTIONS
from srlbook.corpus.records import ROOT, Sentence
from srlbook.syntax.auxiliaries import is_auxiliary
from srlbook.syntax.phrases import balanced
from srlbook.syntax.words import plain, word_lists

AUXILIARIES = ("aux", "aux:pass", "cop")
ASIDE_MARKS = {",", "(", "-", "–", "—", "--", ":", ";"}
_IN_NOUN_PHRASE = ("det", "amod", "nmod", "nummod", "flat", "compound", "fixed", "acl", "appos")
ARTICLES = ("o", "a", "os", "as")
_REFLEXIVES = {"se", "me", "te", "nos"}
_FUSED = {pair for pair in CONTRACTIONS.values() if pair[1] in ARTICLES}


def dependents(sentence: Sentence, token: int, *functions: str) -> list[int]:
    """The token's dependents whose function starts with one of these."""
    return [c for c in sentence.children[token] if sentence.functions[c].startswith(functions)]


def top_of(sentence: Sentence, verb: int) -> int:
    """The token on which a verb's arguments hang: itself, or for a copula its complement."""
    head = sentence.heads[verb]
    return head if sentence.functions[verb] in AUXILIARIES and head != ROOT else verb


def chain_of(sentence: Sentence, verb: int) -> list[int]:
    """The tops of a verb and of those it completes, upwards: *vender*, then *quer* "wants"."""
    chain = [top_of(sentence, verb)]
    while sentence.functions[chain[-1]] == "xcomp" and sentence.heads[chain[-1]] != ROOT:
        chain.append(sentence.heads[chain[-1]])
    return chain


def first_verb(sentence: Sentence, top: int) -> int:
    """The word that shows a clause's mood and person: its first auxiliary, or else its top."""
    return next(iter(dependents(sentence, top, *AUXILIARIES)), top)


def feature(sentence: Sentence, token: int, name: str) -> str:
    """The value of a morphological feature, such as ``Mood``; empty if the token lacks it."""
    return sentence.morphs[token].partition(name + "=")[2].partition("|")[0]


def is_finite(sentence: Sentence, top: int) -> bool:
    """Whether a clause has a tense of its own."""
    return "VerbForm=Fin" in sentence.morphs[first_verb(sentence, top)]


def is_in(sentence: Sentence, verb: int, verb_class: str) -> bool:
    """Whether a verb is of one of the classes in ``words.toml``."""
    return plain(sentence.lemmas[verb]) in word_lists("verbs")[verb_class]


def governor(sentence: Sentence, top: int) -> int:
    """The word that a clause completes: its head, or *proibiu* in "proibiu a loja de vender"."""
    head = sentence.heads[top]
    if sentence.functions[top] == "acl" and head != ROOT and sentence.functions[head] == "obj":
        verb = sentence.heads[head]
        if "=Inf" in sentence.morphs[first_verb(sentence, top)] and verb != ROOT:
            return verb if is_in(sentence, verb, "object_and_de") else head
    return head


def helped_chain(sentence: Sentence, verb: int) -> list[int]:
    """A verb's top, then those of the modal and aspectual verbs that UD puts above it."""
    top, *above = chain_of(sentence, verb)
    return [top, *takewhile(lambda each: is_auxiliary(sentence, each), above)]


def verb_group(sentence: Sentence, verb: int) -> range:
    """The run from a verb's first auxiliary to the verb: *pode ter sido vendido*."""
    firsts = (first_verb(sentence, top) for top in helped_chain(sentence, verb))
    return range(min(verb, *firsts), verb + 1)


def is_relative(sentence: Sentence, token: int) -> bool:
    """Whether the token is a relative pronoun."""
    return "PronType=Rel" in sentence.morphs[token]


def referent(sentence: Sentence, token: int) -> int:
    """The noun that a relative pronoun stands for; any other token is its own."""
    if is_relative(sentence, token):
        for above in sentence.ancestors(token):
            if sentence.functions[above].startswith("acl") and sentence.heads[above] != ROOT:
                return sentence.heads[above]
    return token


def _person(sentence: Sentence, top: int) -> str:
    verb = first_verb(sentence, top)
    number = {"Sing": "sg", "Plur": "pl"}.get(feature(sentence, verb, "Number"))
    return which + number if number and (which := feature(sentence, verb, "Person")) else ""


def _subject(sentence: Sentence, top: int) -> tuple[int | None, int | None]:
    """The head of a clause's subject or, failing that, the clause whose unwritten one it has."""
    while not (own := dependents(sentence, top, "nsubj", "csubj")):
        function, head = sentence.functions[top], sentence.heads[top]
        if head == ROOT:
            return None, top
        if is_finite(sentence, top):
            persons = {_person(sentence, top), _person(sentence, head)} - {""}
            if function != "conj" or len(persons) > 1 or sentence.lemmas[top] == "haver":
                return None, top
        elif function in ("acl", "amod"):
            # "o barco vendido" ("the boat sold"), not "a ordem de vender" ("the order to sell").
            infinitive = feature(sentence, first_verb(sentence, top), "VerbForm") == "Inf"
            return (None, top) if infinitive and governor(sentence, top) == head else (head, None)
        elif function not in ("xcomp", "ccomp", "advcl", "conj"):
            return None, top
        elif function != "conj" and (controller := _controller(sentence, top, head)) != head:
            return controller, top
        top = head
    return own[0], None


def _controller(sentence: Sentence, top: int, head: int) -> int | None:
    """Who does what a clause without a tense says: an object of ``head``, nobody that is named, or
    the subject of ``head``, for which ``head`` itself is given."""
    marks = {plain(sentence.forms[each]) for each in dependents(sentence, top, "mark")}
    passive = bool(dependents(sentence, head, "aux:pass", "nsubj:pass"))
    if sentence.functions[top] == "advcl" and not marks & {"a", "de"}:
        return None if passive and "para" in marks else head
    if passive or not is_in(sentence, head, "object_control") or is_auxiliary(sentence, head):
        return head
    objects = dependents(sentence, head, "obj", "iobj", "expl")
    if objects and plain(sentence.forms[objects[0]]) in _REFLEXIVES:
        return head
    return objects[0] if objects else head if "=Part" in sentence.morphs[head] else None


def subject_of(sentence: Sentence, verb: int) -> int | None:
    """The head of a verb's subject: its own, or one that is understood from the sentence."""
    found = _subject(sentence, top_of(sentence, verb))[0]
    return None if found is None else referent(sentence, found)


def person(sentence: Sentence, verb: int) -> str | None:
    """The person and number, such as ``1pl``, of a subject that the sentence does not write."""
    subject, top = _subject(sentence, top_of(sentence, verb))
    if subject is not None or top is None or sentence.lemmas[top] == "haver":
        return None
    return _person(sentence, top) or None


def head_lemma(sentence: Sentence, token: int) -> str:
    """What a phrase is counted under: its head's lemma in lower case, or a name in full."""
    if sentence.tags[token] != "PROPN":
        return sentence.lemmas[token].lower()
    last = token
    for part in dependents(sentence, token, "flat", "nmod", "compound"):
        # "Rui Prado" and "Rio de Janeiro", whose words follow with at most "de o" between them.
        between = {plain(form) for form in sentence.forms[last + 1 : part]}
        if part > last and sentence.tags[part] == "PROPN" and between <= {"de", *ARTICLES}:
            last = max([part, *dependents(sentence, part, "flat")])
    name = " ".join(sentence.forms[token : last + 1])
    for article in ARTICLES:
        name = name.replace(f" de {article} ", f" d{article} ")
    return name


def without_asides(sentence: Sentence, tokens: range, head: int) -> range:
    """The phrase up to the first comma, dash or bracket that opens a remark and not a conjunct."""
    for token in range(head + 1, tokens.stop - 1):
        if sentence.forms[token] in ASIDE_MARKS:
            opened = [each for each in (token + 1, *sentence.ancestors(token + 1)) if each > token]
            if sentence.functions[opened[-1]] != "conj":
                return range(tokens.start, token)
    return tokens


def noun_phrase(sentence: Sentence, head: int, verb: int) -> range:
    """The run of a noun's own words, without its preposition, its asides and the verb's branch."""
    barred = {verb, *sentence.ancestors(verb)}
    found = dependents(sentence, head, *_IN_NOUN_PHRASE)
    found += [c for c in dependents(sentence, head, "conj") if not is_finite(sentence, c)]
    found += [c for c in dependents(sentence, head, "cc") if plain(sentence.forms[c]) == "nem"]
    if not dependents(sentence, head, "cop"):
        found += dependents(sentence, head, "advmod")
    inside = {t for child in found if child not in barred for t in sentence.subtree(child)}
    edges = []
    for step in (-1, 1):
        edge, token = head, head + step
        while token in inside or (0 <= token < len(sentence) and sentence.tags[token] == "PUNCT"):
            edge, token = (edge if sentence.tags[token] == "PUNCT" else token), token + step
        edges.append(edge)
    first, last = edges
    # The article of "do ministro" is half a word.
    if 0 < first < head and tuple(map(str.lower, sentence.forms[first - 1 : first + 1])) in _FUSED:
        first += 1
    run = without_asides(sentence, range(first, last + 1), head)
    first, last = balanced(sentence, run[0], run[-1], {verb}, 0)
    return range(first, last + 1)
