"""What a Universal Dependencies tree says about a verb: its group, its subject, its standing."""

from srlbook.corpus.records import ROOT, Sentence

NEGATIONS = {"não", "nunca", "jamais", "nem", "tampouco"}
AUXILIARIES = ("aux", "aux:pass", "cop")
_IF = {"se", "caso"}
#: What introduces a clause that is only supposed, intended or denied: if, without, in order to, or.
_UNASSERTED = {*_IF, "sem", "para", "ou"}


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


def dependents(sentence: Sentence, token: int, *functions: str) -> list[int]:
    """The token's dependents whose function starts with one of these."""
    return [c for c in sentence.children[token] if sentence.functions[c].startswith(functions)]


def negations(sentence: Sentence, top: int) -> list[int]:
    """The negative words that hang on a clause's top or on its auxiliaries."""
    return [
        child
        for token in (top, *dependents(sentence, top, *AUXILIARIES))
        for child in sentence.children[token]
        if sentence.forms[child].lower() in NEGATIONS
    ]


def is_relative(sentence: Sentence, token: int) -> bool:
    """Whether the token is a relative pronoun."""
    return "PronType=Rel" in sentence.morphs[token]


def referent(sentence: Sentence, token: int, top: int) -> int:
    """The noun that a relative pronoun in this clause stands for; any other token is its own."""
    modifies = sentence.functions[top].startswith("acl") and sentence.heads[top] != ROOT
    return sentence.heads[top] if modifies and is_relative(sentence, token) else token


def subject_of(sentence: Sentence, verb: int) -> int | None:
    """The head of the verb's subject: its own, one that it shares, or the noun that it modifies."""
    token = top_of(sentence, verb)
    while True:
        own = dependents(sentence, token, "nsubj", "csubj")
        function, head = sentence.functions[token], sentence.heads[token]
        if own and not is_relative(sentence, own[0]):
            return own[0]
        if head == ROOT or not function.startswith(("acl", "amod", "conj", "xcomp", "advcl")):
            return own[0] if own else None
        if function.startswith(("acl", "amod")):
            return head
        token = head


def _marks(sentence: Sentence, top: int) -> set[str]:
    return {sentence.forms[each].lower() for each in dependents(sentence, top, "mark", "cc")}


def is_asserted(sentence: Sentence, top: int) -> bool:
    """Whether the sentence presents a clause as true, as far as its tree shows."""
    function, head = sentence.functions[top], sentence.heads[top]
    verbs = " ".join(sentence.morphs[v] for v in (top, *dependents(sentence, top, *AUXILIARIES)))
    conditional = any(_marks(sentence, each) & _IF for each in dependents(sentence, top, "advcl"))
    if conditional or _marks(sentence, top) & _UNASSERTED:
        return False
    if head == ROOT:
        return "?" not in sentence.forms[-1]
    if function == "conj":
        # Without a finite verb of its own, it is under the first conjunct's negation or modal.
        governed = negations(sentence, head) or sentence.functions[head] == "xcomp"
        return is_asserted(sentence, head) and ("=Fin" in verbs or not governed)
    if function.startswith("ccomp"):
        return "Mood=Sub" not in verbs and not negations(sentence, head)
    return True
